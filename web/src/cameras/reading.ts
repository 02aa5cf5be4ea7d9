// Has the solver read a drawing, with its touch-ups, into floor, walls, doors and rooms.

import type { SurveyJson } from "../solver/json";
import { type Solver, isRefusal } from "../solver/Solver";
import { SHOP } from "./example";
import { Plan, type Reading } from "./Plan";
import type { Project, Source } from "./project";

/** A drawing cannot be cleaned without a scale, so one that has none is first shown at this width. */
export const GUESSED_WIDTH = "20m";

export type Drawing = Pick<Project, "source" | "touchUps">;

/** The latest plans of each source, so that an undo reads nothing again. */
const plans = new WeakMap<Source, Plan[]>();
const MOST_PLANS = 6;

export function isVector({ format }: Source): boolean {
  return ["pdf", "svg", "dxf"].includes(format);
}

export function isCleaned(source: Source): boolean {
  return source.clean || isVector(source);
}

export async function read(solver: Solver, drawing: Drawing): Promise<Plan> {
  const { source, touchUps } = drawing;
  const known = plans.get(source) ?? [];
  const isSame = (plan: Plan) =>
    plan.touchUps.length === touchUps.length && plan.touchUps.every((own, place) => own === touchUps[place]);
  const plan = known.find(isSame) ?? (await readAtOwnScale(solver, drawing)) ?? (await readAt(solver, drawing, true));
  if (!plan) throw new Error("a plan with a width has no scale");
  plans.set(source, [plan, ...known.filter((other) => other !== plan)].slice(0, MOST_PLANS));
  return plan;
}

async function readAtOwnScale(solver: Solver, drawing: Drawing): Promise<Plan | null> {
  try {
    return await readAt(solver, drawing, false);
  } catch (error) {
    // Any other fault of the drawing's comes up again at the guessed width.
    const { measure, rosImage, settings = {} } = drawing.source;
    const hasAScale = measure || rosImage || ["scale", "width", "paper_scale", "unit"].some((key) => key in settings);
    if (isRefusal(error) && !hasAScale) return null;
    throw error;
  }
}

/** Null if the plan then has no scale. */
export async function readAt(solver: Solver, drawing: Drawing, isScaleGuessed: boolean): Promise<Plan | null> {
  const { source, touchUps } = drawing;
  const settings = isScaleGuessed ? { ...source.settings, width: GUESSED_WIDTH } : source.settings;
  const bare = { ...SHOP, zones: [], models: [], density: "", mountHeight: "" };
  const work = { ...bare, source: { ...source, settings }, touchUps };
  const answer = await solver.askOfProject<SurveyJson, { reading: Reading }>(
    { read: { work } },
    isCleaned(source) ? "drawings" : "cameras",
  );
  const { json, sketch } = answer;
  return json.scale === undefined || !sketch ? null : new Plan(drawing, answer, sketch, json.scale, isScaleGuessed);
}
