// A grid of symbols. A solid's layers follow each other, as the solver's sketches have them.

import * as v from "valibot";
import type { Cell } from "../solver/sketch";

export const LATTICES = ["square", "hex", "triangle", "cube", "prism", "sphere"] as const;
export type Lattice = (typeof LATTICES)[number];

export function isSolid(lattice: Lattice): boolean {
  return ["cube", "prism", "sphere"].includes(lattice);
}

export function hasTriangles(lattice: Lattice): boolean {
  return lattice === "triangle" || lattice === "prism";
}

export interface Shape {
  lattice: Lattice;
  rows: number;
  cols: number;
  layers: number;
}

export interface Grid extends Shape {
  /** A character for each cell. */
  cells: string;
}

export const MOST_SIDE = 200;
export const MOST_LAYERS = 60;
export const MOST_CELLS = MOST_SIDE * MOST_SIDE;

const upTo = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));

export function gridSchema(symbols: RegExp, lattices: readonly Lattice[]): v.GenericSchema<Grid> {
  return v.pipe(
    v.object({
      lattice: v.picklist(lattices),
      rows: upTo(MOST_SIDE),
      cols: upTo(MOST_SIDE),
      layers: upTo(MOST_LAYERS),
      cells: v.pipe(v.string(), v.maxLength(MOST_CELLS), v.regex(symbols)),
    }),
    v.check((grid) => grid.cells.length === areaOf(grid) && (grid.layers === 1 || isSolid(grid.lattice))),
  );
}

export function areaOf({ rows, cols, layers }: Shape): number {
  return rows * cols * layers;
}

export function gridOf(rows: string[], lattice: Lattice = "square"): Grid {
  return { lattice, rows: rows.length, cols: rows[0]?.length ?? 0, layers: 1, cells: rows.join("") };
}

export function filled(shape: Shape, symbol: string): Grid {
  return { ...shape, cells: symbol.repeat(areaOf(shape)) };
}

export function placeOf({ rows, cols }: Shape, [row, col, layer = 0]: Cell): number {
  return (layer * rows + row) * cols + col;
}

export function cellOf({ rows, cols }: Shape, place: number): [number, number, number] {
  return [Math.floor(place / cols) % rows, place % cols, Math.floor(place / cols / rows)];
}

export function holds(shape: Shape, [row, col, layer = 0]: Cell): boolean {
  return row >= 0 && row < shape.rows && col >= 0 && col < shape.cols && layer >= 0 && layer < shape.layers;
}

export function painted(grid: Grid, places: Iterable<number>, symbol: string): Grid {
  const cells = grid.cells.split("");
  for (const place of places) cells[place] = symbol;
  return { ...grid, cells: cells.join("") };
}

/** New cells get `symbol`. */
export function resized(grid: Grid, shape: Shape, symbol: string): Grid {
  return { ...shape, cells: relaid(grid.cells, grid, shape, symbol).join("") };
}

/** An item for each cell of `from`, as one for each cell of `to`. New cells get `blank`. */
export function relaid<Item>(items: ArrayLike<Item>, from: Shape, to: Shape, blank: Item): Item[] {
  const moved = [];
  for (let place = 0; place < areaOf(to); place++) {
    const cell = cellOf(to, place);
    moved.push(holds(from, cell) ? (items[placeOf(from, cell)] ?? blank) : blank);
  }
  return moved;
}

export function chunks<Items extends { length: number; slice(start: number, end: number): Items }>(
  items: Items,
  length: number,
): Items[] {
  return Array.from({ length: items.length / length }, (_, chunk) => items.slice(chunk * length, (chunk + 1) * length));
}

/** With `/` between rows and `|` between layers, which is how both boards and pieces can be written. */
export function oneLine(grid: Grid): string {
  const layers = chunks(grid.cells, grid.rows * grid.cols);
  return layers.map((layer) => chunks(layer, grid.cols).join("/")).join("|");
}
