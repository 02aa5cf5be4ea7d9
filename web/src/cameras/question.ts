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

/** The solver reads a project's lists as files, which the user never sees. So a line is called by the name on it. */
export function wordFailure(failure: Failure, { zones, models, cameras }: Project): Failure {
  const { kind, input, help } = failure;
  if (input?.kind === "off_floor" && !input.file) {
    return { kind, cause: input.cause, help: "drag it into the building, or remove it" };
  }
  const rows = new Map<unknown, { name: string }[]>([
    ["zones", zones],
    ["models", models],
    ["cameras", cameras],
  ]).get(input?.file);
  if (!rows || !input) return failure;
  if (input.kind === "off_floor") return { kind, cause: input.cause, help: "drag it onto the floor, or remove it" };
  const name = rows[(input.line ?? 0) - 2]?.name;
  return { kind, cause: name === undefined ? input.cause : `“${name}”: ${input.cause}`, help };
}
