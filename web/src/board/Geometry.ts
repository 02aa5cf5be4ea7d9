import type { Cell } from "../solver/sketch";
import type { Point } from "../ui/Surface";
import { type Shape, areaOf, cellOf, hasTriangles, isSolid } from "./grid";

/** From one row of hexagons or triangles to the next. A cell is 1 wide. */
const ROW = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);
const MARGIN = 0.15;

/** The room beside a layer, and above it for its caption. */
const LAYER_GAP = 0.8;

// prettier-ignore
const CORNERS = {
  square: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
  hex: [[-0.5, -HEX_RADIUS / 2], [0, -HEX_RADIUS], [0.5, -HEX_RADIUS / 2], [0.5, HEX_RADIUS / 2], [0, HEX_RADIUS], [-0.5, HEX_RADIUS / 2]],
  up: [[0, -2 * ROW / 3], [0.5, ROW / 3], [-0.5, ROW / 3]],
  down: [[-0.5, -ROW / 3], [0.5, -ROW / 3], [0, 2 * ROW / 3]],
} satisfies Record<string, Point[]>;

/** Where each cell of a board lies on the screen. */
export class Geometry {
  readonly centres: Point[] = [];
  /** Each cell's outline, as an SVG path. */
  readonly paths: string[] = [];
  readonly size: Point = [0, 0];
  /** Each side, as an SVG path, with the one or two cells that have it. */
  private readonly sides = new Map<string, number[]>();
  /** The width and the height of one layer. */
  readonly layerSize: Point;
  private readonly layersAcross: number;

  constructor(readonly shape: Shape) {
    const { lattice, rows, cols, layers } = shape;
    this.layerSize = hasTriangles(lattice) ? [(cols + 1) / 2, rows * ROW] : [cols, rows];
    const [width, height] = this.layerSize;
    const wanted = Math.ceil(Math.sqrt((1.5 * layers * (height + 1)) / (width + 1)));
    this.layersAcross = Math.ceil(layers / Math.ceil(layers / wanted));
    for (let place = 0; place < areaOf(shape); place++) this.add(place);
  }

  /** The top left of a layer. */
  layerCorner(layer: number): Point {
    const [width, height] = this.layerSize;
    const top = Math.floor(layer / this.layersAcross) * (height + LAYER_GAP);
    const left = (layer % this.layersAcross) * (width + LAYER_GAP);
    return [left + MARGIN, top + (isSolid(this.shape.lattice) ? LAYER_GAP : MARGIN)];
  }

  /** Whether two cells are drawn the same way up, so that a shift takes one to the other. */
  areAlike([row, col]: Cell, [otherRow, otherCol]: Cell): boolean {
    return !hasTriangles(this.shape.lattice) || (row + col + otherRow + otherCol) % 2 === 0;
  }

  centre(place: number): Point {
    return this.centres[place] ?? [0, 0];
  }

  /** On every lattice, a point lies in the cell whose centre is nearest. */
  placeAt([x, y]: Point): number | undefined {
    let nearest;
    let least = 0.5;
    for (const [place, centre] of this.centres.entries()) {
      const squared = (centre[0] - x) ** 2 + (centre[1] - y) ** 2;
      if (squared < least) {
        least = squared;
        nearest = place;
      }
    }
    return nearest;
  }

  /** The sides between cells with different owners, as one path. What is off the board has none. */
  borders(ownerOf: (place: number) => number | undefined): string {
    let path = "";
    for (const [side, [first = 0, second]] of this.sides) {
      if (ownerOf(first) !== (second === undefined ? undefined : ownerOf(second))) path += side;
    }
    return path;
  }

  private add(place: number): void {
    const [[x, y], offsets] = this.locate(place);
    const corners = offsets.map(([across, down]): Point => [x + across, y + down]);
    const written = corners.map((corner) => corner.map((along) => along.toFixed(3)).join(" "));
    this.centres.push([x, y]);
    this.paths.push(`M${written.join("L")}Z`);
    for (const [number, [right, bottom]] of corners.entries()) {
      const side = `M${[written[number], written.at(number - 1)].toSorted().join("L")}`;
      this.sides.set(side, [...(this.sides.get(side) ?? []), place]);
      this.size[0] = Math.max(this.size[0], right + MARGIN);
      this.size[1] = Math.max(this.size[1], bottom + MARGIN);
    }
  }

  /** A cell's centre, and its corners from there. */
  private locate(place: number): [Point, Point[]] {
    const [row, col, layer] = cellOf(this.shape, place);
    const [left, top] = this.layerCorner(layer);
    switch (this.shape.lattice) {
      case "hex":
        return [[left + col + row / 2 + 0.5, top + row * ROW + HEX_RADIUS], CORNERS.hex];
      case "triangle":
      case "prism": {
        const isUp = (row + col) % 2 === 0;
        return [[left + col / 2 + 0.5, top + (row + (isUp ? 2 : 1) / 3) * ROW], isUp ? CORNERS.up : CORNERS.down];
      }
      default:
        return [[left + col + 0.5, top + row + 0.5], CORNERS.square];
    }
  }
}
