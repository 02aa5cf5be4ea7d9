// The piece that a player has taken up, and where it would come down.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Geometry } from "../board/Geometry";
import { type Grid, cellOf, holds, placeOf } from "../board/grid";
import type { Cell } from "../solver/sketch";
import { lay } from "./actions";
import { puzzle, step, stock } from "./store";

/** The number of a kind of the stock, and the one of its cells that it is held by, if not by its middle. */
export const hand = signal<{ kind: number; grip?: number } | null>(null);

/** The pose that each kind has been turned to. It stays so in the tray. */
export const poses = signal<Record<number, number>>({});

/** The place that the hand is over. */
export const target = signal<number | undefined>(undefined);

/** The board as it is drawn, for a drag that begins outside it. */
export const drawn: { geometry?: Geometry; layer?: SVGGElement | null } = {};

export function cellsOf(kind: number): Cell[] {
  return stock.latest.value?.value.poses[kind]?.[poses.value[kind] ?? 0]?.cells ?? [];
}

function shifted(cells: Cell[], from: Cell, to: Cell): Cell[] {
  const [down, across, up] = [to[0] - from[0], to[1] - from[1], (to[2] ?? 0) - (from[2] ?? 0)];
  return cells.map(([row, col, layer = 0]) => [row + down, col + across, layer + up]);
}

/** Those nearest to the middle come first. */
function middleFirst(cells: Cell[]): Cell[] {
  const spread = ([row, col, layer = 0]: Cell) =>
    cells.reduce((sum, other) => sum + Math.hypot(other[0] - row, other[1] - col, (other[2] ?? 0) - layer), 0);
  return cells.toSorted((a, b) => spread(a) - spread(b));
}

/** The places that the piece would cover, and whether all of it lies on cells that are bare. */
export const ghost = computed(() => {
  const { grid, laid } = puzzle.work.value;
  if (!hand.value || target.value === undefined) return null;
  const over = cellOf(grid, target.value);
  const cells = cellsOf(hand.value.kind);
  const grips = [cells[hand.value.grip ?? -1], ...middleFirst(cells)];
  const grip = grips.find((cell) => cell && drawn.geometry?.areAlike(cell, over));
  if (!grip) return null;
  const places = shifted(cells, grip, over)
    .filter((cell) => holds(grid, cell))
    .map((cell) => placeOf(grid, cell));
  const taken = new Set(laid.flat());
  const fits =
    places.length === cells.length && places.every((place) => grid.cells[place] !== "#" && !taken.has(place));
  return { places, fits };
});

export function move(way: "turned" | "flipped"): void {
  if (!hand.value) return;
  const { kind } = hand.value;
  const pose = stock.latest.value?.value.poses[kind]?.[poses.value[kind] ?? 0];
  batch(() => {
    poses.value = { ...poses.value, [kind]: pose?.[way] ?? 0 };
    hand.value = { kind };
  });
}

/** Takes up the piece that lay on `places`, by the place `held`, just as it lay. */
export function takeUp(grid: Grid, places: number[], held: number): void {
  const cells = places.toSorted((a, b) => a - b).map((place) => cellOf(grid, place));
  const [first = [0, 0]] = cells;
  for (const [kind, own] of (stock.latest.value?.value.poses ?? []).entries()) {
    const pose = own.findIndex((other) => `${shifted(other.cells, other.cells[0] ?? first, first)}` === `${cells}`);
    if (pose < 0) continue;
    poses.value = { ...poses.value, [kind]: pose };
    hand.value = { kind, grip: cells.findIndex((cell) => placeOf(grid, cell) === held) };
  }
}

/** A piece that does not fit stays in the hand. */
export function putDown(gesture?: object): void {
  const landing = ghost.value;
  target.value = undefined;
  if (!landing?.fits) return;
  hand.value = null;
  void lay(landing.places, gesture);
}

export function hoverAt({ clientX, clientY }: PointerEvent): void {
  const { geometry, layer } = drawn;
  const isOverTheBoard = layer?.ownerSVGElement?.contains(document.elementFromPoint(clientX, clientY));
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(layer?.getScreenCTM()?.inverse());
  target.value = isOverTheBoard ? geometry?.placeAt([x, y]) : undefined;
}

// The numbers are those of one stock.
effect(() => {
  void stock.latest.value;
  void step.value;
  untracked(() => {
    hand.value = null;
    poses.value = {};
  });
});
