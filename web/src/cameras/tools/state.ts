// The tool that is chosen in each step, and what is being drawn with it.

import { signal } from "@preact/signals";
import type { Point } from "../../ui/Surface";
import type { TouchUp, Zone } from "../project";

/** In pixels: how near a press must be to take hold of something, and how far a camera's handle is from it. */
export const GRIP = 18;
export const HANDLE = 42;

export type PlanTool = "scale" | "crop" | "wall" | "floor" | "add door" | "swing door" | "remove door";

export const planTool = signal<PlanTool>("wall");
export const brushCentimetres = signal(20);
export const zoneKind = signal<Zone["kind"]>("watch");
export const zoneShape = signal<"rectangle" | "polygon" | "room">("rectangle");
export const adding = signal<"camera" | "recorder" | null>(null);

/** What is being drawn, and is not yet part of the project. */
export const draftTouchUp = signal<TouchUp | null>(null);
export const draftPolygon = signal<Point[]>([]);
export const draftCrop = signal<[Point, Point] | null>(null);
export const ruler = signal<{ ends: [Point, Point]; isDrawn: boolean } | null>(null);

export function apart([x1, y1]: Point, [x2, y2]: Point): number {
  return Math.hypot(x2 - x1, y2 - y1);
}
