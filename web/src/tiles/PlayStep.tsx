import { download, printPicture } from "../storage/files";
import { challenge } from "./actions";
import { PieceIcon } from "./PieceIcon";
import { challengeSheet, picked, position, puzzle, stock } from "./store";

export function PlayStep() {
  const { grid, laid } = puzzle.work.value;
  const sheet = challengeSheet.value;
  const down = (laid.length > 0 && position.latest.value?.value.json.pieces) || [];
  const left = (stock.current.value?.json.pieces ?? []).filter(
    (kind) => down.filter((piece) => piece.name === kind.name).length < (kind.max_copies ?? Infinity),
  );
  return (
    <>
      <h3>Pieces left</h3>
      <ul class="tray">
        {left.map((kind) => (
          <li key={kind.name}>
            <PieceIcon piece={kind} lattice={grid.lattice} />
          </li>
        ))}
      </ul>
      <p>Drag over the cells that a piece should cover. Or tap them one by one, and then lay the piece.</p>
      <div class="row">
        <button disabled={laid.length + picked.value.length === 0} onClick={() => puzzle.change({ laid: [] })}>
          Lift every piece
        </button>
        <button onClick={() => void challenge()}>Make a challenge</button>
      </div>
      {sheet && (
        <div class="row">
          <button onClick={() => void printPicture(sheet)}>Print it</button>
          <button onClick={() => download("challenge.svg", sheet)}>Download it</button>
        </div>
      )}
    </>
  );
}
