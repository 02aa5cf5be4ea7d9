import { useEffect, useState } from "preact/hooks";
import { type Grid, MOST_SIDE, chunks, gridOf } from "../board/grid";
import { type Solver, refusal } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Dialog } from "../ui/Dialog";
import { Trouble, Warnings } from "../ui/Result";
import type { Contest } from "./contests";

interface Pasted {
  grid: Grid;
  /** What the reader skipped or assumed. The map may then be another than was meant, so it is not taken unasked. */
  doubts: string[];
}

const reading = new Task();

export function PasteDialog({ contest: { kind, document }, onClose }: { contest: Contest; onClose: () => void }) {
  const { cells, cols } = document.work.value.grid;
  const [text, setText] = useState(chunks(cells, cols).join("\n"));
  const [doubted, setDoubted] = useState<Pasted | null>(null);
  useEffect(() => () => reading.dismiss(), []);

  const use = (grid: Grid) => {
    document.change({ grid });
    onClose();
  };
  const take = (pasted: Pasted) => (pasted.doubts.length > 0 ? setDoubted(pasted) : use(pasted.grid));
  const read = () => reading.run("Reading", (solver) => readMap(solver, kind, text), take);
  const edit = (typed: string) => {
    reading.dismiss();
    setDoubted(null);
    setText(typed);
  };

  return (
    <Dialog title="Paste a map" action="Use this map" onAction={() => void read()} onClose={onClose}>
      <p>Paste it as the contest gives it, with or without its size. This is the map as it is now, to copy.</p>
      <textarea
        aria-label="The map as text"
        rows={10}
        wrap="off"
        spellcheck={false}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      {reading.failure.value && <Trouble failure={reading.failure.value} />}
      {doubted && (
        <div class="trouble stack" role="alert">
          <h2>This may not be the map that you meant</h2>
          <Warnings warnings={doubted.doubts} />
          <button type="button" onClick={() => use(doubted.grid)}>
            Use it anyway, as {doubted.grid.rows} × {doubted.grid.cols} cells
          </button>
        </div>
      )}
    </Dialog>
  );
}

async function readMap(solver: Solver, kind: Contest["kind"], text: string): Promise<Pasted> {
  const { value, notes, warnings } = await solver.send(
    { read: { kind, text } },
    kind === "rays" ? "cameras" : "puzzles",
  );
  const grid = gridOf(value as string[]);
  if (Math.max(grid.rows, grid.cols) > MOST_SIDE) {
    throw refusal(`the page takes up to ${MOST_SIDE} cells a side`, "use the gridcover command for this map");
  }
  return { grid, doubts: [...warnings, ...notes] };
}
