// The tools that scale a drawing, crop it and touch it up.

import type { Drag, Point } from "../../ui/Surface";
import { changeSourceSettings } from "../opening";
import { type Plan, clamped } from "../Plan";
import type { TouchUp } from "../project";
import { project } from "../store";
import { GRIP, apart, brushCentimetres, draftCrop, draftTouchUp, planTool, ruler } from "./state";

export function pressOnPlan(plan: Plan, start: Point, pixel: number): Drag | undefined {
  switch (planTool.value) {
    case "scale":
      return measure(plan, start, pixel);
    case "crop":
      return crop(plan, start, pixel);
    case "add door":
      return addDoor(plan, start, pixel);
    case "swing door":
    case "remove door":
      return changeDoor(plan, start, pixel);
    default:
      return paint(plan, start);
  }
}

/** As the command's flags take them. */
export function inPercent(ends: [Point, Point]): string {
  return ends
    .flat()
    .map((share) => (100 * clamped(share, 1)).toFixed(2))
    .join(",");
}

function add(touchUp: TouchUp | null): void {
  draftTouchUp.value = null;
  if (touchUp) project.change({ touchUps: [...project.work.value.touchUps, touchUp] });
}

function measure(plan: Plan, start: Point, pixel: number): Drag {
  ruler.value = null;
  return {
    move(point) {
      const isLong = apart(start, point) > GRIP * pixel;
      ruler.value = isLong ? { ends: [plan.positionOf(start), plan.positionOf(point)], isDrawn: false } : null;
    },
    end: () => (ruler.value = ruler.value && { ...ruler.value, isDrawn: true }),
    cancel: () => (ruler.value = null),
  };
}

function crop(plan: Plan, start: Point, pixel: number): Drag {
  return {
    move(point) {
      const isABox = point.every((along, axis) => Math.abs(along - (start[axis] ?? 0)) > GRIP * pixel);
      draftCrop.value = isABox ? [plan.positionOf(start), plan.positionOf(point)] : null;
    },
    end() {
      // The parts are numbered anew within the box.
      if (draftCrop.value) void changeSourceSettings({ crop: inPercent(draftCrop.value), part: undefined });
      draftCrop.value = null;
    },
    cancel: () => (draftCrop.value = null),
  };
}

function paint(plan: Plan, start: Point): Drag {
  const radius = clamped(brushCentimetres.value / 200 / plan.scale / plan.reading.page.cols, 1);
  let draft: TouchUp = { isWall: planTool.value === "wall", radius, points: [plan.positionOf(start)] };
  draftTouchUp.value = draft;
  return {
    move(point) {
      draft = { ...draft, points: [...draft.points, plan.positionOf(point)] };
      draftTouchUp.value = draft;
    },
    end: () => add(draft),
    cancel: () => add(null),
  };
}

function addDoor(plan: Plan, start: Point, pixel: number): Drag {
  return {
    move(point) {
      const points = [plan.positionOf(start), plan.positionOf(point)];
      const isLong = apart(start, point) > (GRIP * pixel) / 3;
      draftTouchUp.value = isLong ? { isWall: false, radius: 0, points, door: "add" } : null;
    },
    end: () => add(draftTouchUp.value),
    cancel: () => add(null),
  };
}

function changeDoor(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const doors = (plan.json.doors ?? []).map(({ row, col, open }) => ({
    open,
    middle: [col + 0.5, row + 0.5] as Point,
  }));
  const [nearest] = doors.toSorted((a, b) => apart(a.middle, start) - apart(b.middle, start));
  if (!nearest || apart(nearest.middle, start) > Math.max(GRIP * pixel, 0.5 / plan.scale)) return undefined;
  const swung = nearest.open ? "shut" : "open";
  const door = planTool.value === "remove door" ? "remove" : swung;
  return { end: () => add({ isWall: false, radius: 0, points: [plan.positionOf(nearest.middle)], door }) };
}
