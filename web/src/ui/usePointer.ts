// Tells a press on a drawing from a swipe that scrolls past it.
//
// A mouse's press and a finger's tap begin at `mousedown`, which a browser sends for no swipe, and which counts the clicks.
// A finger's drag begins once it has rested, or at once if it sets out in a direction in which nothing scrolls.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Drag, Point } from "./Surface";

/** Longer than a finger rests before a swipe, and shorter than the browser's own long press. */
const MILLISECONDS_TO_HOLD = 350;

/** In pixels: how far a resting finger trembles. */
const TREMBLE = 6;

/** The handlers for a drawing of that size. */
export function usePointer(
  svg: RefObject<SVGSVGElement | null>,
  [width, height]: Point,
  onPress: (point: Point) => Drag | undefined,
) {
  /** A press that has not yet begun anything. */
  const waiting = useRef<{ down: PointerEvent; point: Point } | undefined>(undefined);
  const holding = useRef<number | undefined>(undefined);
  const drag = useRef<Drag | undefined>(undefined);
  /** Whether the finger that is down has begun a drag, so that the browser must neither scroll nor tap for it. */
  const isTaken = useRef(false);
  const latestPress = useRef(onPress);
  latestPress.current = onPress;
  useEffect(() => () => clearTimeout(holding.current), []);

  // A press that leaves the Rows field resizes the board, and was aimed at cells that are now elsewhere.
  const resized = useRef(0);
  useLayoutEffect(() => {
    resized.current = performance.now();
  }, [width, height]);

  const pointOf = (event: PointerEvent): Point => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [x, y];
  };
  const stopWaiting = () => {
    clearTimeout(holding.current);
    waiting.current = undefined;
  };
  const begin = () => {
    const press = waiting.current;
    stopWaiting();
    if (!press) return;
    drag.current = latestPress.current(press.point);
    isTaken.current = press.down.pointerType !== "mouse";
  };
  const cancel = () => {
    stopWaiting();
    drag.current?.cancel?.();
    drag.current = undefined;
    isTaken.current = false;
  };
  const release = () => {
    clearTimeout(holding.current);
    drag.current?.end?.();
    drag.current = undefined;
  };
  useEffect(() => {
    const giveUp = (event: KeyboardEvent) => event.key === "Escape" && drag.current && cancel();
    addEventListener("keydown", giveUp);
    return () => removeEventListener("keydown", giveUp);
  }, []);
  const keepFromBrowser = (event: Event) => {
    if (isTaken.current && event.cancelable) event.preventDefault();
  };

  return {
    onPointerDown(event: PointerEvent) {
      cancel();
      if (!event.isPrimary || event.button !== 0 || event.timeStamp < resized.current) return;
      svg.current?.setPointerCapture(event.pointerId);
      waiting.current = { down: event, point: pointOf(event) };
      if (event.pointerType !== "mouse") holding.current = setTimeout(begin, MILLISECONDS_TO_HOLD);
    },
    onPointerMove(event: PointerEvent) {
      if (!event.isPrimary) return;
      const down = waiting.current?.down;
      if (down && down.pointerType !== "mouse" && down.pointerId === event.pointerId) {
        const across = Math.abs(event.clientX - down.clientX);
        const along = Math.abs(event.clientY - down.clientY);
        if (Math.hypot(across, along) <= TREMBLE) return;
        if (canScroll(svg.current, across > along)) clearTimeout(holding.current);
        else begin();
      }
      drag.current?.move?.(pointOf(event));
    },
    onPointerUp: (event: PointerEvent) => event.isPrimary && release(),
    onPointerCancel: cancel,
    onMouseDown: begin,
    onMouseUp: (event: MouseEvent) => event.button === 0 && release(),
    onTouchMove: keepFromBrowser,
    onTouchEnd: keepFromBrowser,
    onContextMenu: keepFromBrowser,
  };
}

/** Whether anything around the drawing has more to show that way. */
function canScroll(drawing: Element | null, isAcross: boolean): boolean {
  if ((visualViewport?.scale ?? 1) > 1) return true;
  for (const box of [drawing?.closest(".scroller"), drawing?.closest("dialog") ?? document.documentElement]) {
    if (box && (isAcross ? box.scrollWidth > box.clientWidth : box.scrollHeight > box.clientHeight)) return true;
  }
  return false;
}
