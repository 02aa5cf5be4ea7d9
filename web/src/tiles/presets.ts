import { type Grid, type Lattice, filled, gridOf, painted, placeOf } from "../board/grid";
import type { TilingJson } from "../solver/json";
import type { Solver } from "../solver/Solver";
import type { Puzzle } from "./puzzle";

/** Each lattice's sets, with one of each piece, and its single pieces, in any number. The first is the one to start with. */
export const SETS: Record<Lattice, string[]> = {
  square: ["pentominoes:1", "tetrominoes:1", "trominoes:1", "hexominoes:1", "kanoodle:1", "domino", "L3", "monomino"],
  hex: ["tetrahexes:1", "pentahexes:1", "domino", "monomino"],
  triangle: ["hexiamonds:1", "heptiamonds:1", "domino", "monomino"],
  cube: ["soma:1", "tetracubes:1", "pentacubes:1", "pentominoes:1", "domino", "monomino"],
};

function plain(grid: Grid, pieces: string): Puzzle {
  return { grid, pieces, labels: [], moves: "all", gaps: false, upToSymmetry: false, laid: [] };
}

function block(lattice: Lattice, rows: number, cols: number, layers = 1): Grid {
  return filled({ lattice, rows, cols, layers }, ".");
}

export function calendar(): Puzzle {
  const today = new Date();
  const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const days = Array.from({ length: 31 }, (_, day) => `${day + 1}`);
  const labels = [...months.slice(0, 6), "", ...months.slice(6), "", ...days, "", "", "", ""];
  const isBlocked = (label: string) => ["", months[today.getMonth()], `${today.getDate()}`].includes(label);
  const cells = labels.map((label) => (isBlocked(label) ? "#" : ".")).join("");
  return { ...plain({ ...block("square", 7, 7), cells }, "XXX/XXX:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1"), labels };
}

/** The solver knows the figures, and shows their cells by covering them with monominoes. */
async function figure(solver: Solver, lattice: Lattice, size: object): Promise<Grid> {
  const { json, sketch } = await solver.ask<TilingJson>({ "tiles find": { ...size, lattice, pieces: "monomino" } }, [
    "sketch",
  ]);
  const grid = filled(block(lattice, sketch?.rows ?? 1, sketch?.cols ?? 1), "#");
  const cells = json.pieces?.flatMap((piece) => piece.cells) ?? [];
  return painted(
    grid,
    cells.map((cell) => placeOf(grid, cell)),
    ".",
  );
}

export interface Preset {
  puzzle: (solver: Solver) => Puzzle | Promise<Puzzle>;
  /** Whether it is at its best when tiled at random. */
  isSampled?: boolean;
}

export const PRESETS: Record<string, Preset> = {
  "Today's calendar": { puzzle: calendar },
  Kanoodle: { puzzle: () => plain(block("square", 5, 11), "kanoodle:1") },
  "Pentominoes in 6 × 10": { puzzle: () => plain(block("square", 6, 10), "pentominoes:1") },
  "Soma cube": { puzzle: () => plain(block("cube", 3, 3, 3), "soma:1") },
  "Aztec diamond": {
    puzzle: async (solver) => plain(await figure(solver, "square", { shape: "aztec:20" }), "domino"),
    isSampled: true,
  },
  "Lozenges in a hexagon": {
    puzzle: async (solver) => plain(await figure(solver, "triangle", { shape: "hexagon:6" }), "domino"),
    isSampled: true,
  },
  Tetrahexes: { puzzle: () => plain(block("hex", 4, 7), "tetrahexes:1") },
  Hexiamonds: { puzzle: async (solver) => plain(await figure(solver, "triangle", { rect: "6x6" }), "hexiamonds:1") },
  "Chessboard without two corners": {
    puzzle: () => plain(gridOf(["#.......", ...Array<string>(6).fill("........"), ".......#"]), "domino"),
  },
  "Empty board": { puzzle: () => plain(block("square", 6, 6), "L3") },
};
