import { signal } from "@preact/signals";
import { isSolid } from "../board/grid";
import { Checkbox, NumberField } from "../ui/controls";
import { count, disassemble, downloadPieces, list, openFile, pack, sample } from "./actions";
import { DateFields } from "./DateFields";
import { puzzle } from "./store";

const QUESTIONS = [
  { words: "Count", means: "the exact number of tilings", act: count },
  { words: "Step through", means: "every tiling, one by one", act: list },
  { words: "Sample", means: "a tiling at random", act: sample },
  { words: "Pack", means: "as many cells as can be covered", act: pack },
];

const TAKE_APART = { words: "Take apart", means: "the hardest solution, move by move", act: disassemble };

const cellMillimetres = signal(10);

export function SolveStep() {
  const { grid, gaps, upToSymmetry, laid, file } = puzzle.work.value;
  return (
    <>
      {file && (
        <>
          <h3>{file.name}</h3>
          <NumberField
            label="Problem of the file"
            min={1}
            max={999}
            value={file.problem}
            onChange={(problem) => void openFile(file, problem)}
          />
        </>
      )}
      <DateFields />
      <ul class="questions stack">
        {[...(grid.lattice === "cube" ? [TAKE_APART] : []), ...QUESTIONS].map(({ words, means, act }) => (
          <li key={words}>
            <button onClick={() => void act()}>{words}</button>
            {means}
          </li>
        ))}
      </ul>
      <Checkbox
        label="Count turns and mirror images once"
        value={upToSymmetry}
        onChange={(value) => puzzle.change({ upToSymmetry: value })}
      />
      <Checkbox
        label="Let cells stay bare"
        value={gaps}
        onChange={(value) => puzzle.change({ gaps: value, clues: undefined })}
      />
      {laid.length > 0 && <p>The pieces that you laid under Play stay where they are.</p>}

      <h3>Make the pieces</h3>
      <NumberField
        label="Width of a cell, mm"
        min={2}
        max={200}
        step="any"
        value={cellMillimetres.value}
        onChange={(width) => (cellMillimetres.value = width)}
      />
      <div class="row">
        <button onClick={() => void downloadPieces("stl", cellMillimetres.value)}>STL to print</button>
        {!isSolid(grid.lattice) && (
          <button onClick={() => void downloadPieces("outlines", cellMillimetres.value)}>SVG to cut</button>
        )}
      </div>
    </>
  );
}
