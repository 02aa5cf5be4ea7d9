// Placing cameras, and the files that come in and go out.

import { effect, untracked } from "@preact/signals";
import type { SurveyJson } from "../solver/json";
import type { Form, NamedFile } from "../solver/protocol";
import { type Solver, SolverError } from "../solver/Solver";
import { base64Of, download, pngOf } from "../storage/files";
import { Unreadable, unwrapText, wrap } from "../storage/format";
import { notify } from "../ui/notice";
import { ProjectSchema, type Source } from "./project";
import { camerasKey, goalKey, needsKeys } from "./question";
import { read, readAt } from "./reading";
import { placement, placements, plan, project, selected, step, working } from "./store";
import { planTool } from "./tools";

const MOST_MEGABYTES = 100;
const DOWNLOADS: Form[] = ["report", "csv", "svg"];

export async function place(): Promise<void> {
  const asked = project.work.value;
  const own = plan.value;
  if (!own) return;
  await working.run("Placing cameras", async (solver) => {
    const question = { "cameras place": { ...own.keysWithBackdrop, ...needsKeys(asked, own), ...goalKey(asked) } };
    const answer = await solver.ask<SurveyJson>(question, ["text", ...DOWNLOADS], { seconds: asked.seconds });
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
  });
}

/** Places the example's cameras whenever it is opened, until the function that this returns is called. */
export function solveExample(): () => void {
  return effect(() => {
    const isOpened = project.work.value === project.example && plan.value !== null && !project.canRedo.value;
    if (isOpened && !working.activity.peek()) void untracked(place);
  });
}

/** A placement's own report says what was proven. After any change, the cameras are only measured. */
export async function save(form: "report" | "csv" | "svg"): Promise<void> {
  const asked = project.work.value;
  const own = plan.value;
  if (!own) return;
  await working.run("Making the file", async (solver) => {
    const question = {
      "cameras show": { ...own.keysWithBackdrop, ...needsKeys(asked, own), ...camerasKey(asked.cameras, own) },
    };
    const known = placement.value?.json.cameras && placement.value[form];
    const text = known ?? (await solver.ask(question, [form]))[form] ?? "";
    if (form === "svg") download("cameras.png", await pngOf(text));
    else download(form === "csv" ? "cameras.csv" : "report.html", text);
  });
}

export function saveProject(): void {
  download("project.gridcover.json", JSON.stringify(wrap("cameras", project.work.value)));
}

/** A project, a drawing, or a ROS map's two files. The work is replaced only once they have been read. */
export async function openFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  await working.run("Reading the file", async (solver) => {
    if (files.some((file) => file.size > MOST_MEGABYTES * 2 ** 20)) {
      throw refusal(`the page takes files of up to ${MOST_MEGABYTES} MB`, "use the gridcover command for this one");
    }
    if (first.name.toLowerCase().endsWith(".json")) return openProject(first, solver);
    const source = await sourceOf(files, solver);
    const reading = await read(solver, source);
    selected.value = null;
    step.value = "plan";
    planTool.value = reading.isScaleGuessed ? "scale" : "wall";
    return project.change({ source, touchUps: [], zones: [], cameras: [] });
  });
}

async function openProject(file: File, solver: Solver): Promise<void> {
  try {
    const opened = unwrapText(await file.text(), "cameras", ProjectSchema, file.name);
    await read(solver, opened.source);
    selected.value = null;
    project.replace(opened);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`${error.message} Your own work is as it was.`);
  }
}

async function sourceOf(files: File[], solver: Solver): Promise<Source> {
  const known: { map: NamedFile; format: string }[] = [];
  for (const file of files) {
    const map = { name: file.name, base64: await base64Of(file) };
    known.push({ map, format: (await solver.send({ format: { file: map } })).value as string });
  }
  const [plain, other] = known.toSorted((a, b) => Number(b.format === "ros") - Number(a.format === "ros"));
  if (!plain || known.length !== (plain.format === "ros" ? 2 : 1)) {
    throw refusal("these files are not one plan", "open one drawing, or a ROS map's YAML and its image together");
  }
  const source = {
    ...plain,
    rosImage: other?.map ?? null,
    clean: false,
    measure: "",
    page: 1,
    layers: "",
    minWall: "",
  };
  // An image with a scale of its own is a plan that gridcover saved, which is clean already.
  const clean = plain.format === "image" && !(await readAt(solver, source, null));
  return { ...source, clean };
}

function refusal(cause: string, remedy: string): SolverError {
  return new SolverError({ kind: "input", message: `${cause}\nhelp: ${remedy}` });
}
