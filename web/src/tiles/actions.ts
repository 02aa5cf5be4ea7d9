// The questions that the Tiles tab asks.

import { placeOf } from "../board/grid";
import type { Placement, TilingJson } from "../solver/json";
import type { Question } from "../solver/protocol";
import { type Solver, isRefusal, refusal } from "../solver/Solver";
import { PRESETS } from "./presets";
import { type Puzzle, boardKeys, positionKeys } from "./puzzle";
import {
  type Finding,
  type Tiling,
  finding,
  lastFinding,
  picked,
  puzzle,
  restocking,
  sheets,
  solving,
  step,
} from "./store";

type Work = (solver: Solver, asked: Puzzle) => Promise<Omit<Finding, "puzzle"> & { changed?: Puzzle }>;

/** Each random tiling and each challenge takes the next. */
let seed = 0;

/** `work` may give a changed puzzle, and its finding is then about that one. */
async function inquire(label: string, work: Work): Promise<void> {
  // Pieces that were chosen a moment ago belong to the question.
  while (restocking.activity.peek()) await restocking.ended;
  const asked = puzzle.work.value;
  return solving.run(
    label,
    async (solver) => {
      if (!asked.pieces) throw refusal("there are no pieces", "pick or draw some, under Pieces");
      return work(solver, asked);
    },
    ({ changed, ...found }) => {
      if (changed) puzzle.replace(changed);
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
    const cleared = await ask(solver, questionOf("find", { ...asked, laid: [] }));
    if (cleared.json.status === "infeasible") return pictured(cleared);
    return {
      headline: "This board can be tiled, but not around the pieces that you laid.",
      lift: asked.laid.flat(),
      askAgain: () => inquireAroundLaid(label, work),
    };
  });
}

export function liftAndAskAgain(): Promise<void> | undefined {
  const askAgain = finding.value?.askAgain;
  puzzle.change({ laid: [] });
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
    pictured(await ask(solver, questionOf("sample", asked), seed++), "A tiling at random. Each is just as likely."),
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
  const total = known.isComplete ? ` of ${known.tilings.length}` : "";
  return { list: known, picture: known.tilings[known.place], headline: `Solution ${known.place + 1}${total}` };
}

export const hint = () =>
  inquire("Thinking", async (solver, asked) => {
    const answer = await ask(solver, questionOf("hint", asked));
    if (answer.json.status === "infeasible")
      return { ...pictured(answer), lift: placesOf(asked, answer.json.lift).flat() };
    const changed = answer.json.pieces?.length
      ? { ...asked, laid: [...asked.laid, ...placesOf(asked, answer.json.pieces)] }
      : undefined;
    return { headline: answer.headline ?? "", changed };
  });

export const challenge = () =>
  inquire("Setting a challenge", async (solver, asked) => {
    const answer = await solver.ask<TilingJson>(questionOf("challenge", { ...asked, laid: [] }), ["sketch", "svg"], {
      seed: seed++,
    });
    if (answer.json.status === "infeasible") return pictured(answer);
    const headline = "A challenge with exactly one solution. Lay the other pieces here, or print it.";
    const changed = { ...asked, laid: placesOf(asked, answer.json.clues) };
    sheets.set(changed, answer.svg ?? "");
    return { headline, changed };
  });

/** Lays the picked cells, if the solver knows them for a piece of the stock. */
export const lay = () =>
  inquire("Laying the piece", async (solver, asked) => {
    const laid = [...asked.laid, picked.value];
    try {
      await solver.ask({ "tiles pack": positionKeys({ ...asked, laid }) }, []);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      throw refusal("the picked cells are none of the pieces that are left", "pick more cells, or tap one to drop it");
    }
    const isFull = laid.flat().length === asked.grid.cells.replaceAll("#", "").length;
    return { headline: isFull ? "Every cell is covered." : "", changed: { ...asked, laid } };
  });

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
