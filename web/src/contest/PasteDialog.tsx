import { useEffect, useState } from "preact/hooks";
import { type Grid, MOST_SIDE, chunks, gridOf } from "../board/grid";
import { type Solver, refusal } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/Result";
import type { Contest } from "./contests";

const reading = new Task();

export function PasteDialog({ contest: { kind, document }, onClose }: { contest: Contest; onClose: () => void }) {
  const { cells, cols } = document.work.value.grid;
  const [text, setText] = useState(chunks(cells, cols).join("\n"));
  useEffect(() => () => reading.dismiss(), []);

  const use = (grid: Grid) => {
    document.change({ grid });
    onClose();
  };
  const read = () => reading.run("Reading", (solver) => readMap(solver, kind, text), use);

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
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {reading.failure.value && <Trouble message={reading.failure.value.message} />}
    </Dialog>
  );
}

async function readMap(solver: Solver, kind: Contest["kind"], text: string): Promise<Grid> {
  const grid = gridOf((await solver.send({ read: { kind, text } })).value as string[]);
  if (Math.max(grid.rows, grid.cols) > MOST_SIDE) {
    throw refusal(`the page takes up to ${MOST_SIDE} cells a side`, "use the gridcover command for this map");
  }
  return grid;
}
