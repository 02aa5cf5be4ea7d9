// Has the solver read a drawing into floor and walls.

import type { SurveyJson } from "../solver/json";
import { type Solver, isRefusal } from "../solver/Solver";
import type { Sketch } from "../solver/sketch";
import type { Source } from "./project";

/** A drawing cannot be cleaned without a scale, so one that has none is first shown at this width. */
export const GUESSED_WIDTH = "20m";

export interface Reading {
  isScaleGuessed: boolean;
  /** The metres in a cell. */
  scale: number;
  /** The plan as it is saved: a header, and then its rows. */
  header: string;
  cells: string;
  sketch: Sketch;
  remarks: string[];
}

const readings = new WeakMap<Source, Reading>();

export function isVector({ format }: Source): boolean {
  return ["pdf", "svg", "dxf"].includes(format);
}

export async function read(solver: Solver, source: Source): Promise<Reading> {
  const reading =
    readings.get(source) ?? (await readAtOwnScale(solver, source)) ?? (await readAt(solver, source, GUESSED_WIDTH));
  if (!reading) throw new Error("a plan with a width has no scale");
  readings.set(source, reading);
  return reading;
}

async function readAtOwnScale(solver: Solver, source: Source): Promise<Reading | null> {
  try {
    return await readAt(solver, source, null);
  } catch (error) {
    // Any other fault of the drawing's comes up again at the guessed width.
    if (isRefusal(error) && !source.measure && !source.rosImage) return null;
    throw error;
  }
}

/** Null if the plan then has no scale. */
export async function readAt(solver: Solver, source: Source, width: string | null): Promise<Reading | null> {
  const keys = {
    map: source.map,
    ros_image: source.rosImage,
    clean: source.clean,
    measure: source.measure || null,
    width,
    min_wall: source.minWall || null,
    page: source.format === "pdf" ? source.page : null,
    layers: source.layers ? source.layers.split(",").map((layer) => layer.trim()) : null,
  };
  const module = source.clean || isVector(source) ? "drawings" : "core";
  const { json, plan, sketch, notes, warnings } = await solver.ask<SurveyJson>(
    { "cameras show": keys },
    ["plan", "sketch"],
    { module },
  );
  if (json.scale === undefined || !plan || !sketch) return null;
  const [header = "", ...rows] = plan.split("\n");
  const remarks = [...warnings, ...notes];
  return {
    isScaleGuessed: width !== null,
    scale: json.scale,
    header,
    cells: rows.join(""),
    sketch,
    remarks,
  };
}
