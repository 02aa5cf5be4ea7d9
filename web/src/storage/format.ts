// Work as it is kept in the browser, in a link or in a file: `{ gridcover: KIND, format, work }`.

import * as v from "valibot";

export type Kind = "cameras" | "rays" | "tiles" | "towers";

/** A later format only adds keys, so work in an earlier one is read as it is. */
const FORMATS: Record<Kind, number> = { cameras: 2, rays: 1, tiles: 2, towers: 1 };

const CONTENTS: Record<Kind, string> = {
  cameras: "a project of cameras",
  rays: "a contest's grid of cameras",
  tiles: "a puzzle of tiles",
  towers: "a map of towers",
};

/** Its message can be shown as it is. */
export class Unreadable extends Error {}

const Envelope = v.object({ gridcover: v.string(), format: v.number(), work: v.unknown() });

export function wrap(kind: Kind, work: unknown): v.InferOutput<typeof Envelope> {
  return { gridcover: kind, format: FORMATS[kind], work };
}

/** `what` names the link or the file in a message. */
export function unwrap<Work>(kept: unknown, kind: Kind, schema: v.GenericSchema<Work>, what: string): Work {
  if (!v.is(Envelope, kept) || kept.gridcover !== kind) {
    throw new Unreadable(`${what} does not hold ${CONTENTS[kind]}.`);
  }
  if (kept.format > FORMATS[kind]) {
    throw new Unreadable(`${what} is in format ${kept.format}, which needs a later gridcover.`);
  }
  const { issues } = v.safeParse(schema, kept.work, { abortEarly: true });
  if (issues) {
    throw new Unreadable(`${what} is damaged, at ${v.getDotPath(issues[0]) ?? "its size"}.`);
  }
  // The parser's copy would not share its large parts with the other steps of the history.
  return kept.work as Work;
}

export function unwrapText<Work>(text: string, kind: Kind, schema: v.GenericSchema<Work>, what: string): Work {
  let kept: unknown;
  try {
    kept = JSON.parse(text);
  } catch {
    throw new Unreadable(`${what} is damaged, or is not gridcover's.`);
  }
  return unwrap(kept, kind, schema, what);
}
