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
  /** Images of the same proportions, which lie beneath. */
  under?: ComponentChildren;
  children: (pixel: number) => ComponentChildren;
}

const MOST_ZOOM = 8;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A drawing that fills its room, zooms, and takes a pointer or the keyboard. Two fingers are left to the browser. */
export function Surface({ size: [width, height], label, onPress, onKey, onLeave, under, children }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [zoom, setZoom] = useState(1);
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

  return (
    <>
      <p class="touch-advice">A swipe scrolls. To draw or to drag, rest your finger first.</p>
      <div class="surface" style={{ "--zoom": zoom, "--aspect": width / height }}>
        <div class="scroller">
          <div class="layers">
            {under}
            <svg
              ref={svg}
              viewBox={`0 0 ${width} ${height}`}
              role="application"
              aria-label={label}
              tabindex={0}
              {...pointer}
              onBlur={onLeave}
              onKeyDown={(event) => onKey(event, pixel)}
            >
              {children(pixel)}
            </svg>
          </div>
        </div>
        <div class="zoom">
          <button aria-label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)}>
            −
          </button>
          <button aria-label="Zoom in" disabled={zoom === MOST_ZOOM} onClick={() => setZoom(zoom * 2)}>
            +
          </button>
        </div>
      </div>
    </>
  );
}
