import { computed, signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { cellOf } from "../../board/grid";
import { Live } from "../../solver/Live";
import { styleAt } from "../../solver/sketch";
import { Slider } from "../../ui/controls";
import { ARROWS } from "../../ui/Surface";
import { type Disassembly, finding, movesMade, puzzle } from "../store";
import { BARE, shownPieces } from "../TilesBoard";
import type { Body, Pose, Stage, Vector } from "./Stage";

/** In radians: for an arrow key, and for each pixel of a drag. */
const KEY_TURN = 0.2;
const DRAG_TURN = 0.01;

const isOpen = signal(false);
const spread = signal(0);

/** With no piece to show, it is the board itself. */
const wanted = computed(() => {
  if (!isOpen.value) return null;
  const { grid } = puzzle.work.value;
  const { pieces, sketch } = shownPieces();
  const board = [...grid.cells].flatMap((symbol, place) => (symbol === "#" ? [] : [place]));
  const all = pieces.length > 0 ? pieces : [board];
  const colourOf = ([place = 0]: number[]) => (pieces.length > 0 && sketch && styleAt(sketch, place)?.colour) || BARE;
  const cells = all.map((places) => places.map((place) => cellOf(grid, place)));
  return { lattice: grid.lattice, cells, colours: all.map(colourOf) };
});

const bodies = new Live("Building the pieces", wanted, async (solver, { lattice, cells }) => {
  return (await solver.send({ puzzles: { solids: { lattice, pieces: cells } } }, "puzzles")).value as Body[];
});

/** What comes out goes `clear` of the rest. A piece that is out alone is put away at the next move. */
function posesAfter({ moves, letters }: Disassembly, made: number, clear: number): Pose[] {
  const poses = letters.map((): Pose => ({ offset: [0, 0, 0], isShown: true }));
  let parts = [poses.map((_, piece) => piece)];
  for (const { pieces, slide, out } of moves.slice(0, made)) {
    for (const [number, pose] of poses.entries()) {
      pose.isShown = parts.some((part) => part.length > 1 && part.includes(number));
      if (!pieces.includes(number)) continue;
      const step = (axis: number) => (out ? clear * Math.sign(slide[axis] ?? 0) : (slide[axis] ?? 0));
      pose.offset = pose.offset.map((along, axis) => along + step(axis)) as Vector;
    }
    if (out) parts = [pieces, ...parts.map((part) => part.filter((piece) => !pieces.includes(piece)))];
  }
  return poses;
}

/** A solid, to be turned and pulled apart. */
export function Space() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | "failed" | null>(null);
  const own = stage === "failed" ? null : stage;
  const built = bodies.latest.value;
  const disassembly = finding.value?.disassembly;
  const { rows, cols, layers } = puzzle.work.value.grid;

  useEffect(() => {
    isOpen.value = true;
    const made = import("./Stage").then((loaded) => (canvas.current ? new loaded.Stage(canvas.current) : null));
    made.then(setStage, () => setStage("failed"));
    return () => {
      isOpen.value = false;
      made.then((opened) => opened?.close()).catch(() => undefined);
    };
  }, []);
  useEffect(() => {
    const observer = new ResizeObserver(() => own?.draw());
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, [own]);
  useEffect(() => void (built && own?.show(built.value, built.input.colours)), [own, built]);
  useEffect(() => {
    const poses = disassembly ? posesAfter(disassembly, movesMade.value, Math.max(rows, cols, layers) + 1) : [];
    own?.arrange(poses, disassembly ? 0 : spread.value);
  }, [own, built, disassembly, movesMade.value, spread.value]);

  const last = useRef<PointerEvent | null>(null);
  const press = (event: PointerEvent) => {
    canvas.current?.setPointerCapture(event.pointerId);
    last.current = event;
  };
  const drag = (event: PointerEvent) => {
    if (!last.current || event.buttons === 0) return;
    own?.turn(DRAG_TURN * (last.current.clientX - event.clientX), DRAG_TURN * (event.clientY - last.current.clientY));
    last.current = event;
  };
  const key = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    own?.turn(-KEY_TURN * arrow[0], KEY_TURN * arrow[1]);
  };

  if (stage === "failed") return <p class="empty">This browser cannot draw in space. Choose “By layers”.</p>;
  return (
    <>
      <div class="surface space">
        <canvas
          ref={canvas}
          role="img"
          aria-label="The puzzle in space. Drag it, or use the arrow keys, to turn it."
          tabindex={0}
          onPointerDown={press}
          onPointerMove={drag}
          onKeyDown={key}
        />
      </div>
      {disassembly ? (
        <ul class="legend" aria-label="Pieces">
          {disassembly.letters.map((letter, number) => (
            <li key={letter}>
              <i style={{ background: built?.input.colours[number] }} />
              {letter}
            </li>
          ))}
        </ul>
      ) : (
        <Slider label="Pull apart" min={0} max={2} value={spread.value} onChange={(share) => (spread.value = share)} />
      )}
    </>
  );
}
