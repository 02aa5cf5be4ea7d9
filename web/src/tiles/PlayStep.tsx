import { isSolid } from "../board/grid";
import { challenge, liftAll, takeSheet } from "./actions";
import { DateFields } from "./DateFields";
import { NOTHING_DOWN } from "./puzzle";
import { picked, puzzle } from "./store";

export function PlayStep() {
  const { grid, laid, clues } = puzzle.work.value;
  return (
    <>
      {clues !== undefined && (
        <section class="card stack" aria-label="Challenge">
          <h3>This is a challenge</h3>
          <p>Its clues, which have a dot, stay where they are. Fit the other pieces round them.</p>
          <div class="row">
            <button onClick={() => void takeSheet("print")}>Print it</button>
            <button onClick={() => void takeSheet("download")}>Download it</button>
            <button onClick={() => puzzle.change(NOTHING_DOWN)}>End it</button>
          </div>
        </section>
      )}
      <div class="row">
        <button disabled={laid.length === (clues ?? 0) && picked.value.length === 0} onClick={liftAll}>
          Lift every piece
        </button>
        <button onClick={() => void challenge()}>Make a challenge</button>
      </div>
      <DateFields />
      <p>
        Drag a piece from the tray, or tap it and then tap its place. While it is in your hand, R turns it and F flips
        it
        {isSolid(grid.lattice) && " onto its next side"}. Drag a piece that is down to move it, or tap it to lift it.
      </p>
      <p>You can also drag over the cells that a piece should cover, or tap them one by one, and then lay it.</p>
    </>
  );
}
