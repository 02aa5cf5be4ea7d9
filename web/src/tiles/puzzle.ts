// A board with its pieces, and how it is put to the solver.

import * as v from "valibot";
import {
  type Grid,
  LATTICES,
  MOST_CELLS,
  cellOf,
  chunks,
  gridSchema,
  holds,
  oneLine,
  placeOf,
  relaid,
} from "../board/grid";

export interface Puzzle {
  /** `.` is a cell to cover, `+` may stay bare, and `#` is blocked. */
  grid: Grid;
  /** A word for each cell, as on a calendar, or else empty. A blocked cell with a word is left showing. */
  labels: string[];
  /** As the command's `--pieces` takes them. */
  pieces: string;
  moves: "all" | "rotate" | "none";
  gaps: boolean;
  upToSymmetry: boolean;
  /** The places of each piece that is down. */
  laid: number[][];
}

export const PuzzleSchema: v.GenericSchema<Puzzle> = v.pipe(
  v.object({
    grid: gridSchema(/^[.+#]*$/, LATTICES),
    labels: v.array(v.pipe(v.string(), v.regex(/^(\p{L}{2,12}|\d{1,4})?$/u))),
    pieces: v.pipe(v.string(), v.maxLength(MOST_CELLS)),
    moves: v.picklist(["all", "rotate", "none"]),
    gaps: v.boolean(),
    upToSymmetry: v.boolean(),
    laid: v.array(v.array(v.pipe(v.number(), v.integer(), v.minValue(0)))),
  }),
  v.check(({ grid, labels, laid }) => {
    const places = laid.flat();
    const isOnFreeCells = places.every((place) => place < grid.cells.length && grid.cells[place] !== "#");
    return [0, grid.cells.length].includes(labels.length) && isOnFreeCells && new Set(places).size === places.length;
  }),
);

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".split("");
const STEPS = [-1, 0, 1];

/** The puzzle on a repainted or resized grid. Labels keep their cells, and so do the pieces that still fit. */
export function regridded(puzzle: Puzzle, grid: Grid): Puzzle {
  const labels = puzzle.labels.length > 0 ? relaid(puzzle.labels, puzzle.grid, grid, "") : [];
  const laid = [];
  for (const places of puzzle.laid) {
    const cells = places.map((place) => cellOf(puzzle.grid, place));
    const fits = cells.every((cell) => holds(grid, cell) && grid.cells[placeOf(grid, cell)] !== "#");
    if (fits) laid.push(cells.map((cell) => placeOf(grid, cell)));
  }
  return { ...puzzle, grid, labels, laid };
}

export function stockKeys({ grid, pieces, moves }: Puzzle) {
  return { lattice: grid.lattice, pieces, moves };
}

/** The keys for the board, with its pieces that are down. */
export function boardKeys(puzzle: Puzzle) {
  const { grid, labels } = puzzle;
  const symbols = lettered(puzzle, grid.cells.split(""));
  const showing = labels.filter((label, place) => label && symbols[place] === "#");
  const keys = { ...stockKeys(puzzle), laid: puzzle.laid.length > 0 };
  if (showing.length === 0) {
    return { ...keys, board: { name: "the board", text: oneLine({ ...grid, cells: symbols.join("") }) } };
  }
  const words = symbols.map((symbol, place) => (".#".includes(symbol) && labels[place]) || symbol);
  const text = chunks(words, grid.cols).map((row) => row.join(" "));
  return { ...keys, board: { name: "the board", text: text.join("\n") }, leave: showing.join(",") };
}

/** The keys for a board of the laid pieces alone. Packing it names them, and checks them against the stock. */
export function positionKeys(puzzle: Puzzle) {
  const cells = lettered(puzzle, Array<string>(puzzle.grid.cells.length).fill("#")).join("");
  return { ...stockKeys(puzzle), laid: true, board: { name: "the board", text: oneLine({ ...puzzle.grid, cells }) } };
}

/** Gives each laid piece a letter of its own or, once they run out, one that no piece around it has. */
function lettered({ grid, laid }: Puzzle, symbols: string[]): string[] {
  for (const [number, places] of laid.entries()) {
    const near = new Set(places.flatMap((place) => around(grid, place)).map((place) => symbols[place]));
    const letter = LETTERS[number] ?? LETTERS.find((free) => !near.has(free)) ?? "?";
    for (const place of places) symbols[place] = letter;
  }
  return symbols;
}

function around(grid: Grid, place: number): number[] {
  const [row, col, layer] = cellOf(grid, place);
  const places = [];
  for (const down of STEPS) {
    for (const across of STEPS) {
      for (const up of STEPS) {
        const cell: [number, number, number] = [row + down, col + across, layer + up];
        if (holds(grid, cell)) places.push(placeOf(grid, cell));
      }
    }
  }
  return places;
}
