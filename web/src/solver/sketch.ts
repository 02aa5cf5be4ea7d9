// A picture as data: `gridcover::ask::Picture::to_json`. The solver chooses every colour of an answer.

/** A row and a column, and in a solid's JSON a layer. */
export type Cell = [number, number, number?];

export interface Style {
  label: string;
  colour: string;
  ink: string;
  token: "disc" | "badge" | "cross" | null;
  ground: string;
}

export interface Sketch {
  title: string;
  rows: number;
  cols: number;
  styles: Style[];
  cells: Uint8Array;
  arrows: { from: Cell; to: Cell; colour: string }[];
  names: { cells: Cell[]; text: string }[];
  backdrop: string | null;
}

export function readSketch(json: string): Sketch {
  const keys = JSON.parse(json) as Omit<Sketch, "cells"> & { cells: string };
  return { ...keys, cells: bytesOf(keys.cells) };
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

export function styleAt(sketch: Sketch, place: number): Style | undefined {
  return sketch.styles[sketch.cells[place] ?? -1];
}

/** The styles that have a label, and that some cell has. */
export function legendOf(sketch: Sketch): Style[] {
  const isUsed = new Uint8Array(sketch.styles.length);
  for (const style of sketch.cells) isUsed[style] = 1;
  return sketch.styles.filter((style, number) => isUsed[number] && style.label);
}
