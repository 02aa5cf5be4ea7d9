import type { Geometry } from "../board/Geometry";
import { type Grid, placeOf } from "../board/grid";
import type { ContestJson } from "../solver/json";
import type { Answer } from "../solver/Solver";
import type { Cell, Style } from "../solver/sketch";
import type { Point } from "../ui/Surface";

interface Props {
  geometry: Geometry;
  pixel: number;
  grid: Grid;
  style: (place: number) => Style | undefined;
  answer: Answer<ContestJson> | undefined;
}

/** In pixels. Where cells are smaller than this, a conflict gets rings that can still be seen. */
const LEAST_RING = 11;

export function conflictOf(answer: Props["answer"]): Cell[] {
  const { clones = [], towers = [] } = answer?.json.conflict ?? {};
  return [...clones, ...towers];
}

/** The arrows, and the towers, clones and cameras above them. */
export function Marks({ geometry, pixel, grid, style, answer }: Props) {
  const aimed = answer?.json.map?.join("") ?? grid.cells;
  const other = answer?.json.other_map?.join("") ?? aimed;
  const tokens = [];
  for (const [place, centre] of geometry.centres.entries()) {
    const own = style(place);
    if (own?.token) {
      tokens.push(
        <Token
          key={place}
          centre={centre}
          style={own}
          symbol={aimed[place]}
          isRinged={aimed[place] !== other[place]}
        />,
      );
    }
  }
  return (
    <>
      {answer?.sketch?.arrows.map(({ from, to, colour }, number) => (
        <Arrow
          key={number}
          from={geometry.centre(placeOf(grid, from))}
          to={geometry.centre(placeOf(grid, to))}
          colour={colour}
        />
      ))}
      {tokens}
      {LEAST_RING * pixel > 0.6 &&
        conflictOf(answer).map((cell) => {
          const [x, y] = geometry.centre(placeOf(grid, cell));
          return (
            <circle key={`${cell}`} class="ring" cx={x} cy={y} r={LEAST_RING * pixel} stroke-width={2.5 * pixel} />
          );
        })}
    </>
  );
}

function Arrow({ from, to, colour }: { from: Point; to: Point; colour: string }) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const turn = `translate(${from.join(" ")}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const shaft = Math.hypot(across, down) + 0.24;
  return <path class="arrow" transform={turn} fill={colour} d={`M0 -.03H${shaft}v-.1l.24 .13l-.24 .13v-.1H0Z`} />;
}

function Token({
  centre,
  style,
  symbol,
  isRinged,
}: {
  centre: Point;
  style: Style;
  symbol?: string;
  isRinged: boolean;
}) {
  return (
    <g transform={`translate(${centre.join(" ")})`} fill={style.colour}>
      {style.token === "disc" && <circle r={0.24} />}
      {style.token === "cross" && (
        <path d="M-.22 -.22l.44 .44m0 -.44l-.44 .44" stroke={style.colour} stroke-width={0.14} />
      )}
      {style.token === "badge" && (
        <>
          <rect x={-0.36} y={-0.36} width={0.72} height={0.72} rx={0.1} />
          <text class="name" fill={style.ink} font-size={0.48}>
            {symbol}
          </text>
        </>
      )}
      {isRinged && <circle class="ring" r={0.6} stroke-width={0.07} />}
    </g>
  );
}
