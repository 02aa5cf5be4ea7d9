// A camera project, whose format is the core's: see docs/formats.md. Every position is a share of the page, from its top
// left, so it keeps its place at a new scale.

import * as v from "valibot";

const number = v.pipe(v.number(), v.finite());
const Position = v.tuple([number, number]);
const text = v.string();

/** A row of one of the command's lists, by its headings. */
const Row = v.record(text, text);

/** Keys of the command's question. */
const Settings = v.optional(v.record(text, v.unknown()));

const NamedFile = v.union([v.strictObject({ name: text, text }), v.strictObject({ name: text, base64: text })]);

/** The drawing, and how it is read. An empty setting, and page 0, are left to the solver. */
const Source = v.object({
  map: NamedFile,
  rosImage: v.nullable(NamedFile),
  format: text,
  clean: v.boolean(),
  measure: text,
  page: v.pipe(v.number(), v.integer(), v.minValue(0)),
  layers: text,
  minWall: text,
  settings: Settings,
});

/** A stroke of the brush, whose radius is a share of the page's width, or a change to a door. */
const TouchUp = v.object({
  isWall: v.boolean(),
  radius: number,
  points: v.array(Position),
  door: v.optional(v.picklist(["add", "remove", "open", "shut"])),
});

/** It has two `corners`, a polygon's `points`, or a point in its `room`. */
const Zone = v.object({
  name: text,
  kind: v.picklist(["watch", "private", "mask", "ignore", "no-mount", "obstacle", "glass", "ceiling"]),
  corners: v.optional(v.tuple([Position, Position])),
  points: v.optional(v.array(Position)),
  room: v.optional(Position),
  density: text,
  views: text,
  facing: text,
  required: v.boolean(),
  height: text,
  maxAngle: v.optional(text),
});

const Model = v.objectWithRest({ name: text }, text);

const Camera = v.object({
  name: text,
  model: text,
  at: Position,
  heading: number,
  installed: v.optional(v.boolean()),
  columns: v.optional(Row),
});

export const ProjectSchema = v.object({
  name: v.optional(text),
  source: Source,
  touchUps: v.array(TouchUp),
  zones: v.array(Zone),
  models: v.array(Model),
  density: text,
  mountHeight: text,
  goal: v.picklist(["coverage", "money"]),
  coverage: v.number(),
  money: text,
  seconds: v.pipe(v.number(), v.integer(), v.minValue(1)),
  cameras: v.array(Camera),
  recorder: v.optional(Position),
  settings: Settings,
});

export type Source = v.InferOutput<typeof Source>;
export type TouchUp = v.InferOutput<typeof TouchUp>;
export type Zone = v.InferOutput<typeof Zone>;
export type Model = v.InferOutput<typeof Model>;
export type Camera = v.InferOutput<typeof Camera>;
export type Project = v.InferOutput<typeof ProjectSchema>;
export type Shape = Pick<Zone, "corners" | "points" | "room">;

export function nameOf({ name, source }: Project): string {
  return name || source.map.name;
}

export function newZone(name: string, kind: Zone["kind"], shape: Shape): Zone {
  // A ceiling cannot do without a height.
  const height = kind === "ceiling" ? "2.4m" : "";
  return { name, kind, ...shape, density: "", views: "", facing: "", required: true, height };
}

/** `all` with these keys changed. One that is empty is taken out. */
export function withKeys<Value>(
  all: Record<string, Value> | undefined,
  changes: Record<string, Value | undefined>,
): Record<string, Value> {
  const entries = Object.entries({ ...all, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, Value] => (entry[1] ?? "") !== ""));
}

/** `stem` with the lowest number that none of `others` has. */
export function freshName(stem: string, others: { name: string }[]): string {
  const taken = new Set(others.map((other) => other.name.toLowerCase()));
  let count = 1;
  while (taken.has(`${stem}${count}`.toLowerCase())) count++;
  return `${stem}${count}`;
}
