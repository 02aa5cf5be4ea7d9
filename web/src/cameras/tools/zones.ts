// The tools that draw zones, select them and reshape them.

import type { Drag, Point } from "../../ui/Surface";
import { type Plan, clamped } from "../Plan";
import { type Shape, type Zone, freshName, newZone } from "../project";
import { changeItem, project, selected } from "../store";
import { GRIP, apart, draftPolygon, zoneKind, zoneShape } from "./state";

export function pressOnZones(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const held = draftPolygon.value.length === 0 ? holdZone(plan, start, pixel) : undefined;
  if (held) return held;
  if (zoneShape.value === "polygon") return { end: () => addCorner(plan, start, pixel) };
  return zoneShape.value === "room" ? { end: () => takeRoom(plan, start) } : drawRectangle(plan, start, pixel);
}

const canvas = new OffscreenCanvas(1, 1).getContext("2d");

function contains(plan: Plan, zone: Zone, point: Point, slack = 0): boolean {
  if (!canvas) return false;
  const shape = new Path2D(plan.shapeOf(zone));
  canvas.lineWidth = 2 * slack;
  return canvas.isPointInPath(shape, ...point) || (slack > 0 && canvas.isPointInStroke(shape, ...point));
}

function addZone(shape: Shape, name?: string): void {
  const { zones } = project.work.value;
  const isFree = name !== undefined && zones.every((zone) => zone.name !== name);
  project.change({ zones: [...zones, newZone(isFree ? name : freshName("Zone ", zones), zoneKind.value, shape)] });
  selected.value = zones.length;
}

/** The selected zone is reshaped by its corners, and moved by the rest. */
function holdZone(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const place = selected.value ?? -1;
  const zone = project.work.value.zones[place];
  if (!zone || zone.room) return undefined;
  const corners = plan.cornersOf(zone);
  const [nearest = start] = corners.toSorted((a, b) => apart(a, start) - apart(b, start));
  const number = corners.indexOf(nearest);
  const opposite = corners.at(number - 2) ?? start;
  const isInside = contains(plan, zone, start);
  // A small zone keeps a middle to be moved by.
  const grip = isInside ? Math.min(GRIP * pixel, apart(nearest, opposite) / 4) : GRIP * pixel;
  const isAtACorner = apart(nearest, start) <= grip;
  if (!isAtACorner && !isInside) return undefined;

  const reshaped = (point: Point): Point[] => (zone.points ? corners.with(number, point) : [opposite, point]);
  const shifted = (point: Point): Point[] => {
    const [across = 0, down = 0] = [plan.cols, plan.rows].map((length, axis) => {
      const all = corners.map((corner) => corner[axis] ?? 0);
      const least = Math.min(...all);
      return clamped(least + (point[axis] ?? 0) - (start[axis] ?? 0), length - Math.max(...all) + least) - least;
    });
    return (zone.points ? corners : [nearest, opposite]).map(([x, y]) => [x + across, y + down]);
  };
  let isMoving = false;
  const drag: Drag = {
    cancel: () => project.cancel(drag),
    move(point) {
      isMoving ||= apart(start, point) > 3 * pixel;
      if (!isMoving) return;
      const points = (isAtACorner ? reshaped(point) : shifted(point)).map((own) => plan.positionOf(own));
      changeItem("zones", place, zone.points ? { points } : { corners: points as [Point, Point] }, drag);
    },
  };
  return drag;
}

/** A drag draws a zone, and a tap selects one. */
function drawRectangle(plan: Plan, start: Point, pixel: number): Drag {
  const { zones } = project.work.value;
  let isDrawing = false;
  const drag: Drag = {
    cancel: () => project.cancel(drag),
    move(point) {
      isDrawing ||= apart(start, point) > (GRIP * pixel) / 2;
      if (!isDrawing) return;
      const corners: [Point, Point] = [plan.positionOf(start), plan.positionOf(point)];
      project.change({ zones: [...zones, newZone(freshName("Zone ", zones), zoneKind.value, { corners })] }, drag);
      selected.value = zones.length;
    },
    end() {
      if (isDrawing) return;
      const isHit = (zone: Zone) => contains(plan, zone, start, 4 * pixel);
      // A room holds the other zones, which would be out of reach under it.
      const within = zones.findLastIndex((zone) => !zone.room && isHit(zone));
      const place = within < 0 ? zones.findLastIndex(isHit) : within;
      selected.value = place < 0 ? null : place;
    },
  };
  return drag;
}

/** A press on its first corner, or again on its last, finishes the polygon. */
function addCorner(plan: Plan, point: Point, pixel: number): void {
  const corners = draftPolygon.value;
  const isAt = (corner?: Point) => corner !== undefined && apart(plan.pointOf(corner), point) <= (GRIP * pixel) / 2;
  selected.value = null;
  if (isAt(corners[0]) || isAt(corners.at(-1))) finishPolygon();
  else draftPolygon.value = [...corners, plan.positionOf(point)];
}

export function finishPolygon(): void {
  const points = draftPolygon.value;
  if (points.length < 3) return;
  draftPolygon.value = [];
  addZone({ points });
}

/** A room that is a zone already is selected. */
function takeRoom(plan: Plan, point: Point): void {
  const room = plan.roomAt(point);
  const known = project.work.value.zones.findIndex(
    (zone) => zone.room && plan.roomAt(plan.pointOf(zone.room)) === room,
  );
  if (room >= 0 && known < 0) addZone({ room: plan.positionOf(point) }, plan.json.rooms?.[room]?.name);
  else selected.value = known < 0 ? null : known;
}
