// The questions that the Tiles tab asks.

import { batch } from "@preact/signals";
import { placeOf } from "../board/grid";
import type { Placement, TilingJson } from "../solver/json";
import type { Form } from "../solver/protocol";
import { type Solver, SolverError } from "../solver/Solver";
import { PRESETS } from "./presets";
import { type Puzzle, boardKeys, positionKeys } from "./puzzle";
import { type Finding, type Tiling, finding, lastFinding, picked, puzzle, solving, step } from "./store";

type Work = (solver: Solver, asked: Puzzle) => Promise<Omit<Finding, "puzzle"> & { change?: Partial<Puzzle> }>;

/** Each random tiling and each challenge takes the next. */
let seed = 0;

/** `work` may give a change to the puzzle, and its finding is then about the changed one. */
function inquire(label: string, work: Work): Promise<void> {
  // The stream of an earlier list ends with this question.
  if (lastFinding.value?.list) lastFinding.value = { ...lastFinding.value, list: undefined };
  return solving.run(label, async (solver) => {
    if (!puzzle.work.value.pieces) {
      throw new SolverError({ kind: "input", message: "there are no pieces\nhelp: pick or draw some, under Pieces" });
    }
    const { change, ...found } = await work(solver, puzzle.work.value);
    batch(() => {
      if (change) puzzle.change(change);
      lastFinding.value = { ...found, puzzle: puzzle.work.value };
    });
  });
}

function ask(
  solver: Solver,
  command: string,
  asked: Puzzle,
  more = {},
  forms: Form[] = [],
  ownSeed = 0,
): Promise<Tiling> {
  const keys = { ...boardKeys(asked), gaps: command === "pack" ? undefined : asked.gaps, ...more };
  return solver.ask<TilingJson>({ [`tiles ${command}`]: keys }, ["sketch", ...forms], { seed: ownSeed });
}

/** A tiling of a stream has no title of its own. */
function pictured(picture: Tiling, untitled = ""): Omit<Finding, "puzzle"> {
  return {
    picture,
    headline: picture.sketch?.title || untitled,
    status: picture.json.status,
    warnings: picture.warnings,
  };
}

function placesOf({ grid }: Puzzle, pieces: Placement[] | null | undefined): number[][] {
  return (pieces ?? []).map((piece) => piece.cells.map((cell) => placeOf(grid, cell)));
}

export const find = () => inquire("Searching", async (solver, asked) => pictured(await ask(solver, "find", asked)));

export const pack = () => inquire("Packing", async (solver, asked) => pictured(await ask(solver, "pack", asked)));

export const sample = () =>
  inquire("Drawing lots", async (solver, asked) =>
    pictured(await ask(solver, "sample", asked, {}, [], seed++), "A tiling at random. Each is just as likely."),
  );

export const count = () =>
  inquire("Counting", async (solver, asked) => {
    const counted = await ask(solver, "count", asked, { up_to_symmetry: asked.upToSymmetry });
    return { ...pictured(counted), picture: undefined };
  });

export const list = () =>
  inquire("Searching", async (solver, asked) => {
    const first = await ask(solver, "list", asked, { up_to_symmetry: asked.upToSymmetry });
    return first.json.status === "infeasible"
      ? pictured(first)
      : listed({ tilings: [first], place: 0, isComplete: false });
  });

/** Goes to that solution of the list, which is at most one past those that are known. */
export function turnTo(place: number): Promise<void> {
  const known = finding.value?.list;
  if (!known) return list();
  return inquire("Searching", async (solver) => {
    if (place < known.tilings.length) return listed({ ...known, place });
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
    const answer = await ask(solver, "hint", asked);
    if (answer.json.status === "infeasible")
      return { ...pictured(answer), lift: placesOf(asked, answer.json.lift).flat() };
    const change = answer.json.pieces?.length
      ? { laid: [...asked.laid, ...placesOf(asked, answer.json.pieces)] }
      : undefined;
    return { headline: answer.sketch?.title ?? "", change };
  });

export const challenge = () =>
  inquire("Setting a challenge", async (solver, asked) => {
    const answer = await ask(solver, "challenge", { ...asked, laid: [] }, {}, ["svg"], seed++);
    if (answer.json.status === "infeasible") return pictured(answer);
    const headline = "A challenge with exactly one solution. Lay the other pieces here, or print it.";
    return { headline, sheet: answer.svg ?? undefined, change: { laid: placesOf(asked, answer.json.clues) } };
  });

/** Lays the picked cells, if the solver knows them for a piece of the stock. */
export const lay = () =>
  inquire("Laying the piece", async (solver, asked) => {
    const laid = [...asked.laid, picked.value];
    try {
      await solver.ask({ "tiles pack": positionKeys({ ...asked, laid }) }, []);
    } catch (error) {
      if (!(error instanceof SolverError) || error.failure.kind !== "input") throw error;
      const message =
        "the picked cells are none of the pieces that are left\nhelp: pick more cells, or tap one to drop it";
      throw new SolverError({ kind: "input", message });
    }
    const isFull = laid.flat().length === asked.grid.cells.replaceAll("#", "").length;
    return { headline: isFull ? "Every cell is covered." : "", change: { laid } };
  });

export async function openPreset(name: string): Promise<void> {
  const preset = PRESETS[name];
  if (!preset) return;
  await solving.run("Opening", async (solver) => puzzle.replace(await preset.puzzle(solver)));
  if (step.value === "solve" && !solving.failure.value) await (preset.isSampled ? sample() : find());
}
