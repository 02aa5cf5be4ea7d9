// Projects and drawings that come in. The work changes only once they have been read.

import type { NamedFile } from "../solver/protocol";
import { type Solver, isRefusal, refusal } from "../solver/Solver";
import { base64Of } from "../storage/files";
import { Unreadable, unwrapText } from "../storage/format";
import { notify } from "../ui/notice";
import { type Project, ProjectSchema, type Source } from "./project";
import { read, readAt } from "./reading";
import { type Step, opening, placing, project, selected, step, stopOpening, waitingDrawing } from "./store";
import { planTool } from "./tools";

const MOST_MEGABYTES = 100;

/** A project, a drawing, or a ROS map's two files. */
export async function openFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  // The example is placed unasked, so its search is nobody's loss.
  if (project.isLocked() && project.work.value !== project.example) {
    notify("Cameras are being placed. Stop first, to keep the best so far, and then open the file.", {
      holds: project.isLocked,
    });
    return;
  }
  const isProject = first.name.toLowerCase().endsWith(".json");
  const open = async (solver: Solver): Promise<Project | Source> => {
    if (files.some((file) => file.size > MOST_MEGABYTES * 2 ** 20)) {
      throw refusal(`the page takes files of up to ${MOST_MEGABYTES} MB`, "use the gridcover command for this one");
    }
    return isProject ? openProject(first, solver) : openDrawing(files, solver);
  };
  placing.dismiss();
  stopOpening();
  await opening.run("Reading the file", open, (opened) => {
    if ("source" in opened) take(opened, "cameras");
    else takeDrawing(opened);
  });
}

/** Opens the drawing that waits for its wall layers. */
export function openWithLayers(drawing: Source, layers: string): Promise<void> {
  const source = { ...drawing, layers };
  waitingDrawing.value = source;
  return opening.run(
    "Reading the drawing",
    (solver) => read(solver, source),
    () => takeDrawing(source),
  );
}

function takeDrawing(source: Source): void {
  take({ ...project.work.value, source, touchUps: [], zones: [], cameras: [] }, "plan");
}

function take(opened: Project, first: Step): void {
  selected.value = null;
  step.value = first;
  planTool.value = opened.source.rosImage ? "wall" : "scale";
  project.open(opened);
}

/** The change that is being read, which another must add to. */
let unread: { change: Partial<Source>; ended: Promise<void> } | undefined;

export function changeSource(more: Partial<Source>): Promise<void> {
  const isAdding = opening.activity.value !== null && opening.ended === unread?.ended;
  const change = isAdding ? { ...unread?.change, ...more } : more;
  const source = { ...project.work.value.source, ...change };
  const ended = opening.run(
    "Reading the drawing",
    (solver) => read(solver, source),
    () => project.change({ source }),
  );
  unread = { change, ended };
  return ended;
}

async function openProject(file: File, solver: Solver): Promise<Project> {
  try {
    const opened = unwrapText(await file.text(), "cameras", ProjectSchema, file.name);
    await read(solver, opened.source);
    return opened;
  } catch (error) {
    throw error instanceof Unreadable ? refusal(error.message, "your own work is as it was") : error;
  }
}

async function openDrawing(files: File[], solver: Solver): Promise<Source> {
  const source = await sourceOf(files, solver);
  try {
    await read(solver, source);
  } catch (error) {
    if (isRefusal(error) && error.failure.input?.settings.includes("layers")) waitingDrawing.value = source;
    throw error;
  }
  return source;
}

async function sourceOf(files: File[], solver: Solver): Promise<Source> {
  const known: { map: NamedFile; format: string }[] = [];
  for (const file of files) {
    const map = { name: file.name, base64: await base64Of(file) };
    known.push({ map, format: (await solver.send({ format: { file: map } })).value as string });
  }
  const [main, other] = known.toSorted((a, b) => Number(b.format === "ros") - Number(a.format === "ros"));
  if (!main || known.length !== (main.format === "ros" ? 2 : 1)) {
    throw refusal("these files are not one plan", "open one drawing, or a ROS map's YAML and its image together");
  }
  const source = { ...main, rosImage: other?.map ?? null, clean: false, measure: "", page: 1, layers: "", minWall: "" };
  // An image with a scale of its own is a plan that gridcover saved, which is clean already.
  const clean = main.format === "image" && !(await readAt(solver, source, null));
  return { ...source, clean };
}
