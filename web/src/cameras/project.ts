// A camera project. Every position is a share of the page, from its top left, so it keeps its place at a new scale.

import * as v from "valibot";

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const Position = v.tuple([share, share]);
const text = v.string();

const NamedFile = v.union([v.strictObject({ name: text, text }), v.strictObject({ name: text, base64: text })]);

/** The drawing, and how it is read. An empty setting is left to the solver. */
const Source = v.object({
  map: NamedFile,
  rosImage: v.nullable(NamedFile),
  format: text,
  clean: v.boolean(),
  measure: text,
  page: v.pipe(v.number(), v.integer(), v.minValue(1)),
  layers: text,
  minWall: text,
});

/** A stroke of the brush. Its radius is a share of the page's width. */
const TouchUp = v.object({ isWall: v.boolean(), radius: share, points: v.array(Position) });

export const ZONE_KINDS = ["watch", "private", "ignore", "no-mount", "obstacle", "glass"] as const;

const Zone = v.object({
  name: text,
  kind: v.picklist(ZONE_KINDS),
  corners: v.tuple([Position, Position]),
  density: text,
  views: text,
  facing: text,
  required: v.boolean(),
  height: text,
});

const Model = v.object({ name: text, price: text, fov: text, vfov: text, pixels: text, range: text });

const Camera = v.object({ name: text, model: text, at: Position, heading: v.pipe(v.number(), v.finite()) });

export const ProjectSchema = v.object({
  source: Source,
  touchUps: v.array(TouchUp),
  zones: v.array(Zone),
  models: v.pipe(v.array(Model), v.minLength(1)),
  density: text,
  mountHeight: text,
  goal: v.picklist(["coverage", "money"]),
  coverage: v.number(),
  money: text,
  seconds: v.pipe(v.number(), v.integer(), v.minValue(1)),
  cameras: v.array(Camera),
});

export type Source = v.InferOutput<typeof Source>;
export type TouchUp = v.InferOutput<typeof TouchUp>;
export type Zone = v.InferOutput<typeof Zone>;
export type Model = v.InferOutput<typeof Model>;
export type Camera = v.InferOutput<typeof Camera>;
export type Project = v.InferOutput<typeof ProjectSchema>;

export function newZone(name: string, kind: Zone["kind"], corners: Zone["corners"]): Zone {
  return { name, kind, corners, density: "", views: "", facing: "", required: false, height: "" };
}

/** `stem` with the lowest number that none of `others` has. */
export function freshName(stem: string, others: { name: string }[]): string {
  const taken = new Set(others.map((other) => other.name.toLowerCase()));
  let number = 1;
  while (taken.has(`${stem}${number}`.toLowerCase())) number++;
  return `${stem}${number}`;
}
