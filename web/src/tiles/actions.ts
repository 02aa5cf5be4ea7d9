// The questions that the Tiles tab asks.

import * as v from "valibot";
import { LATTICES, gridSchema, placeOf } from "../board/grid";
import type { Placement, TilingJson } from "../solver/json";
import type { Question } from "../solver/protocol";
import { type Solver, isRefusal, refusal } from "../solver/Solver";
import { bytesOf, readSketch } from "../solver/sketch";
import { download, namedFileOf, printPicture } from "../storage/files";
import { withShowing } from "./calendar";
import { PRESETS, boardOf, plain } from "./presets";
import { type Puzzle, boardKeys, cluesOf, fileKeys, isFull, positionKeys } from "./puzzle";
import {
  type Disassembly,
  type Finding,
  type Tiling,
  finding,
  hasPieces,
  lastFinding,
  movesMade,
  picked,
  puzzle,
  restocking,
  solving,
  step,
} from "./store";

type Work = (solver: Solver, asked: Puzzle) => Promise<Omit<Finding, "puzzle"> & { changed?: Puzzle }>;

function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** `work` may give a changed puzzle, and its finding is then about that one. */
async function inquire(label: string, work: Work, gesture?: object): Promise<void> {
  // Pieces that were chosen a moment ago belong to the question.
  while (restocking.activity.peek()) await restocking.ended;
  const asked = puzzle.work.value;
  return solving.run(
    label,
    async (solver) => {
      if (!hasPieces(asked)) throw refusal("there are no pieces", "pick or draw some, under Pieces");
      return work(solver, asked);
    },
    ({ changed, ...found }) => {
      if (changed) puzzle.replace(changed, gesture);
      lastFinding.value = { ...found, puzzle: puzzle.work.value };
    },
  );
}

function questionOf(command: string, asked: Puzzle, more = {}): Question {
  return { [`tiles ${command}`]: { ...boardKeys(asked), gaps: command === "pack" ? undefined : asked.gaps, ...more } };
}

function ask(solver: Solver, question: Question, ownSeed = 0): Promise<Tiling> {
  return solver.ask<TilingJson>(question, ["sketch"], { seed: ownSeed });
}

/** A tiling of a stream has no title of its own. */
function pictured(picture: Tiling, untitled = ""): Omit<Finding, "puzzle"> {
  return {
    picture,
    headline: picture.headline ?? untitled,
    status: picture.json.status,
    hasNoTiling: picture.json.status === "infeasible",
    warnings: picture.warnings,
  };
}

function placesOf({ grid }: Puzzle, pieces: Placement[] | null | undefined): number[][] {
  return (pieces ?? []).map((piece) => piece.cells.map((cell) => placeOf(grid, cell)));
}

/** Asks for tilings around the pieces that are down. Where there is none, those pieces may be to blame and not the board. */
function inquireAroundLaid(label: string, work: Work): Promise<void> {
  return inquire(label, async (solver, asked) => {
    const found = await work(solver, asked);
    if (asked.laid.length === 0) return found;
    if (!found.hasNoTiling) return { ...found, keepsLaid: true };
    const cleared = await ask(solver, questionOf("find", { ...asked, laid: cluesOf(asked) }));
    if (cleared.json.status === "infeasible") return pictured(cleared);
    return {
      headline: "This board can be tiled, but not around the pieces that you laid.",
      lift: asked.laid.slice(asked.clues).flat(),
      askAgain: () => inquireAroundLaid(label, work),
    };
  });
}

export function liftAll(): void {
  puzzle.change({ laid: cluesOf(puzzle.work.value) });
}

export function liftAndAskAgain(): Promise<void> | undefined {
  const askAgain = finding.value?.askAgain;
  liftAll();
  return askAgain?.();
}

export const find = () =>
  inquireAroundLaid("Searching", async (solver, asked) => pictured(await ask(solver, questionOf("find", asked))));

export const pack = () =>
  inquire("Packing", async (solver, asked) => ({
    ...pictured(await ask(solver, questionOf("pack", asked))),
    keepsLaid: asked.laid.length > 0,
  }));

export const sample = () =>
  inquireAroundLaid("Drawing lots", async (solver, asked) =>
    pictured(
      await ask(solver, questionOf("sample", asked), freshSeed()),
      "A tiling at random. Each is just as likely.",
    ),
  );

export const count = () =>
  inquireAroundLaid("Counting", async (solver, asked) => {
    const counted = await ask(solver, questionOf("count", asked, { up_to_symmetry: asked.upToSymmetry }));
    return { ...pictured(counted), picture: undefined, hasNoTiling: counted.json.count === "0" };
  });

export const list = () =>
  inquireAroundLaid("Searching", async (solver, asked) => {
    const question = questionOf("list", asked, { up_to_symmetry: asked.upToSymmetry });
    const first = await ask(solver, question);
    return first.json.status === "infeasible"
      ? pictured(first)
      : listed({ question, tilings: [first], place: 0, isComplete: false });
  });

/** Goes to that solution of the list, which is at most one past those that are known. */
export function turnTo(place: number): Promise<void> {
  const known = finding.value?.list;
  if (!known) return list();
  return inquireAroundLaid("Searching", async (solver) => {
    if (place < known.tilings.length) return listed({ ...known, place });
    if (solver.streaming !== known.question) {
      // The stream was lost, as to a Stop. It comes in the same order every time.
      await solver.ask(known.question, []);
      for (let passed = 1; passed < known.tilings.length; passed++) await solver.next([]);
    }
    const next = await solver.next<TilingJson>(["sketch"]);
    return listed(next ? { ...known, tilings: [...known.tilings, next], place } : { ...known, isComplete: true });
  });
}

