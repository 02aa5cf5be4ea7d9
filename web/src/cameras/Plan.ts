import { chunks } from "../board/grid";
import type { Point } from "../ui/Surface";
import type { TouchUp, Zone } from "./project";
import type { Reading } from "./reading";

const FLOOR = ".".charCodeAt(0);
const WALL = "#".charCodeAt(0);

/** The steps to the cells around one, the nearest first. */
const STEPS = [0, -1, 1, -2, 2, -3, 3];
const NEARBY = STEPS.flatMap((down) => STEPS.map((across): Point => [down, across])).toSorted(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/** A reading with its touch-ups. Its points are in cells, and a project's positions are shares of the page. */
export class Plan {
  readonly rows: number;
  readonly cols: number;
  readonly cells: string;
  /** The keys that give it to the solver with no drawing to read again. */
  readonly keys: object;

  constructor(
    readonly reading: Reading,
    touchUps: TouchUp[],
  ) {
    this.rows = reading.sketch.rows;
    this.cols = reading.sketch.cols;
    const cells = new TextEncoder().encode(reading.cells);
    for (const touchUp of touchUps) this.paint(cells, touchUp);
    this.cells = new TextDecoder().decode(cells);
    this.keys = { map: { name: "the plan", text: [reading.header, ...chunks(this.cells, this.cols)].join("\n") } };
  }

  /** The keys for an answer whose picture lies over the drawing. */
  get keysWithBackdrop(): object {
    const { backdrop } = this.reading.sketch;
    return { ...this.keys, backdrop: backdrop && { name: "the drawing", base64: backdrop } };
  }

  pointOf([x, y]: Point): Point {
    return [x * this.cols, y * this.rows];
  }

  positionOf([x, y]: Point): Point {
    return [clamped(x / this.cols, 1), clamped(y / this.rows, 1)];
  }

  /** The row and the column. */
  cellAt(position: Point): [number, number] {
    const [x, y] = this.pointOf(position);
    return [clamped(Math.floor(y), this.rows - 1), clamped(Math.floor(x), this.cols - 1)];
  }

  middleOf(row: number, col: number): Point {
    return this.positionOf([col + 0.5, row + 0.5]);
  }

  isFloor(position: Point): boolean {
    const [row, col] = this.cellAt(position);
    return this.cells[row * this.cols + col] !== "#";
  }

  /** The floor cell that a camera stands on. A new scale or a touch-up may have moved a wall onto it. */
  floorNear(position: Point): [number, number] {
    const [row, col] = this.cellAt(position);
    const isFloor = ([down, across]: Point) =>
      this.cells[(row + down) * this.cols + col + across] === "." && col + across >= 0 && col + across < this.cols;
    const [down, across] = NEARBY.find(isFloor) ?? [0, 0];
    return [row + down, col + across];
  }

  /** The lines between cells that are nearest to a zone's sides, at least one cell apart. */
  boxOf({ corners }: Zone): { left: number; top: number; right: number; bottom: number } {
    const [[x1, y1], [x2, y2]] = [this.pointOf(corners[0]), this.pointOf(corners[1])];
    const left = clamped(Math.round(Math.min(x1, x2)), this.cols - 1);
    const top = clamped(Math.round(Math.min(y1, y2)), this.rows - 1);
    return {
      left,
      top,
      right: Math.max(Math.round(Math.max(x1, x2)), left + 1),
      bottom: Math.max(Math.round(Math.max(y1, y2)), top + 1),
    };
  }

  private paint(cells: Uint8Array, { isWall, radius, points }: TouchUp): void {
    // A narrower stroke could slip between the cells' centres, and let sight through.
    const reach = Math.max(radius * this.cols, 0.75);
    for (const [number, position] of points.entries()) {
      const to = this.pointOf(position);
      const from = this.pointOf(points[number - 1] ?? position);
      const [top, left] = this.cellAt(
        this.positionOf([Math.min(from[0], to[0]) - reach, Math.min(from[1], to[1]) - reach]),
      );
      const [bottom, right] = this.cellAt(
        this.positionOf([Math.max(from[0], to[0]) + reach, Math.max(from[1], to[1]) + reach]),
      );
      for (let row = top; row <= bottom; row++) {
        for (let col = left; col <= right; col++) {
          if (distance([col + 0.5, row + 0.5], from, to) <= reach) cells[row * this.cols + col] = isWall ? WALL : FLOOR;
        }
      }
    }
  }
}

export function clamped(number: number, most: number): number {
  return Math.min(Math.max(number, 0), most);
}

/** From a point to a segment. */
function distance([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): number {
  const [across, down] = [x2 - x1, y2 - y1];
  const along = clamped(((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1), 1);
  return Math.hypot(x - x1 - along * across, y - y1 - along * down);
}
