// Changes of the pieces that the solver must be asked about. To it, a set is every shape that is distinct under the moves,
// so the pentominoes are 12, 18 or 63. To a player they are the pieces in the box, however those may move.

import type { Lattice } from "../board/grid";
import type { StockPiece } from "../solver/json";
import { type Solver, isRefusal } from "../solver/Solver";
import { NOTHING_DOWN, type Puzzle } from "./puzzle";
import { puzzle, restocking } from "./store";

type Moves = Puzzle["moves"];

/** As it is written after a piece's name. */
export function copiesOf({ min_copies: least, max_copies: most }: StockPiece): string {
  if (most === null) return least === 0 ? "" : `:${least}-`;
  return least === most ? `:${most}` : `:${least}-${most}`;
}

export function chooseSet(set: string): Promise<void> {
  return restock(set, "all", puzzle.work.value.moves);
}

export function chooseMoves(next: Moves): Promise<void> {
  const { pieces, moves } = puzzle.work.value;
  return restock(pieces, moves, next);
}

/** Takes the pieces that `list` stands for under the moves `from`, to be moved as `to` allows. */
function restock(list: string, from: Moves, to: Moves): Promise<void> {
  const { lattice } = puzzle.work.value.grid;
  const rewrite = async (solver: Solver) => {
    if (from === to || !list) return list;
    const entries = [];
    for (const entry of list.split(",")) {
      const meant = await piecesOf(solver, entry, lattice, from);
      const isSame = meant.length === (await piecesOf(solver, entry, lattice, to)).length;
      entries.push(isSame ? entry : meant.map((kind) => kind.name + copiesOf(kind)).join(","));
    }
    return entries.join(",");
  };
  return restocking.run("Reading the pieces", rewrite, (pieces) =>
    puzzle.change({ pieces, moves: to, ...NOTHING_DOWN }),
  );
}

/** None for an entry that is mistyped, or that only takes a piece out. */
async function piecesOf(solver: Solver, pieces: string, lattice: Lattice, moves: Moves): Promise<StockPiece[]> {
  try {
    return (await solver.ask<{ pieces: StockPiece[] }>({ "tiles pieces": { pieces, lattice, moves } }, [])).json.pieces;
  } catch (error) {
    if (isRefusal(error)) return [];
    throw error;
  }
}
