import { useLayoutEffect, useRef } from "preact/hooks";
import type { Sketch, Style } from "../solver/sketch";
import type { Plan } from "./Plan";

export function isDropped(style: Style): boolean {
  return style.label === "dropped as outside";
}

/** Each style's colour, as a pixel of a canvas. */
function pixelsOf({ styles }: Sketch): Uint32Array {
  const channels = ({ colour }: Style) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  return new Uint32Array(Uint8Array.from(styles.flatMap((style) => [...channels(style), 255])).buffer);
}

/** The cells of `sketch`. That is of a saved plan, to which the outside is wall, so the reading colours what was not painted. */
export function Floor({ plan, sketch }: { plan: Plan; sketch: Sketch }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { reading } = plan;
    const image = new ImageData(plan.cols, plan.rows);
    const pixels = new Uint32Array(image.data.buffer);
    const [own, read] = [pixelsOf(sketch), pixelsOf(reading.sketch)];
    const isMasonry = sketch.styles.map((style) => style.label === "wall" || style.label === "");
    for (let place = 0; place < pixels.length; place++) {
      const style = sketch.cells[place] ?? 0;
      const isAsRead = isMasonry[style] && reading.cells[place] === "#";
      pixels[place] = (isAsRead ? read[reading.sketch.cells[place] ?? 0] : own[style]) ?? 0;
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [plan, sketch]);
  return <canvas ref={canvas} width={plan.cols} height={plan.rows} />;
}
