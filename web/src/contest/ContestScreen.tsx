import { useState } from "preact/hooks";
import { Board, type Stroke } from "../board/Board";
import { filled, painted, resized } from "../board/grid";
import { SizeFields } from "../board/SizeFields";
import type { ContestJson } from "../solver/json";
import type { Answer } from "../solver/Solver";
import { legendOf, styleAt } from "../solver/sketch";
import { Checkbox, Switch } from "../ui/controls";
import { Legend } from "../ui/Legend";
import { Headline, Result, Warnings } from "../ui/Result";
import { Share } from "../ui/Share";
import { AimedMap } from "./AimedMap";
import type { Contest } from "./contests";
import { Marks } from "./Marks";
import { PasteDialog } from "./PasteDialog";

/** The map is answered as it is painted. */
export function ContestScreen({ contest }: { contest: Contest }) {
  const { document, brushes } = contest;
  const { grid, most } = document.work.value;
  const answer = contest.answer.current.value;
  const floor = brushes.at(-1)?.symbol ?? "";
  const [symbol, setSymbol] = useState(brushes[0]?.symbol ?? "");
  const [isPasting, setPasting] = useState(false);

  const brushAt = (place: number) => brushes.find((brush) => brush.symbol === grid.cells[place]);
  const style = (place: number) => (answer?.sketch ? styleAt(answer.sketch, place) : brushAt(place)?.style);
  const paint = (first: number): Stroke => {
    const laid = grid.cells[first] === symbol ? floor : symbol;
    const stroke: Stroke = {
      reach: (places) => document.change({ grid: painted(document.work.value.grid, places, laid) }, stroke),
      cancel: () => document.cancel(stroke),
    };
    return stroke;
  };
  const isUnanswered = contest.answer.task.failure.value !== null;

  return (
    <main>
      <div class="stage">
        <Board
          shape={grid}
          label="The map"
          fill={(place) => style(place)?.ground}
          describe={(place) => brushAt(place)?.name ?? ""}
          onStroke={paint}
        >
          {(geometry) => <Marks geometry={geometry} grid={grid} style={style} answer={answer} />}
        </Board>
        <Legend styles={answer?.sketch ? legendOf(answer.sketch) : []} />
      </div>
      <Result
        tasks={[contest.answer.task]}
        wordGap={(best, bound) => `Best so far: ${best} ${contest.objective}. No answer has fewer than ${bound}.`}
        action={
          <button class="primary" onClick={() => (isUnanswered ? void contest.answer.refresh() : setPasting(true))}>
            {isUnanswered ? "Try again" : "Paste a map"}
          </button>
        }
      >
        {answer && <Verdict answer={answer} />}
      </Result>
      <aside class="panel stack">
        <p>{contest.rules}</p>
        <h3>Paint, and the answer follows</h3>
        <Switch
          label="Brush"
          value={symbol}
          onChange={setSymbol}
          choices={brushes.map((brush) => [brush.symbol, brush.name])}
        />
        <SizeFields shape={grid} onChange={(shape) => document.change({ grid: resized(grid, shape, floor) })} />
        {contest.kind === "towers" && (
          <Checkbox
            label="Just hit as many clones as can be hit"
            value={most}
            onChange={(value) => document.change({ most: value })}
          />
        )}
        <div class="row">
          <button onClick={() => document.change({ grid: filled(grid, floor) })}>Clear</button>
          <button onClick={() => document.open(document.example)}>Example</button>
          <Share document={document} />
        </div>
        <AimedMap contest={contest} />
      </aside>
      {isPasting && <PasteDialog contest={contest} onClose={() => setPasting(false)} />}
    </main>
  );
}

function Verdict({ answer: { json, headline, warnings } }: { answer: Answer<ContestJson> }) {
  return (
    <>
      <Headline status={json.status}>{headline}</Headline>
      {json.reason && <p>{json.reason}</p>}
      {json.other_map && <p>Every clone is hit, and no tower. The ringed towers differ in a second solution.</p>}
      <Warnings warnings={warnings} />
    </>
  );
}
