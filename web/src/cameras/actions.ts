// Placing cameras, and the files that go out.

import { effect, untracked } from "@preact/signals";
import type { SurveyJson } from "../solver/json";
import type { Solver } from "../solver/Solver";
import { download, pngOf } from "../storage/files";
import { wrap } from "../storage/format";
import { camerasKey, goalKey, needsKeys } from "./question";
import {
  type Survey,
  filing,
  opening,
  placement,
  placements,
  placing,
  plan,
  project,
  selected,
  settledPlan,
  step,
} from "./store";

const FILES = { report: "report.html", csv: "cameras.csv", svg: "cameras.png" };

export async function place(): Promise<void> {
  const own = await settledPlan();
  const asked = project.work.value;
  if (!own || own.reading.isScaleGuessed) return;
  const question = { "cameras place": { ...own.keysWithBackdrop, ...needsKeys(asked, own), ...goalKey(asked) } };
  const ask = (solver: Solver) =>
    solver.ask<SurveyJson>(question, ["report", "csv", "svg"], { seconds: asked.seconds });
  const use = (answer: Survey) => {
    const cameras = answer.json.cameras?.map(({ name, model, row, col, heading }) => ({
      name,
      model,
      heading,
      at: own.middleOf(row, col),
    }));
    const placed = { ...asked, cameras: cameras ?? asked.cameras };
    placements.set(placed, answer);
    selected.value = null;
    step.value = "cameras";
    project.replace(placed);
  };
  if (!filing.activity.value) filing.dismiss();
  await placing.run("Placing cameras", ask, use);
}

/** Places the example's cameras whenever it is opened, until the function that this returns is called. */
export function solveExample(): () => void {
  return effect(() => {
    const isOpened = project.work.value === project.example && plan.value !== null && !project.isUndone.value;
    const isLeavingIt = opening.activity.peek() !== null || opening.failure.peek() !== null;
    if (isOpened && !placing.activity.peek() && !isLeavingIt) void untracked(place);
  });
}

/** A placement's own report says what was proven. After any change, the cameras are only measured. */
export async function save(form: keyof typeof FILES): Promise<void> {
  const own = await settledPlan();
  const asked = project.work.value;
  if (!own || own.reading.isScaleGuessed) return;
  const question = {
    "cameras show": { ...own.keysWithBackdrop, ...needsKeys(asked, own), ...camerasKey(asked.cameras, own) },
  };
  const known = placement.value?.json.cameras && placement.value[form];
  const make = async (solver: Solver) => {
    const text = known ?? (await solver.ask(question, [form]))[form] ?? "";
    return form === "svg" ? pngOf(text) : text;
  };
  await filing.run("Making the file", make, (contents) => download(FILES[form], contents));
}

export function saveProject(): void {
  download("project.gridcover.json", JSON.stringify(wrap("cameras", project.work.value)));
}
