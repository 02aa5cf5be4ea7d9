import { Board, type Stroke } from "../board/Board";
import type { Geometry } from "../board/Geometry";
import { cellOf, painted, placeOf } from "../board/grid";
import { type Sketch, styleAt } from "../solver/sketch";
import { lay } from "./actions";
import { brush } from "./BoardStep";
import { type Puzzle, regridded } from "./puzzle";
import { finding, lastFinding, picked, position, puzzle, solving, step } from "./store";

export const BARE = "#faf9f5";
export const PICKED = "#86c1e9";
const OPTIONAL = "#c9ccd2";
const SHOWING = "#ffffff";

/** The owner of cells that no piece covers. */
const NOBODY = -1;

const WORDS: Record<string, string> = { ".": "to cover", "+": "may stay bare", "#": "blocked" };

export function TilesBoard() {
  const work = puzzle.work.value;
  const { grid, labels, laid } = work;
  const picture = finding.value?.picture;
  const pieces = picture?.json.pieces?.map((piece) => piece.cells.map((cell) => placeOf(grid, cell))) ?? laid;
  const owners = new Map(pieces.flatMap((places, number) => places.map((place) => [place, number] as const)));
  const sketch = picture?.sketch ?? (laid.length > 0 ? position.current.value?.sketch : undefined);
  const isPicked = new Set(picked.value);
  const isOffBoard = (place: number) => grid.cells[place] === "#" && !labels[place];

  const fill = (place: number) => {
    if (isOffBoard(place)) return undefined;
    if (isPicked.has(place)) return PICKED;
    if (grid.cells[place] === "#") return SHOWING;
    if (sketch && (picture || owners.has(place))) return styleAt(sketch, place)?.colour;
    if (owners.has(place)) return PICKED;
    return grid.cells[place] === "+" ? OPTIONAL : BARE;
  };
  const describe = (place: number) => {
    const owner = owners.get(place);
    const state = owner === undefined ? WORDS[grid.cells.charAt(place)] : `piece ${owner + 1}`;
    return `${labels[place] ?? ""} ${isPicked.has(place) ? "picked" : state}`;
  };
  const toLift = new Set(finding.value?.lift);

  return (
    <Board
      shape={grid}
      label="The board"
      fill={fill}
      owner={(place) => (isOffBoard(place) ? undefined : (owners.get(place) ?? NOBODY))}
      describe={describe}
      onStroke={strokeFrom}
    >
      {(geometry) => (
        <>
          <Names geometry={geometry} work={work} sketch={sketch} isCovered={(place) => owners.has(place)} />
          <path class="ring" stroke-width={0.12} d={geometry.borders((place) => (toLift.has(place) ? 1 : undefined))} />
        </>
      )}
    </Board>
  );
}

function Names(props: {
  geometry: Geometry;
  work: Puzzle;
  sketch?: Sketch | null;
  isCovered: (place: number) => boolean;
}) {
  const { geometry, work, sketch, isCovered } = props;
  const { grid, labels } = work;
  const names = new Map([...labels.entries()].filter(([place, label]) => label && !isCovered(place)));
  for (const { cells, text } of sketch?.names ?? []) {
    // In a solid, a piece is named on each of its layers, so that colour is never the only clue.
    const places = cells.map((cell) => placeOf(grid, cell));
    for (const layer of new Set(places.map((place) => cellOf(grid, place)[2]))) {
      const own = places.filter((place) => cellOf(grid, place)[2] === layer);
      names.set(own[Math.floor((own.length - 1) / 2)] ?? 0, text);
    }
  }
  const room = grid.lattice === "triangle" ? 0.5 : 1;
  return (
    <>
      {[...names].map(([place, text]) => {
        const [x, y] = geometry.centre(place);
        const ink = sketch && isCovered(place) ? styleAt(sketch, place)?.ink : undefined;
        const weight = labels[place] && grid.cells[place] === "#" ? 800 : 400;
        return (
          <text
            key={place}
            class="name"
            x={x}
            y={y}
            fill={ink ?? "#1c2026"}
            font-weight={weight}
            font-size={room * Math.min(0.34, 1.6 / text.length)}
          >
            {text}
          </text>
        );
      })}
    </>
  );
}

function strokeFrom(first: number): Stroke {
  const tool = puzzle.isLocked() ? undefined : step.value;
  if (tool === "board") return painting(first);
  if (tool === "play") return playing(first);
  return { reach: () => undefined };
}

function painting(first: number): Stroke {
  const other = brush.value === "." ? "#" : ".";
  const symbol = puzzle.work.value.grid.cells[first] === brush.value ? other : brush.value;
  const stroke: Stroke = {
    reach(places) {
      const work = puzzle.work.value;
      puzzle.replace(regridded(work, painted(work.grid, places, symbol)), stroke);
    },
    cancel: () => puzzle.cancel(stroke),
  };
  return stroke;
}

/** A press on a piece lifts it. One on a picked cell drops cells, and any other picks them. */
function playing(first: number): Stroke {
  const { grid, laid } = puzzle.work.value;
  if (laid.some((piece) => piece.includes(first))) {
    const lifting: Stroke = { reach: () => undefined, cancel: () => puzzle.cancel(lifting) };
    puzzle.change({ laid: laid.filter((piece) => !piece.includes(first)) }, lifting);
    return lifting;
  }
  const before = picked.value;
  const isDropping = before.includes(first);
  const taken = new Set(laid.flat());
  solving.dismiss();
  if (finding.value?.picture) lastFinding.value = { puzzle: puzzle.work.value, headline: "" };
  return {
    reach(places) {
      const rest = picked.value.filter((place) => !places.includes(place));
      const free = places.filter((place) => grid.cells[place] !== "#" && !taken.has(place));
      picked.value = isDropping ? rest : [...rest, ...free];
    },
    cancel: () => (picked.value = before),
    endDrag: () => void (picked.value.length > 0 && lay()),
  };
}
