// Placing cameras, the lists that come in, and the files that go out.

import { effect, untracked } from "@preact/signals";
import type { SurveyJson } from "../solver/json";
import type { Solver } from "../solver/Solver";
import { download, namedFileOf, pngOf } from "../storage/files";
import { wrap } from "../storage/format";
import { notify } from "../ui/notice";
import { capitalised } from "../ui/Result";
import { type Project, nameOf } from "./project";
import { requestOf, workOf } from "./question";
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
  if (!own || own.isScaleGuessed) return;
  const request = { ...requestOf(asked, own, true), seconds: asked.seconds };
  const ask = (solver: Solver) =>
    solver.askOfProject<SurveyJson>({ place: { ...request, forms: ["report", "csv", "svg", "project"] } }, "cameras");
  const use = (answer: Survey) => {
    const placed = { ...asked, cameras: workOf(answer)?.cameras ?? asked.cameras };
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
  if (!own || own.isScaleGuessed) return;
  const known = placement.value?.json.cameras && placement.value[form];
  const make = async (solver: Solver) => {
    const show = { ...requestOf(asked, own, true), forms: [form] };
    const text = known ?? (await solver.askOfProject({ show }, "cameras"))[form] ?? "";
    return form === "svg" ? pngOf(text) : text;
  };
  await filing.run("Making the file", make, (contents) => download(FILES[form], contents));
}

export function saveProject(): void {
  const work = project.work.value;
  download(`${nameOf(work).replace(/\.\w{1,4}$/, "")}.gridcover.json`, JSON.stringify(wrap("cameras", work)));
}

/** The solver reads the file, and gives its rows as a project has them. */
export async function importList(list: "models" | "zones", [file]: File[]): Promise<void> {
  const own = await settledPlan();
  if (!own || !file) return;
  const read = async (solver: Solver) => {
    const work = { ...project.work.value, cameras: [], settings: { [list]: await namedFileOf(file) } };
    const isAWorkbook = /\.(xls[xmb]?|ods)$/i.test(file.name);
    const show = { ...requestOf(work, own, true), forms: ["project" as const] };
    return solver.askOfProject({ show }, isAWorkbook ? "drawings" : "cameras");
  };
  await filing.run("Reading the file", read, (answer) => {
    const work = project.work.value;
    const { models, zones } = workOf(answer) ?? work;
    project.change(list === "zones" ? { zones: [...work.zones, ...zones] } : withCatalogue(work, models));
    const remarks = [...answer.warnings, ...answer.notes].filter((remark) => remark.startsWith(file.name));
    if (remarks.length > 0) notify(remarks.map((remark) => `${capitalised(remark)}.`).join(" "));
  });
}

/** A model that is installed stays. Any other goes with the old catalogue, and so do its cameras. */
function withCatalogue({ models: old, cameras }: Project, models: Project["models"]): Partial<Project> {
  const isNew = (name: string) => models.some((model) => model.name.toLowerCase() === name.toLowerCase());
  const isInstalled = (name: string) => cameras.some((camera) => camera.installed && camera.model === name);
  return {
    models: [...models, ...old.filter(({ name }) => isInstalled(name) && !isNew(name))],
    cameras: cameras.filter((camera) => camera.installed || isNew(camera.model)),
  };
}
