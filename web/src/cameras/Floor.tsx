import { useLayoutEffect, useRef } from "preact/hooks";
import type { Sketch, Style } from "../solver/sketch";

/** Each style's colour, as a pixel of a canvas. */
function pixelsOf({ styles }: Sketch): Uint32Array {
  const channels = ({ colour }: Style) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  return new Uint32Array(Uint8Array.from(styles.flatMap((style) => [...channels(style), 255])).buffer);
}

/** The cells of `sketch`, with a pixel for each. */
export function Floor({ sketch }: { sketch: Sketch }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(sketch.cols, sketch.rows);
    const pixels = new Uint32Array(image.data.buffer);
    const colours = pixelsOf(sketch);
    for (let place = 0; place < pixels.length; place++) pixels[place] = colours[sketch.cells[place] ?? 0] ?? 0;
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [sketch]);
  return <canvas ref={canvas} width={sketch.cols} height={sketch.rows} />;
}
