// What a press on the plan does, in each step.

import { signal } from "@preact/signals";
import type { Drag, Point } from "../ui/Surface";
import { type Plan, clamped } from "./Plan";
import { type Camera, type TouchUp, type Zone, freshName, newZone } from "./project";
import { changeItem, project, selected, step } from "./store";

/** In pixels: how near a press must be to take hold of something, and how far a camera's handle is from it. */
const GRIP = 18;
export const HANDLE = 42;

export const planTool = signal<"scale" | "wall" | "floor">("wall");
export const brushCentimetres = signal(20);
export const zoneKind = signal<Zone["kind"]>("watch");
export const isAddingCamera = signal(false);

/** What is being drawn, and is not yet part of the project. */
export const draftTouchUp = signal<TouchUp | null>(null);
export const ruler = signal<{ ends: [Point, Point]; isDrawn: boolean } | null>(null);

export function press(plan: Plan, point: Point, pixel: number): Drag | undefined {
  if (project.isLocked()) return undefined;
  switch (step.value) {
    case "plan":
      return planTool.value === "scale" ? measure(plan, point, pixel) : touchUp(plan, point);
    case "zones":
      return holdZone(plan, point, pixel) ?? drawZone(plan, point, pixel);
    case "cameras":
      return isAddingCamera.value ? addCamera(plan, point, pixel) : holdCamera(plan, point, pixel);
    default:
      return undefined;
  }
}

function apart([x1, y1]: Point, [x2, y2]: Point): number {
  return Math.hypot(x2 - x1, y2 - y1);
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

function touchUp(plan: Plan, start: Point): Drag {
  const radius = clamped(brushCentimetres.value / 200 / plan.reading.scale / plan.cols, 1);
  let draft: TouchUp = { isWall: planTool.value === "wall", radius, points: [plan.positionOf(start)] };
  draftTouchUp.value = draft;
  return {
    move(point) {
      draft = { ...draft, points: [...draft.points, plan.positionOf(point)] };
      draftTouchUp.value = draft;
    },
    end() {
      draftTouchUp.value = null;
      project.change({ touchUps: [...project.work.value.touchUps, draft] });
    },
    cancel: () => (draftTouchUp.value = null),
  };
}

/** Clockwise from the top left. */
export function cornersOf(plan: Plan, zone: Zone): Point[] {
  const { left, top, right, bottom } = plan.boxOf(zone);
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

function contains(plan: Plan, zone: Zone, [x, y]: Point, slack = 0): boolean {
  const { left, top, right, bottom } = plan.boxOf(zone);
  return x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack;
}

/** The selected zone is resized by its corners, and moved by the rest. */
function holdZone(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const place = selected.value ?? -1;
  const zone = project.work.value.zones[place];
  if (!zone) return undefined;
  const corners = cornersOf(plan, zone);
  const [nearest = start] = corners.toSorted((a, b) => apart(a, start) - apart(b, start));
  const opposite = corners.at(corners.indexOf(nearest) - 2) ?? start;
  // A small zone keeps a middle to be moved by.
  const grip = contains(plan, zone, start) ? Math.min(GRIP * pixel, apart(nearest, opposite) / 4) : GRIP * pixel;
  if (apart(nearest, start) <= grip) {
    const resize: Drag = {
      cancel: () => project.cancel(resize),
      move: (point) =>
        changeItem("zones", place, { corners: [plan.positionOf(opposite), plan.positionOf(point)] }, resize),
    };
    return resize;
  }
  if (!contains(plan, zone, start)) return undefined;
  const { left, top, right, bottom } = plan.boxOf(zone);
  const shift: Drag = {
    cancel: () => project.cancel(shift),
    move([x, y]) {
      const across = clamped(left + x - start[0], plan.cols - (right - left)) - left;
      const down = clamped(top + y - start[1], plan.rows - (bottom - top)) - top;
      const moved: Zone["corners"] = [
        plan.positionOf([left + across, top + down]),
        plan.positionOf([right + across, bottom + down]),
      ];
      changeItem("zones", place, { corners: moved }, shift);
    },
  };
  return shift;
}

/** A drag draws a zone, and a tap selects one. */
function drawZone(plan: Plan, start: Point, pixel: number): Drag {
  const { zones } = project.work.value;
  let isDrawing = false;
  const drag: Drag = {
    cancel: () => project.cancel(drag),
    move(point) {
      isDrawing ||= apart(start, point) > (GRIP * pixel) / 2;
      if (!isDrawing) return;
      const zone = newZone(freshName("Zone ", zones), zoneKind.value, [plan.positionOf(start), plan.positionOf(point)]);
      project.change({ zones: [...zones, zone] }, drag);
      selected.value = zones.length;
    },
    end() {
      if (isDrawing) return;
      const place = zones.findLastIndex((zone) => contains(plan, zone, start, 4 * pixel));
      selected.value = place < 0 ? null : place;
    },
  };
  return drag;
}

export function handleOf(plan: Plan, { at, heading }: Camera, pixel: number): Point {
  const [x, y] = plan.pointOf(at);
  const turn = (heading * Math.PI) / 180;
  return [x + HANDLE * pixel * Math.sin(turn), y - HANDLE * pixel * Math.cos(turn)];
}

function turning(plan: Plan, place: number, { at }: Camera, pixel: number, gesture = {}): Drag {
  const [x, y] = plan.pointOf(at);
  return {
    cancel: () => project.cancel(gesture),
    move(point) {
      if (apart(point, [x, y]) < (GRIP * pixel) / 2) return;
      const degrees = (Math.atan2(point[0] - x, y - point[1]) * 180) / Math.PI;
      changeItem("cameras", place, { heading: Math.round(degrees + 360) % 360 }, gesture);
    },
  };
}

function holdCamera(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const { cameras } = project.work.value;
  const chosen = cameras[selected.value ?? -1];
  if (chosen && apart(handleOf(plan, chosen, pixel), start) <= GRIP * pixel) {
    return turning(plan, cameras.indexOf(chosen), chosen, pixel);
  }
  const distance = (camera: Camera) => apart(plan.pointOf(camera.at), start);
  const [held] = cameras
    .filter((camera) => distance(camera) <= GRIP * pixel)
    .toSorted((a, b) => distance(a) - distance(b));
  selected.value = held ? cameras.indexOf(held) : null;
  if (!held) return undefined;
  const [x, y] = plan.pointOf(held.at);
  let isMoving = false;
  const drag: Drag = {
    cancel: () => project.cancel(drag),
    move(point) {
      // A tap trembles, and must not cost a placement its proof.
      isMoving ||= apart(start, point) > 3 * pixel;
      const at = plan.positionOf([x + point[0] - start[0], y + point[1] - start[1]]);
      if (isMoving && plan.isFloor(at)) changeItem("cameras", cameras.indexOf(held), { at }, drag);
    },
  };
  return drag;
}

/** The press sets it down, and the drag turns it. */
function addCamera(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const { cameras, models } = project.work.value;
  const at = plan.positionOf(start);
  if (!plan.isFloor(at)) return undefined;
  const camera = {
    name: freshName("C", cameras),
    model: cameras.at(-1)?.model ?? models[0]?.name ?? "",
    at,
    heading: 0,
  };
  const gesture = {};
  project.change({ cameras: [...cameras, camera] }, gesture);
  selected.value = cameras.length;
  isAddingCamera.value = false;
  return turning(plan, cameras.length, camera, pixel, gesture);
}