function listed(known: NonNullable<Finding["list"]>): Omit<Finding, "puzzle"> {
  return { list: known, picture: known.tilings[known.place], headline: `Solution ${known.place + 1}` };
}

const SOLVED = "Every cell is covered: the puzzle is solved.";

export const hint = () =>
  inquire("Thinking", async (solver, asked) => {
    // The solver has a solid's layers one below the other.
    const clues = cluesOf(asked).map(([place = 0]) => [Math.floor(place / asked.grid.cols), place % asked.grid.cols]);
    const answer = await solver.ask<TilingJson>(questionOf("hint", asked), ["sketch"], { clues });
    if (answer.json.status === "infeasible")
      return { ...pictured(answer), lift: placesOf(asked, answer.json.lift).flat() };
    if (!answer.json.pieces?.length) return { headline: answer.headline ?? "" };
    const changed = { ...asked, laid: [...asked.laid, ...placesOf(asked, answer.json.pieces)] };
    return { headline: isFull(changed) ? SOLVED : (answer.headline ?? ""), changed };
  });

export const challenge = () =>
  inquire("Setting a challenge", async (solver, asked) => {
    const answer = await ask(solver, questionOf("challenge", { ...asked, laid: [] }), freshSeed());
    if (answer.json.status === "infeasible") return pictured(answer);
    const laid = placesOf(asked, answer.json.clues);
    const headline = `${answer.headline} Lay the other pieces here, print it, or share it.`;
    return { headline, changed: { ...asked, laid, clues: laid.length } };
  });

/** Makes a file, and leaves what the board shows as it is. */
function makeFile(question: Question, form: "svg" | "stl" | "outlines", use: (contents: string) => void) {
  const make = async (solver: Solver) => {
    const answer = await solver.ask<TilingJson>(question, [form]);
    if (answer.json.status === "infeasible") throw refusal("this puzzle has no solution", "find out why under Solve");
    return answer[form] ?? "";
  };
  return solving.run("Making the file", make, use);
}

/** The solver sets a challenge round the clues. They leave one solution, so it adds none. */
export function takeSheet(way: "print" | "download"): Promise<void> {
  const asked = puzzle.work.value;
  const use = (svg: string) => (way === "print" ? void printPicture(svg) : download("challenge.svg", svg));
  return makeFile(questionOf("challenge", { ...asked, laid: cluesOf(asked) }), "svg", use);
}

/** The pieces of one solution. */
export function downloadPieces(form: "stl" | "outlines", cellMillimetres: number): Promise<void> {
  const question = questionOf("find", { ...puzzle.work.value, laid: [] }, { cell: `${cellMillimetres}mm` });
  const use = (text: string) => (form === "stl" ? download("pieces.stl", bytesOf(text)) : download("pieces.svg", text));
  return makeFile(question, form, use);
}

export const disassemble = () =>
  inquire("Taking it apart", async (solver, asked) => {
    const question = questionOf("disassemble", { ...asked, laid: [] });
    type More = { disassembly: (Disassembly & { sketch: string }) | null };
    const { disassembly, ...answer } = await solver.ask<TilingJson, More>(question, []);
    if (!disassembly) return { ...pictured(answer), picture: undefined };
    movesMade.value = 0;
    return { ...pictured({ ...answer, sketch: readSketch(disassembly.sketch) }), disassembly };
  });

/** Lays these cells, if the solver knows them for a piece of the stock. `gesture` is that of lifting the same piece. */
export function lay(places: number[], gesture?: object): Promise<void> {
  const work: Work = async (solver, asked) => {
    const laid = [...asked.laid, places];
    const isClear = places.every((place) => asked.grid.cells[place] !== "#" && !asked.laid.flat().includes(place));
    const notAPiece = refusal("those cells are none of the pieces that are left", "drag a piece from the tray instead");
    if (!isClear) throw notAPiece;
    try {
      await solver.ask({ "tiles pack": positionKeys({ ...asked, laid }) }, []);
    } catch (error) {
      throw isRefusal(error) ? notAPiece : error;
    }
    const changed = { ...asked, laid };
    return { headline: isFull(changed) ? SOLVED : "", changed };
  };
  return inquire("Laying the piece", work, gesture);
}

export const layPicked = () => lay(picked.value);

/** Leaves another month or day showing. Under Solve, the new date is solved at once. */
export function showLabel(label: string): void {
  puzzle.replace(withShowing(puzzle.work.value, label));
  if (step.value === "solve") void find();
}

const FileBoard = gridSchema(/^[.+#]*$/, LATTICES);

/** Opens a problem of a BurrTools file, and solves it. */
export async function openFile(file: File | Omit<NonNullable<Puzzle["file"]>, "problem">, problem = 1): Promise<void> {
  const read = async (solver: Solver) => {
    const own = { ...(file instanceof File ? await namedFileOf(file) : file), problem };
    const grid = await boardOf(solver, fileKeys(own));
    if (!v.is(FileBoard, grid)) throw refusal("this puzzle is too large to show", "use the gridcover command for it");
    return { ...plain(grid, ""), file: own };
  };
  const before = puzzle.work.value;
  await solving.run("Reading the file", read, (opened) => puzzle.open(opened));
  if (puzzle.work.value === before) return;
  step.value = "solve";
  await find();
}

export async function openPreset(name: string): Promise<void> {
  const preset = PRESETS[name];
  if (!preset) return;
  const before = puzzle.work.value;
  await solving.run(
    "Opening",
    async (solver) => preset.puzzle(solver),
    (opened) => puzzle.open(opened),
  );
  if (step.value === "solve" && puzzle.work.value !== before) await (preset.isSampled ? sample() : find());
}
