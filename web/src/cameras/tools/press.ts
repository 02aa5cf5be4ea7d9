import type { Drag, Point } from "../../ui/Surface";
import type { Plan } from "../Plan";
import { project, step } from "../store";
import { pressOnCameras } from "./cameras";
import { pressOnPlan } from "./plan";
import { pressOnZones } from "./zones";

const TOOLS = { plan: pressOnPlan, zones: pressOnZones, cameras: pressOnCameras, models: () => undefined };

/** What a press on the plan does, in the step that is open. */
export function press(plan: Plan, point: Point, pixel: number): Drag | undefined {
  return project.isLocked() ? undefined : TOOLS[step.value](plan, point, pixel);
}
