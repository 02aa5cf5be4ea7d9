// What the floor plan's screen holds, and what follows from it.

import { computed, effect, signal, untracked } from "@preact/signals";
import { screen } from "../screen";
import type { SurveyJson } from "../solver/json";
import { Live, steady } from "../solver/Live";
import type { Answer } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Document } from "../storage/Document";
import { Library } from "../storage/Library";
import { SHOP } from "./example";
import type { Plan, Runs } from "./Plan";
import { type Project, ProjectSchema, type Source, nameOf, withKeys } from "./project";
import { requestOf } from "./question";
import { read } from "./reading";

export type Step = "plan" | "zones" | "models" | "cameras";
export type Survey = Answer<SurveyJson>;

export interface Measured {
  /** The zones that are not met, the worst first. */
  alarms: { kind: "breach" | "unmet" | "partial"; words: string }[];
  /** That of the selected camera. `zoom` has a varifocal's least and greatest field of view. */
  view: {
    footprint: Runs;
    picture: string;
    labels: { text: string; at: [number, number] }[];
    caveat: string;
    zoom: [number, number] | null;
  } | null;
}

export const placing = new Task();
export const library = new Library("cameras", nameOf);
const isPlacing = () => placing.activity.value !== null;
export const project = new Document<Project>("cameras", ProjectSchema, SHOP, isPlacing, library);
export const step = signal<Step>("cameras");

/** The place of the zone or the camera that is being edited, by the step. */
export const selected = signal<number | null>(null);

/** Reads a file, or the drawing under new settings. The project changes only once that has worked. */
export const opening = new Task();

/** A drawing that cannot be read until its wall layers or its page are named. It is no part of the project until then. */
export const waitingDrawing = signal<Source | null>(null);

/** Makes the files to download. */
export const filing = new Task();

/** A placement's claims hold for just the project that it made. They are never stored, so no file can forge them. */
export const placements = new WeakMap<Project, Survey>();
export const placement = computed(() => placements.get(project.work.value));

const drawing = steady(() => {
  const { source, touchUps } = project.work.value;
  return screen.value === "cameras" ? { source, touchUps } : null;
});
export const reading = new Live("Reading the drawing", drawing, read);

/** While a touch-up is being read, it is the plan from before that. */
export const plan = computed(() => {
  const latest = reading.latest.value?.value;
  return latest?.source === drawing.value?.source ? (latest ?? null) : null;
});

const surveyed = steady(() => {
  const { zones, models, density, mountHeight, cameras, recorder, settings } = project.work.value;
  const camera = step.value === "cameras" ? (selected.value ?? undefined) : undefined;
  return plan.value && { plan: plan.value, zones, models, density, mountHeight, cameras, recorder, settings, camera };
});

export const coverage = new Live("Measuring the coverage", surveyed, (solver, { plan: own, camera, ...parts }) => {
  const request = requestOf({ ...project.work.peek(), ...parts }, own);
  return solver.askOfProject<SurveyJson, Measured>({ show: { ...request, camera, forms: ["sketch"] } }, "cameras");
});

// Work on a project that has changed is of no more use.
effect(() => {
  void project.work.value;
  untracked(() => {
    placing.dismiss();
    filing.dismiss();
    if (!opening.activity.value) stopOpening();
  });
});

// A reading outlives the edits that are made meanwhile, but not the drawing that it set out from.
const ownSource = computed(() => project.work.value.source);
effect(() => {
  void ownSource.value;
  untracked(stopOpening);
});

export function stopOpening(): void {
  opening.dismiss();
  waitingDrawing.value = null;
}

/** The plan, once a setting that was just typed and every touch-up have been applied. Null if either was refused. */
export async function settledPlan(): Promise<Plan | null> {
  if (!opening.activity.peek()) stopOpening();
  while (opening.activity.peek()) await opening.ended;
  while (reading.task.activity.peek()) await reading.task.ended;
  return opening.failure.peek() ? null : (reading.current.peek() ?? null);
}

export function changeSettings(changes: Record<string, unknown>, more: Partial<Project> = {}): void {
  project.change({ ...more, settings: withKeys(project.work.value.settings, changes) });
}

/** Changes some fields of one zone, model or camera. */
export function changeItem<List extends "zones" | "models" | "cameras">(
  list: List,
  place: number,
  change: Partial<Project[List][number]>,
  gesture?: object,
): void {
  const items = project.work.value[list].map((item, own) => (own === place ? { ...item, ...change } : item));
  project.change({ [list]: items }, gesture);
}

export function removeItem(list: "zones" | "cameras", place: number): void {
  project.change({ [list]: project.work.value[list].toSpliced(place, 1) });
  selected.value = null;
}
