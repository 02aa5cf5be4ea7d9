// What the Tiles tab holds.

import { computed, effect, signal, untracked } from "@preact/signals";
import { screen } from "../screen";
import type { Json, StockPiece, TilingJson } from "../solver/json";
import type { Question } from "../solver/protocol";
import { Live, isAlike, steady } from "../solver/Live";
import type { Answer } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Document } from "../storage/Document";
import { calendar } from "./presets";
import { type Puzzle, PuzzleSchema, positionKeys, stockKeys } from "./puzzle";

export type Step = "board" | "pieces" | "solve" | "play";
export type Tiling = Answer<TilingJson>;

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

/** The sheet of each challenge, by the puzzle that it set. */
export const sheets = new WeakMap<Puzzle, string>();

/** The sheet of the latest challenge that is not undone, for as long as only the laid pieces have changed. */
export const challengeSheet = computed(() => {
  const set = puzzle.lineage.value.find((earlier) => sheets.has(earlier));
  return set && isAlike({ ...puzzle.work.value, laid: set.laid }, set) ? sheets.get(set) : undefined;
});

/** The cells that are picked for a piece that is not yet down. */
export const picked = signal<number[]>([]);

const isOpen = computed(() => screen.value === "tiles");

export const stock = new Live(
  "Reading the pieces",
  steady(() => (isOpen.value && puzzle.work.value.pieces ? stockKeys(puzzle.work.value) : null)),
  (solver, keys) => solver.ask<{ pieces: StockPiece[] }>({ "tiles pieces": keys }, []),
);

export const position = new Live(
  "Laying the pieces",
  computed(() => (isOpen.value && puzzle.work.value.laid.length > 0 ? puzzle.work.value : null)),
  (solver, work) => solver.ask<TilingJson>({ "tiles pack": positionKeys(work) }, ["sketch"]),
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
