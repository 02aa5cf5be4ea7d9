// What the floor plan's screen holds, and what follows from it.

import { computed, effect, signal, untracked } from "@preact/signals";
import { screen } from "../screen";
import type { SurveyJson } from "../solver/json";
import { Live, steady } from "../solver/Live";
import type { Answer } from "../solver/Solver";
import { Task } from "../solver/Task";
import { Document } from "../storage/Document";
import { SHOP } from "./example";
import { Plan } from "./Plan";
import { type Project, ProjectSchema, type Source } from "./project";
import { camerasKey, needsKeys } from "./question";
import { read } from "./reading";

export type Step = "plan" | "zones" | "models" | "cameras";
export type Survey = Answer<SurveyJson>;

export const placing = new Task();
export const project = new Document<Project>("cameras", ProjectSchema, SHOP, () => placing.activity.value !== null);
export const step = signal<Step>("cameras");

/** The place of the zone or the camera that is being edited, by the step. */
export const selected = signal<number | null>(null);

/** Reads a file, or the drawing under new settings. The project changes only once that has worked. */
export const opening = new Task();

/** A drawing that cannot be read until its wall layers are named. It is no part of the project until then. */
export const waitingDrawing = signal<Source | null>(null);

/** Makes the files to download. */
export const filing = new Task();

/** A placement's claims hold for just the project that it made. They are never stored, so no file can forge them. */
export const placements = new WeakMap<Project, Survey>();
export const placement = computed(() => placements.get(project.work.value));

const source = computed(() => (screen.value === "cameras" ? project.work.value.source : null));
export const reading = new Live("Reading the drawing", source, read);

const touchUps = computed(() => project.work.value.touchUps);
export const plan = computed(() => (reading.current.value ? new Plan(reading.current.value, touchUps.value) : null));

const surveyed = steady(() => {
  const { zones, models, density, mountHeight, cameras } = project.work.value;
  return plan.value && { plan: plan.value, zones, models, density, mountHeight, cameras };
});

export const coverage = new Live("Measuring the coverage", surveyed, (solver, input) => {
  const keys = { ...input.plan.keys, ...needsKeys(input, input.plan), ...camerasKey(input.cameras, input.plan) };
  return solver.ask<SurveyJson>({ "cameras show": keys }, ["sketch"]);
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

/** The plan, once a setting that was just typed has been applied to it. Null if that setting was refused. */
export async function settledPlan(): Promise<Plan | null> {
  if (!opening.activity.peek()) {
    stopOpening();
    return plan.peek();
  }
  while (opening.activity.peek()) await opening.ended;
  await reading.task.ended;
  return opening.failure.peek() ? null : plan.peek();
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
