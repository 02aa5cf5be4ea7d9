// A project as the solver takes it once the drawing has been read.

import type { Failure } from "../solver/protocol";
import type { Plan } from "./Plan";
import { type Project, nameOf } from "./project";

/** `isForFiles` adds the drawing for pictures to lie over, and has the answer keep the project. */
export function requestOf(work: Project, plan: Plan, isForFiles = false): { work: Project; reading: string } {
  const { backdrop } = plan.sketch;
  const source = {
    ...work.source,
    map: { name: nameOf(work), text: "" },
    rosImage: null,
    settings: isForFiles && backdrop ? { backdrop: { name: "the drawing", base64: backdrop } } : {},
  };
  const settings = { ...work.settings, keep_project: isForFiles };
  return { work: { ...work, source, touchUps: [], settings }, reading: plan.reading.plan };
}

/** The work of an answer's own project. */
export function workOf({ project }: { project?: string | null }): Project | undefined {
  return project ? (JSON.parse(project) as { work: Project }).work : undefined;
}

/** The command's advice is to edit a list, but here a camera is dragged. */
export function wordFailure(failure: Failure): Failure {
  const { kind, input } = failure;
  if (input?.kind !== "off_floor") return failure;
  return { kind, cause: input.cause, help: "drag it onto the floor, or remove it" };
}
