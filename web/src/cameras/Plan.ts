import type { SurveyJson } from "../solver/json";
import type { Answer } from "../solver/Solver";
import type { Sketch } from "../solver/sketch";
import type { Point } from "../ui/Surface";
import type { Shape, Source, TouchUp } from "./project";
import type { Drawing } from "./reading";

/** Cells side by side: the place of the first in reading order, and how many they are. */
export type Runs = [number, number][];

export interface Reading {
  /** For later questions, which then need no drawing. */
  plan: string;
  /** The cells that lie on the drawing's page. Out of doors, the plan goes past that. */
  page: { top: number; left: number; rows: number; cols: number };
  rooms: Runs[];
}

/** A drawing as it was read. Its points are in cells, and a project's positions are shares of the page. */
export class Plan {
  readonly source: Source;
  readonly touchUps: TouchUp[];
  readonly rows: number;
  readonly cols: number;
  readonly reading: Reading;
  readonly json: SurveyJson;
  /** Why it may be misread, and what else was noticed. */
  readonly warnings: string[];
  readonly notes: string[];
  private readonly symbols: string;

  constructor(
    drawing: Drawing,
    answer: Answer<SurveyJson> & { reading: Reading },
    readonly sketch: Sketch,
    /** The metres in a cell. */
    readonly scale: number,
    readonly isScaleGuessed: boolean,
  ) {
    this.source = drawing.source;
    this.touchUps = drawing.touchUps;
    this.rows = sketch.rows;
    this.cols = sketch.cols;
    this.reading = answer.reading;
    this.json = answer.json;
    this.warnings = answer.warnings;
    this.notes = answer.notes;
    this.symbols = (answer.plan ?? "").split("\n").slice(1).join("");
  }

  pointOf([x, y]: Point): Point {
    const { top, left, rows, cols } = this.reading.page;
    return [left + x * cols, top + y * rows];
  }

  positionOf([x, y]: Point): Point {
    const { top, left, rows, cols } = this.reading.page;
    return [(clamped(x, this.cols) - left) / cols, (clamped(y, this.rows) - top) / rows];
  }

  private placeAt([x, y]: Point): number {
    return clamped(Math.floor(y), this.rows - 1) * this.cols + clamped(Math.floor(x), this.cols - 1);
  }

  /** Doors are left out. */
  isFloor(point: Point): boolean {
    return this.symbols[this.placeAt(point)] === ".";
  }

  /** The number of the room that holds a point, or -1. */
  roomAt(point: Point): number {
    const place = this.placeAt(point);
    return this.reading.rooms.findIndex((runs) =>
      runs.some(([first, count]) => place >= first && place < first + count),
    );
  }

  /** The corners of a rectangle, clockwise from its top left, or those of a polygon. A room has none. */
  cornersOf({ corners, points }: Shape): Point[] {
    if (points) return points.map((point) => this.pointOf(point));
    if (!corners) return [];
    const [[x1, y1], [x2, y2]] = [this.pointOf(corners[0]), this.pointOf(corners[1])];
    const [left, top, right, bottom] = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    return [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
  }

  /** As an SVG path. */
  shapeOf(zone: Shape): string {
    if (zone.room) return this.pathOf(this.reading.rooms[this.roomAt(this.pointOf(zone.room))] ?? []);
    return `M${this.cornersOf(zone).join("L")}Z`;
  }

  pathOf(runs: Runs): string {
    const strip = ([first, count]: [number, number]) =>
      `M${first % this.cols} ${Math.floor(first / this.cols)}h${count}v1h${-count}Z`;
    return runs.map(strip).join("");
  }
}

export function clamped(number: number, most: number): number {
  return Math.min(Math.max(number, 0), most);
}
