import { type Grid, type Lattice, filled, gridOf } from "../board/grid";
import type { Solver } from "../solver/Solver";
import { calendar } from "./calendar";
import type { Puzzle } from "./puzzle";

/** Each lattice's sets, with one of each piece, and its single pieces, in any number. The first is the one to start with. */
export const SETS: Record<Lattice, string[]> = {
  square: [
    "pentominoes:1",
    "tetrominoes:1",
    "trominoes:1",
    "hexominoes:1",
    "kanoodle:1",
    "iq-puzzler:1",
    "domino",
    "L3",
    "monomino",
  ],
  hex: ["tetrahexes:1", "pentahexes:1", "domino", "monomino"],
  triangle: ["hexiamonds:1", "heptiamonds:1", "domino", "monomino"],
  cube: ["soma:1", "tetracubes:1", "pentacubes:1", "pentominoes:1", "domino", "monomino"],
  prism: ["hexiamonds:1", "domino", "monomino"],
  sphere: ["kanoodle:1", "iq-puzzler:1", "tetrominoes:1", "domino", "monomino"],
};

export function plain(grid: Grid, pieces: string): Puzzle {
  return { grid, pieces, labels: [], moves: "all", gaps: false, upToSymmetry: false, laid: [] };
}

function block(lattice: Lattice, rows: number, cols: number, layers = 1): Grid {
  return filled({ lattice, rows, cols, layers }, ".");
}

/** The solver knows the figures, and the boards of files. */
export async function boardOf(solver: Solver, setting: object): Promise<Grid> {
  return (await solver.send({ puzzles: { board: { setting } } }, "puzzles")).value as Grid;
}

function figure(solver: Solver, lattice: Lattice, size: object): Promise<Grid> {
  return boardOf(solver, { ...size, lattice, pieces: "monomino" });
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
  "Kanoodle's pyramid": {
    puzzle: async (solver) => plain(await figure(solver, "sphere", { shape: "pyramid:5" }), "kanoodle:1"),
  },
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
