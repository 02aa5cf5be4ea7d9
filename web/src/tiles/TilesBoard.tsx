import { Board, type Stroke } from "../board/Board";
import type { Geometry } from "../board/Geometry";
import { cellOf, hasTriangles, isSolid, painted, placeOf } from "../board/grid";
import { type Sketch, styleAt } from "../solver/sketch";
import { lay, showLabel } from "./actions";
import { brush } from "./BoardStep";
import { drawn, ghost, hand, putDown, takeUp, target } from "./hand";
import { type Puzzle, cluesOf, regridded } from "./puzzle";
import { finding, lastFinding, picked, position, puzzle, solving, step } from "./store";

export const BARE = "#faf9f5";
export const PICKED = "#86c1e9";
const OPTIONAL = "#c9ccd2";
const SHOWING = "#ffffff";

/** The owner of cells that no piece covers. */
const NOBODY = -1;

const WORDS: Record<string, string> = { ".": "to cover", "+": "may stay bare", "#": "blocked" };

/** The places of each piece that is to be shown, with the sketch that has their colours. */
export function shownPieces(): { pieces: number[][]; sketch?: Sketch | null } {
  const { grid, laid } = puzzle.work.value;
  const picture = finding.value?.picture;
  return {
    pieces: picture?.json.pieces?.map((piece) => piece.cells.map((cell) => placeOf(grid, cell))) ?? laid,
    sketch: picture?.sketch ?? (laid.length > 0 ? position.current.value?.sketch : undefined),
  };
}

export function TilesBoard() {
  const work = puzzle.work.value;
  const { grid, labels } = work;
  const picture = finding.value?.picture;
  const { pieces, sketch } = shownPieces();
  const owners = new Map(pieces.flatMap((places, number) => places.map((place) => [place, number] as const)));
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
      onCursor={(place) => (target.value = place)}
    >
      {(geometry) => (
        <>
          <Names geometry={geometry} work={work} sketch={sketch} isCovered={(place) => owners.has(place)} />
          {cluesOf(work).flatMap((places) =>
            places.map((place) => {
              const [x, y] = geometry.centre(place);
              return <circle key={place} class="clue" cx={x} cy={y + 0.28} r={0.05} />;
            }),
          )}
          <Ghost geometry={geometry} />
          <path class="ring" stroke-width={0.12} d={geometry.borders((place) => (toLift.has(place) ? 1 : undefined))} />
        </>
      )}
    </Board>
  );
}

/** Where the piece in hand would come down. */
function Ghost({ geometry }: { geometry: Geometry }) {
  const landing = ghost.value;
  return (
    <g ref={(layer) => void Object.assign(drawn, { geometry, layer })}>
      {landing && (
        <path
          class={landing.fits ? "ghost" : "ghost misfit"}
          d={landing.places.map((place) => geometry.paths[place]).join("")}
        />
      )}
    </g>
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
  // Under Solve a date is picked by its labels, so they show through the pieces, in place of those pieces' names.
  const isPickingADate = labels.length > 0 && step.value === "solve";
  const names = new Map(
    [...labels.entries()].filter(([place, label]) => label && (isPickingADate || !isCovered(place))),
  );
  for (const { cells, text } of isPickingADate ? [] : (sketch?.names ?? [])) {
    // In a solid, a piece is named on each of its layers, so that colour is never the only clue.
    const places = cells.map((cell) => placeOf(grid, cell));
    for (const layer of new Set(places.map((place) => cellOf(grid, place)[2]))) {
      const own = places.filter((place) => cellOf(grid, place)[2] === layer);
      names.set(own[Math.floor((own.length - 1) / 2)] ?? 0, text);
    }
  }
  const room = hasTriangles(grid.lattice) ? 0.5 : 1;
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
            opacity={isPickingADate && isCovered(place) ? 0.6 : undefined}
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
  const { labels, clues } = puzzle.work.value;
  const label = labels[first];
  const picksADate = (tool === "solve" && clues === undefined) || (tool === "board" && brush.value === "#");
  if (label && picksADate) return { reach: () => undefined, end: (isADrag) => isADrag || showLabel(label) };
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

function playing(first: number): Stroke {
  const { laid, clues = 0 } = puzzle.work.value;
  solving.dismiss();
  if (finding.value?.picture) lastFinding.value = { puzzle: puzzle.work.value, headline: "" };
  const number = laid.findIndex((piece) => piece.includes(first));
  if (hand.value) return placing(first);
  if (number < 0) return picking(first);
  if (number >= clues) return lifting(first, number);
  lastFinding.value = { puzzle: puzzle.work.value, headline: "That piece is a clue, which stays where it is." };
  return { reach: () => undefined };
}

/** The piece in hand follows the pointer, and comes down where that is let go. */
function placing(first: number): Stroke {
  target.value = first;
  return {
    reach: () => undefined,
    follow: (place) => (target.value = place),
    end: () => putDown(),
    cancel: () => (target.value = undefined),
  };
}

/** A tap lifts the piece of that `number`, and a drag carries it elsewhere. */
function lifting(first: number, number: number): Stroke {
  const { grid, laid } = puzzle.work.value;
  const stroke: Stroke = {
    reach: () => undefined,
    follow(place) {
      if (!hand.value && place !== first) takeUp(grid, laid[number] ?? [], first);
      target.value = place;
    },
    end: () => putDown(stroke),
    cancel() {
      hand.value = null;
      puzzle.cancel(stroke);
    },
  };
  puzzle.change({ laid: laid.toSpliced(number, 1) }, stroke);
  return stroke;
}

/** A press on a picked cell drops cells, and any other picks them. */
function picking(first: number): Stroke {
  const { grid, laid } = puzzle.work.value;
  const before = picked.value;
  const isDropping = before.includes(first);
  const taken = new Set(laid.flat());
  return {
    reach(places) {
      const rest = picked.value.filter((place) => !places.includes(place));
      const free = places.filter((place) => grid.cells[place] !== "#" && !taken.has(place));
      picked.value = isDropping ? rest : [...rest, ...free];
    },
    cancel: () => (picked.value = before),
    end(isADrag) {
      // A solid piece may go on in another layer, even if this much of it is a piece too.
      if (!isADrag || isDropping || isSolid(grid.lattice)) return;
      const places = picked.value;
      picked.value = [];
      if (places.length > 0) void lay(places);
    },
  };
}
