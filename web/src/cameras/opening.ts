// Projects and drawings that come in. The work changes only once they have been read.

import type { NamedFile } from "../solver/protocol";
import { type Solver, isRefusal, refusal } from "../solver/Solver";
import { namedFileOf } from "../storage/files";
import { Unreadable, unwrap, wrap } from "../storage/format";
import { notify } from "../ui/notice";
import { type Project, ProjectSchema, type Source, withKeys } from "./project";
import { read, readAt } from "./reading";
import { type Step, opening, placing, project, selected, step, stopOpening, waitingDrawing } from "./store";
import { planTool } from "./tools/state";

/** What belongs to one page of one drawing. */
const UNDRAWN = { touchUps: [], zones: [], cameras: [], recorder: undefined };

/** The settings that belong to one job. The rest, such as the company and the tax, go on to the next. */
const OF_ONE_JOB = { client: undefined, reference: undefined, sites: undefined, max_cable: undefined };

/** A project, a drawing, or a ROS map's two files. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  // The example is placed unasked, so its search is nobody's loss.
  if (project.isLocked() && project.work.value !== project.example) {
    notify("Cameras are being placed. Stop first, to keep the best so far, and then open the file.", {
      holds: project.isLocked,
    });
    return;
  }
  const open = async (solver: Solver): Promise<Project | Source> => {
    if (files.some(({ name }) => name.endsWith(".xmpuzzle"))) {
      throw refusal("this is a BurrTools puzzle", "open it under Tiles");
    }
    const known = await formatsOf(files, solver);
    const own = known.find(({ map, format }) => format === "project" || map.name.toLowerCase().endsWith(".json"));
    return own ? openProject(own.map, solver) : openDrawing(await sourceOf(known, solver), solver);
  };
  placing.dismiss();
  stopOpening();
  await opening.run("Reading the file", open, (opened) => {
    if ("source" in opened) take(opened, "cameras");
    else takeDrawing(opened);
  });
}

/** Opens the drawing that waits, now that its wall layers or its page are named. */
export function openWaiting(source: Source): Promise<void> {
  waitingDrawing.value = source;
  return opening.run(
    "Reading the drawing",
    (solver) => read(solver, { source, touchUps: [] }),
    () => takeDrawing(source),
  );
}

function takeDrawing(source: Source): void {
  const work = project.work.value;
  take(
    { ...work, ...UNDRAWN, name: undefined, source, settings: withKeys<unknown>(work.settings, OF_ONE_JOB) },
    "plan",
  );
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
  const before = project.work.value;
  const source = { ...before.source, ...change };
  const undrawn = source.page === before.source.page ? {} : UNDRAWN;
  const ended = opening.run(
    "Reading the drawing",
    (solver) => read(solver, { ...before, ...undrawn, source }),
    () => project.change({ ...undrawn, source }),
  );
  unread = { change, ended };
  return ended;
}

export function changeSourceSettings(changes: Record<string, unknown>, more: Partial<Source> = {}): Promise<void> {
  return changeSource({ ...more, settings: withKeys(project.work.value.source.settings, changes) });
}

async function openProject(file: NamedFile, solver: Solver): Promise<Project> {
  const { value } = await solver.send({ project: { open: { file } } }, "cameras");
  try {
    const opened = unwrap(wrap("cameras", value), "cameras", ProjectSchema, file.name);
    await read(solver, opened);
    // Several projects may have one drawing, so its name would not tell them apart.
    return { ...opened, name: opened.name || file.name.replace(/\.json$/i, "") };
  } catch (error) {
    throw error instanceof Unreadable ? refusal(error.message, "your own work is as it was") : error;
  }
}

async function openDrawing(source: Source, solver: Solver): Promise<Source> {
  try {
    await read(solver, { source, touchUps: [] });
  } catch (error) {
    const named = isRefusal(error) ? (error.failure.input?.settings ?? []) : [];
    if (named.includes("layers") || named.includes("page")) waitingDrawing.value = source;
    throw error;
  }
  return source;
}

interface Known {
  map: NamedFile;
  format: string;
}

async function formatsOf(files: File[], solver: Solver): Promise<Known[]> {
  const known = [];
  for (const file of files) {
    const map = await namedFileOf(file);
    known.push({ map, format: (await solver.send({ format: { file: map } }, "cameras")).value as string });
  }
  return known;
}

async function sourceOf(known: Known[], solver: Solver): Promise<Source> {
  const [main, other] = known.toSorted((a, b) => Number(b.format === "ros") - Number(a.format === "ros"));
  if (!main || known.length !== (main.format === "ros" ? 2 : 1)) {
    throw refusal("these files are not one plan", "open one drawing, or a ROS map's YAML and its image together");
  }
  const source = { ...main, rosImage: other?.map ?? null, clean: false, measure: "", page: 0, layers: "", minWall: "" };
  // An image with a scale of its own is a plan that gridcover saved, which is clean already.
  const clean = main.format === "image" && !(await readAt(solver, { source, touchUps: [] }, false));
  return { ...source, clean };
}
