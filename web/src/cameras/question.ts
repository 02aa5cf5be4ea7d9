// A project as the keys and the CSV files of a question.

import type { Failure, NamedFile } from "../solver/protocol";
import type { Plan } from "./Plan";
import type { Camera, Project, Zone } from "./project";

export type Needs = Pick<Project, "zones" | "models" | "density" | "mountHeight">;

function table(name: string, rows: Record<string, string | number>[]): NamedFile | null {
  if (!rows[0]) return null;
  const quoted = (field: string | number) => `"${String(field).replaceAll('"', '""')}"`;
  const lines = rows.map((row) => Object.values(row).map(quoted).join(","));
  return { name, text: [Object.keys(rows[0]).join(","), ...lines].join("\n") };
}

function zoneRow(zone: Zone, plan: Plan) {
  const { left, top, right, bottom } = plan.boxOf(zone);
  const forWatch = (field: string) => (zone.kind === "watch" ? field : "");
  return {
    name: zone.name,
    kind: zone.kind,
    row1: top,
    col1: left,
    row2: bottom - 1,
    col2: right - 1,
    density: forWatch(zone.density),
    views: forWatch(zone.views),
    facing: forWatch(zone.facing),
    required: forWatch(zone.required ? "yes" : ""),
    height: zone.kind === "obstacle" ? zone.height : "",
  };
}

export function needsKeys({ zones, models, density, mountHeight }: Needs, plan: Plan) {
  return {
    zones: table(
      "zones",
      zones.map((zone) => zoneRow(zone, plan)),
    ),
    models: table(
      "models",
      models.map(({ name, price, fov, vfov, pixels, range }) => ({ name, price, fov, vfov, pixels, range })),
    ),
    density: density || null,
    mount_height: mountHeight || null,
  };
}

export function camerasKey(cameras: Camera[], plan: Plan) {
  const rowOf = ({ name, model, at, heading }: Camera) => {
    const [row, col] = plan.floorNear(at);
    return { name, model, row, col, heading };
  };
  return { cameras: table("cameras", cameras.map(rowOf)) };
}

export function goalKey({ goal, coverage, money }: Project) {
  return goal === "coverage" ? { coverage } : { money };
}

/** The user never sees those files, so a line of one is called by the name that is on it. */
export function wordFailure(failure: Failure, { zones, models, cameras }: Project): Failure {
  const { kind, input, help } = failure;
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
