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
  /** In a challenge, so many of those are its clues, which stay down. */
  clues?: number;
  /** On a calendar, the day on which its date was last set. */
  day?: string;
  /** A BurrTools file, which then has the board and the pieces. The grid only shows its board. */
  file?: { name: string; base64: string; problem: number };
}

/** What a change of the board or of the pieces takes with it. */
export const NOTHING_DOWN = { laid: [], clues: undefined };

export const PuzzleSchema: v.GenericSchema<Puzzle> = v.pipe(
  v.object({
    grid: gridSchema(/^[.+#]*$/, LATTICES),
    labels: v.array(v.pipe(v.string(), v.regex(/^(\p{L}{2,12}|\d{1,4})?$/u))),
    pieces: v.pipe(v.string(), v.maxLength(MOST_CELLS)),
    moves: v.picklist(["all", "rotate", "none"]),
    gaps: v.boolean(),
    upToSymmetry: v.boolean(),
    laid: v.array(v.array(v.pipe(v.number(), v.integer(), v.minValue(0)))),
    clues: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
    day: v.optional(v.string()),
    file: v.optional(v.object({ name: v.string(), base64: v.string(), problem: v.number() })),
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
  return { ...puzzle, grid, labels, laid, clues: undefined };
}

export function cluesOf({ laid, clues = 0 }: Puzzle): number[][] {
  return laid.slice(0, clues);
}

export function isFull({ grid, laid }: Puzzle): boolean {
  return laid.flat().length === grid.cells.replaceAll("#", "").length;
}

/** A link gives a friend a challenge without its maker's moves, and a date that stays. */
export function shared(puzzle: Puzzle): Puzzle {
  return { ...puzzle, laid: puzzle.clues === undefined ? puzzle.laid : cluesOf(puzzle), day: undefined };
}

/** Each stays the same object, so that what is asked of it is not asked again. */
const files = new WeakMap<object, { name: string; base64: string }>();

function contentsOf(file: NonNullable<Puzzle["file"]>) {
  if (!files.has(file)) files.set(file, { name: file.name, base64: file.base64 });
  return files.get(file);
}

export function stockKeys({ grid, pieces, moves, file }: Puzzle) {
  const { lattice } = grid;
  if (file) return { lattice, pieces: undefined, moves, pieces_file: contentsOf(file), problem: file.problem };
  return { lattice, pieces, moves, pieces_file: undefined, problem: undefined };
}

export function fileKeys(file: NonNullable<Puzzle["file"]>) {
  return { board: contentsOf(file), problem: file.problem };
}

/** The keys for the board, with its pieces that are down. */
export function boardKeys(puzzle: Puzzle) {
  if (puzzle.file) return fileKeys(puzzle.file);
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
