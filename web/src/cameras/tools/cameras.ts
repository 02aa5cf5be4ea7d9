// The tools that add, move and turn cameras, and place the recorder.

import type { Drag, Point } from "../../ui/Surface";
import type { Plan } from "../Plan";
import { type Camera, freshName } from "../project";
import { changeItem, project, selected } from "../store";
import { GRIP, HANDLE, adding, apart } from "./state";

export function pressOnCameras(plan: Plan, start: Point, pixel: number): Drag | undefined {
  if (adding.value === "camera") return addCamera(plan, start, pixel);
  if (adding.value === "recorder") return addRecorder(plan, start);
  return holdCamera(plan, start, pixel) ?? holdRecorder(plan, start, pixel);
}

function handleOf(plan: Plan, { at, heading }: Camera, pixel: number): Point {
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

/** Moves what stands at `from` along with the pointer, over floor alone. */
function moving(plan: Plan, from: Point, start: Point, pixel: number, put: (at: Point, drag: Drag) => void): Drag {
  const [x, y] = plan.pointOf(from);
  let isMoving = false;
  const drag: Drag = {
    cancel: () => project.cancel(drag),
    move(point) {
      // A tap trembles, and must not cost a placement its proof.
      isMoving ||= apart(start, point) > 3 * pixel;
      const to: Point = [x + point[0] - start[0], y + point[1] - start[1]];
      if (isMoving && plan.isFloor(to)) put(plan.positionOf(to), drag);
    },
  };
  return drag;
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
  return moving(plan, held.at, start, pixel, (at, drag) => changeItem("cameras", cameras.indexOf(held), { at }, drag));
}

function holdRecorder(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const { recorder } = project.work.value;
  if (!recorder || apart(plan.pointOf(recorder), start) > GRIP * pixel) return undefined;
  return moving(plan, recorder, start, pixel, (at, drag) => project.change({ recorder: at }, drag));
}

/** Out of doors, the building is not floor, so the solver alone says where a recorder may be. */
function addRecorder(plan: Plan, point: Point): Drag {
  return {
    end() {
      project.change({ recorder: plan.positionOf(point) });
      adding.value = null;
    },
  };
}

/** The press sets it down, and the drag turns it. */
function addCamera(plan: Plan, start: Point, pixel: number): Drag | undefined {
  const { cameras, models } = project.work.value;
  if (!plan.isFloor(start)) return undefined;
  const model = cameras.at(-1)?.model ?? models[0]?.name ?? "";
  const camera = { name: freshName("C", cameras), model, at: plan.positionOf(start), heading: 0 };
  const gesture = {};
  project.change({ cameras: [...cameras, camera] }, gesture);
  selected.value = cameras.length;
  adding.value = null;
  return turning(plan, cameras.length, camera, pixel, gesture);
}
