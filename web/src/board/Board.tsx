import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { ARROWS, type Point, Surface } from "../ui/Surface";
import { Geometry } from "./Geometry";
import { type Shape, cellOf, holds, isSolid, placeOf } from "./grid";

/** What is done to the cells that a press reaches, the first included. */
export interface Stroke {
  reach: (places: number[]) => void;
  /** The cell that the pointer is on now, if it is on one. */
  follow?: (place: number | undefined) => void;
  /** `isADrag` if the pointer has passed over several cells. */
  end?: (isADrag: boolean) => void;
  cancel?: () => void;
}

interface Props {
  shape: Shape;
  label: string;
  /** A cell with no fill is no part of the board. */
  fill: (place: number) => string | undefined;
  /** Cells with different owners get a line between them. */
  owner?: (place: number) => number | undefined;
  describe: (place: number) => string;
  onStroke: (first: number) => Stroke;
  /** The keyboard has moved to a cell. */
  onCursor?: (place: number) => void;
  hasRulers?: boolean;
  /** The cell that a first zoom goes to. */
  subject?: number;
  children?: (geometry: Geometry, pixel: number) => ComponentChildren;
}

/** A pointer that moves quickly is followed in steps of this length. */
const STEP = 0.3;

export function useGeometry({ lattice, rows, cols, layers }: Shape): Geometry {
  return useMemo(() => new Geometry({ lattice, rows, cols, layers }), [lattice, rows, cols, layers]);
}

/** Cells to paint with a pointer, or with the arrow keys and Space. */
export function Board(props: Props) {
  const { shape, label, fill, owner, describe, onStroke, onCursor, hasRulers, subject, children } = props;
  const geometry = useGeometry(shape);
  const [wanted, setCursor] = useState(0);
  const cursor = Math.min(wanted, geometry.paths.length - 1);
  const keyStroke = useRef<Stroke | null>(null);

  // A stroke holds its brush and the work that it began on, and either may change once the keys are left.
  const endKeyStroke = () => (keyStroke.current = null);

  const press = (point: Point) => {
    endKeyStroke();
    const first = geometry.placeAt(point);
    if (first === undefined) return undefined;
    const stroke = onStroke(first);
    const reached = new Set([first]);
    let last = point;
    stroke.reach([first]);
    setCursor(first);
    const move = (next: Point) => {
      const fresh = placesAlong(geometry, last, next).filter((place) => !reached.has(place) && reached.add(place));
      last = next;
      if (fresh.length > 0) stroke.reach(fresh);
      stroke.follow?.(geometry.placeAt(next));
    };
    return { move, cancel: stroke.cancel, end: () => stroke.end?.(reached.size > 1) };
  };

  const key = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (event.key === " " || event.key === "Enter") {
      keyStroke.current = onStroke(cursor);
      keyStroke.current.reach([cursor]);
      keyStroke.current.end?.(false);
    } else if (arrow) {
      const next = moved(shape, cursor, arrow);
      if (event.shiftKey) (keyStroke.current ??= onStroke(next)).reach([next]);
      else endKeyStroke();
      setCursor(next);
      onCursor?.(next);
    } else {
      if (event.key !== "Shift") endKeyStroke();
      return;
    }
    event.preventDefault();
  };

  const [row, col, layer] = cellOf(shape, cursor);
  return (
    <>
      <Surface
        size={geometry.size}
        label={`${label}. Arrow keys move, Space paints, and Shift paints on the way.`}
        onPress={press}
        onKey={key}
        onLeave={endKeyStroke}
        cursor={geometry.centre(cursor)}
        subject={subject === undefined ? undefined : geometry.centre(subject)}
        margin={hasRulers ? 0.3 + 0.05 * Math.max(...geometry.size) : 0}
      >
        {(pixel) => (
          <>
            <Cells geometry={geometry} fill={fill} owner={owner} pixel={pixel} />
            {isSolid(shape.lattice) && <Captions geometry={geometry} />}
            {hasRulers && <Rulers geometry={geometry} pixel={pixel} />}
            {children?.(geometry, pixel)}
            <path class="cursor" d={geometry.paths[cursor]} />
          </>
        )}
      </Surface>
      <p class="unseen" aria-live="polite">
        Row {row + 1}, column {col + 1}
        {isSolid(shape.lattice) && `, layer ${layer + 1}`}: {describe(cursor)}
      </p>
    </>
  );
}

export function Cells({
  geometry,
  fill,
  owner,
  pixel,
}: Pick<Props, "fill" | "owner"> & { geometry: Geometry; pixel: number }) {
  const paths = new Map<string | undefined, string>();
  for (const [place, path] of geometry.paths.entries()) {
    const colour = fill(place);
    paths.set(colour, (paths.get(colour) ?? "") + path);
  }
  return (
    <g stroke-width={Math.min(pixel, 0.04)}>
      {[...paths].map(([colour, path]) => (
        <path key={colour} class={colour ? "cells" : "cells absent"} d={path} fill={colour} />
      ))}
      {owner && <path class="borders" d={geometry.borders(owner)} stroke-width={Math.min(2.5 * pixel, 0.09)} />}
    </g>
  );
}

function Captions({ geometry }: { geometry: Geometry }) {
  return (
    <>
      {Array.from({ length: geometry.shape.layers }, (_, layer) => {
        const [x, y] = geometry.layerCorner(layer);
        return (
          <text key={layer} class="caption" x={x} y={y - 0.15} font-size={0.32}>
            Layer {layer + 1}
            {layer === 0 && ", bottom"}
          </text>
        );
      })}
    </>
  );
}

/** The rows' and the columns' numbers, as messages count them. Where they would crowd, only round ones stand. */
function Rulers({ geometry, pixel }: { geometry: Geometry; pixel: number }) {
  const { rows, cols } = geometry.shape;
  const size = Math.min(11 * pixel, 0.025 * Math.max(...geometry.size) + 0.15);
  const stride = [1, 2, 5, 10, 20].find((step) => step >= 2.2 * size) ?? 50;
  const numbers = (count: number) => Array.from({ length: count / stride }, (_, place) => (place + 1) * stride);
  return (
    <g class="caption" font-size={size} aria-hidden="true">
      {numbers(cols).map((col) => (
        <text key={col} class="name" x={geometry.centre(col - 1)[0]} y={-size / 2}>
          {col}
        </text>
      ))}
      {numbers(rows).map((row) => (
        <text key={-row} class="name" x={-size} y={geometry.centre((row - 1) * cols)[1]}>
          {row}
        </text>
      ))}
    </g>
  );
}

function placesAlong(geometry: Geometry, [x, y]: Point, [toX, toY]: Point): number[] {
  const steps = Math.ceil(Math.hypot(toX - x, toY - y) / STEP);
  const places = [];
  for (let step = 1; step <= steps; step++) {
    const place = geometry.placeAt([x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps]);
    if (place !== undefined) places.push(place);
  }
  return places;
}

/** Past the side of a layer lies the next. */
function moved(shape: Shape, place: number, [across, down]: Point): number {
  const [row, col, layer] = cellOf(shape, place);
  const leap = Math.floor((col + across) / shape.cols);
  const next: [number, number, number] = [row + down, col + across - leap * shape.cols, layer + leap];
  return holds(shape, next) ? placeOf(shape, next) : place;
}
