import { useState } from "preact/hooks";
import { Board, type Stroke } from "../board/Board";
import { cellOf, filled, painted, placeOf, resized } from "../board/grid";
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
import { Marks, conflictOf } from "./Marks";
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
  const describe = (place: number) => {
    const ways = answer && contest.waysAt(answer.json, cellOf(grid, place));
    return `${brushAt(place)?.name}${ways ? `, pointing ${ways}` : ""}`;
  };
  const [culprit] = conflictOf(answer);
  const isUnanswered = contest.answer.task.failure.value !== null;

  return (
    <main>
      <div class="stage">
        <Board
          shape={grid}
          label="The map"
          fill={(place) => style(place)?.ground}
          describe={describe}
          onStroke={paint}
          hasRulers
          subject={culprit && placeOf(grid, culprit)}
        >
          {(geometry, pixel) => <Marks geometry={geometry} pixel={pixel} grid={grid} style={style} answer={answer} />}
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
        {answer?.json.reason ? <Reason reason={answer.json.reason} /> : <p>{contest.rules}</p>}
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
          <Share kind={contest.kind} work={document.work.value} />
        </div>
        <AimedMap contest={contest} />
        <p class="touch-advice">A swipe scrolls. To draw, rest your finger first.</p>
      </aside>
      {isPasting && <PasteDialog contest={contest} onClose={() => setPasting(false)} />}
    </main>
  );
}

/** A sentence to a line, since each is one step of the argument. */
function Reason({ reason }: { reason: string }) {
  return (
    <section class="card" aria-label="Reason">
      <h3>Why it is impossible</h3>
      <ol>
        {reason.split(/(?<=\.)\s/).map((sentence, place) => (
          <li key={place}>{sentence}</li>
        ))}
      </ol>
    </section>
  );
}

function Verdict({ answer: { json, headline, warnings } }: { answer: Answer<ContestJson> }) {
  return (
    <>
      <Headline status={json.status}>{headline}</Headline>
      {json.reason && <p>The marked towers and clones are at odds. The steps are listed with the controls.</p>}
      {json.other_map && <p>Every clone is hit, and no tower. The ringed towers differ in a second solution.</p>}
      <Warnings warnings={warnings} />
    </>
  );
}
