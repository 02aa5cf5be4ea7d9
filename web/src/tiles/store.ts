// What the Tiles tab holds.

import { computed, effect, signal, untracked } from "@preact/signals";
import { screen } from "../screen";
import type { Json, StockPiece, TilingJson } from "../solver/json";
import type { Cell } from "../solver/sketch";
import type { Question } from "../solver/protocol";
import { Live, steady } from "../solver/Live";
import type { Answer } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Document } from "../storage/Document";
import { calendar, isOutOfDate, withToday } from "./calendar";
import { type Puzzle, PuzzleSchema, positionKeys, stockKeys } from "./puzzle";

export type Step = "board" | "pieces" | "solve" | "play";
export type Tiling = Answer<TilingJson>;

/** One way that a piece may lie, with the numbers of those that a turn and a flip lead to. */
export interface Pose {
  cells: Cell[];
  turned: number;
  flipped: number;
}

export interface Disassembly {
  /** A slide goes to the right, to the back and up. */
  moves: { words: string; pieces: number[]; slide: [number, number, number]; out: boolean }[];
  letters: string[];
}

export interface Finding {
  /** What it is about. It is shown with no other. */
  puzzle: Puzzle;
  headline: string;
  status?: Json["status"];
  /** A count of 0 says so too, though its status is `solved`. */
  hasNoTiling?: boolean;
  /** What to draw. Without it, the board shows the pieces that are down. */
  picture?: Tiling;
  /** The places of pieces to lift. */
  lift?: number[];
  /** The solutions so far, when stepping through them. */
  list?: { question: Question; tilings: Tiling[]; place: number; isComplete: boolean };
  disassembly?: Disassembly;
  warnings?: string[];
  /** Whether the question was asked around the pieces that are down. */
  keepsLaid?: boolean;
  /** If those pieces are why there is no tiling: asks the question again, once they are lifted. */
  askAgain?: () => Promise<void>;
}

export const solving = new Task();
export const puzzle = new Document<Puzzle>("tiles", PuzzleSchema, calendar(), () => solving.hasBest.value);
export const step = signal<Step>("solve");
export const restocking = new Task();
export const lastFinding = signal<Finding | null>(null);
export const finding = computed(() => (lastFinding.value?.puzzle === puzzle.work.value ? lastFinding.value : null));

/** The next day's visit opens on its own date. Undo leads back to the last. */
export function moveToToday(): void {
  if (isOutOfDate(puzzle.work.value)) puzzle.open(withToday({ ...puzzle.work.value, laid: [] }));
}

/** How many moves of a disassembly have been made. */
export const movesMade = signal(0);

/** The cells that are picked for a piece that is not yet down. */
export const picked = signal<number[]>([]);

export function hasPieces({ pieces, file }: Puzzle): boolean {
  return pieces !== "" || file !== undefined;
}

const isOpen = computed(() => screen.value === "tiles");

export const stock = new Live(
  "Reading the pieces",
  steady(() => (isOpen.value && hasPieces(puzzle.work.value) ? stockKeys(puzzle.work.value) : null)),
  (solver, keys) => solver.ask<{ pieces: StockPiece[] }, { poses: Pose[][] }>({ "tiles pieces": keys }, []),
);

export const position = new Live(
  "Laying the pieces",
  computed(() => (isOpen.value && puzzle.work.value.laid.length > 0 ? puzzle.work.value : null)),
  (solver, work) => solver.ask<TilingJson>({ "tiles pack": positionKeys(work) }, ["sketch"]),
);

/** A count that takes longer is given up, and the list then has a total only once it ends. */
const SECONDS_TO_COUNT = 10;

export const total = new Live(
  "Counting",
  computed(() => finding.value?.list?.question ?? null),
  async (solver, question) => {
    const counting = { "tiles count": question["tiles list"] ?? {} };
    return (await solver.ask<TilingJson>(counting, [], { seconds: SECONDS_TO_COUNT })).json.count;
  },
);

// Work on a puzzle that has changed is of no more use.
effect(() => {
  void puzzle.work.value;
  untracked(() => {
    solving.dismiss();
    restocking.dismiss();
    picked.value = [];
  });
});
