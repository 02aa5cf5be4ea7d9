import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePointer } from "./usePointer";

export type Point = [number, number];

/** What follows a press, until it is released. */
export interface Drag {
  move?: (point: Point) => void;
  end?: () => void;
  /** The press turned out to be part of a pinch, or was given up. */
  cancel?: () => void;
}

/** `pixel` is the length of a screen's pixel in the surface's own units. */
export type Press = (point: Point, pixel: number) => Drag | undefined;

interface Props {
  size: Point;
  label: string;
  onPress: Press;
  onKey: (event: KeyboardEvent, pixel: number) => void;
  onLeave?: () => void;
  /** The keyboard's place, which the view follows. */
  cursor: Point;
  /** What a zoom goes to, while it is in view. The default is the middle. */
  subject?: Point;
  /** The room above and to the left of the drawing, for its rulers. */
  margin?: number;
  /** Images of the same proportions, which lie beneath. */
  under?: ComponentChildren;
  children: (pixel: number) => ComponentChildren;
}

const MOST_ZOOM = 16;

/** In pixels: how near the cursor comes to the edge of the view. */
const CURSOR_ROOM = 40;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A drawing that fills its room, zooms, and takes a pointer or the keyboard. Two fingers are left to the browser. */
export function Surface(props: Props) {
  const { size, label, onPress, onKey, onLeave, cursor, subject, margin = 0, under, children } = props;
  const [width, height] = [size[0] + margin, size[1] + margin];
  const svg = useRef<SVGSVGElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const [{ zoom, middle }, setView] = useState<{ zoom: number; middle?: Point }>({ zoom: 1 });
  const [[across, down], setRoom] = useState<Point>([600, 400]);
  const pixel = Math.max(width / across, height / down);
  const pointer = usePointer(svg, [width, height], (point) => onPress(point, pixel));

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setRoom([entry.contentRect.width, entry.contentRect.height]);
    });
    if (svg.current) observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);

  /** Scrolls until `point` is no more than `slack` gives from the middle of the view. */
  const bring = (point: Point, slack: (half: number) => number) => {
    const view = scroller.current?.getBoundingClientRect();
    if (!view) return;
    const { x, y } = new DOMPoint(...point).matrixTransform(svg.current?.getScreenCTM() ?? undefined);
    const excess = (offset: number, half: number) => Math.sign(offset) * Math.max(Math.abs(offset) - slack(half), 0);
    const [halfWidth, halfHeight] = [view.width / 2, view.height / 2];
    scroller.current?.scrollBy(excess(x - view.x - halfWidth, halfWidth), excess(y - view.y - halfHeight, halfHeight));
  };
  const zoomTo = (next: number) => {
    const view = scroller.current?.getBoundingClientRect() ?? new DOMRect();
    const toScreen = svg.current?.getScreenCTM() ?? undefined;
    const shown = subject && new DOMPoint(...subject).matrixTransform(toScreen);
    const isInView =
      shown && shown.x > view.left && shown.x < view.right && shown.y > view.top && shown.y < view.bottom;
    const { x, y } = new DOMPoint(view.x + view.width / 2, view.y + view.height / 2).matrixTransform(
      toScreen?.inverse(),
    );
    setView({ zoom: next, middle: isInView ? subject : [x, y] });
  };
  useLayoutEffect(() => middle && bring(middle, () => 0), [zoom, middle]);
  // Under a pointer the drawing must stay still.
  const isByKeyboard = useRef(false);
  useLayoutEffect(() => {
    if (isByKeyboard.current) bring(cursor, (half) => half - CURSOR_ROOM);
    isByKeyboard.current = false;
  }, [cursor[0], cursor[1]]);
  const key = (event: KeyboardEvent) => {
    isByKeyboard.current = event.key in ARROWS;
    onKey(event, pixel);
  };

  return (
    <div class="surface" style={{ "--zoom": zoom, "--aspect": width / height }}>
      <div class="scroller" ref={scroller}>
        <div class="layers">
          {under}
          <svg
            ref={svg}
            viewBox={`${-margin} ${-margin} ${width} ${height}`}
            role="application"
            aria-label={label}
            tabindex={0}
            {...pointer}
            onBlur={onLeave}
            onKeyDown={key}
          >
            {children(pixel)}
          </svg>
        </div>
      </div>
      <div class="zoom">
        <button aria-label="Zoom out" disabled={zoom === 1} onClick={() => zoomTo(zoom / 2)}>
          −
        </button>
        <button aria-label="Zoom in" disabled={zoom === MOST_ZOOM} onClick={() => zoomTo(zoom * 2)}>
          +
        </button>
      </div>
    </div>
  );
}
