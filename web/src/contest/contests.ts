// The two contest maps that are painted and answered in the same way: towers, and ray cameras.

import * as v from "valibot";
import { type Grid, chunks, gridOf, gridSchema } from "../board/grid";
import { screen } from "../screen";
import type { ContestJson } from "../solver/json";
import { Live, steady } from "../solver/Live";
import type { Question } from "../solver/protocol";
import type { Answer } from "../solver/Solver";
import type { Cell, Style } from "../solver/sketch";
import { Document } from "../storage/Document";

export interface ContestMap {
  grid: Grid;
  /** For towers: whether to hit as many clones as can be hit. */
  most: boolean;
}

export interface Brush {
  symbol: string;
  name: string;
  /** How its cells look until there is an answer. */
  style: Style;
}

export interface Contest {
  kind: "towers" | "rays";
  document: Document<ContestMap>;
  answer: Live<ContestMap, Answer<ContestJson>>;
  /** The last is the floor. */
  brushes: Brush[];
  rules: string;
  /** The answer as the judge takes it, if there is one, and how to read that. */
  forJudge: (json: ContestJson) => string | undefined;
  notation: string;
  /** The ways that the tower or the camera in a cell points. */
  waysAt: (json: ContestJson, cell: Cell) => string | undefined;
  objective: string;
}

const PAPER = "#faf9f5";
const look = (colour: string, token: Style["token"] = null): Style => {
  return { label: "", colour, ink: "#ffffff", token, ground: token ? PAPER : colour };
};
const FLOOR = look(PAPER);
const WALL = look("#3a3f48");
const BADGE = look("#005c9b", "badge");

function contest(
  kind: Contest["kind"],
  symbols: RegExp,
  example: string[],
  ask: (map: object, most: boolean) => Question,
) {
  const schema = v.object({ grid: gridSchema(symbols, ["square"]), most: v.boolean() });
  const document = new Document<ContestMap>(kind, schema, { grid: gridOf(example), most: false });
  const input = steady(() => (screen.value === kind ? document.work.value : null));
  const answer = new Live("Aiming", input, (solver, { grid, most }: ContestMap) => {
    const text = [`${grid.rows} ${grid.cols}`, ...chunks(grid.cells, grid.cols)].join("\n");
    return solver.ask<ContestJson>(ask({ name: "the map", text }, most), ["sketch"]);
  });
  return { kind, document, answer };
}

const TURNS = ["left and down", "down and right", "right and up", "up and left"];

export const towers: Contest = {
  ...contest(
    "towers",
    /^[.#nT]*$/,
    [".n.....#...", ".T..n.n#...", ".......n.T.", "..n.T.#..n.", "#.#.n.#.n..", ".T..n.....n", ".n..#...T.n"],
    (map, most): Question => (most ? { "towers aim": { map, most } } : { "towers unique": { map } }),
  ),
  brushes: [
    { symbol: "T", name: "Tower", style: BADGE },
    { symbol: "n", name: "Clone", style: look("#e69400", "disc") },
    { symbol: "#", name: "Wall", style: WALL },
    { symbol: ".", name: "Floor", style: FLOOR },
  ],
  rules: "Each tower fires two shots at a right angle, which only walls stop. Every clone must be hit, and no tower.",
  forJudge: ({ map }) => map && `${map.join("\n")}\n`,
  notation: `A tower's digit says how it fires: ${TURNS.map((ways, place) => `${place + 1} ${ways}`).join(", ")}.`,
  waysAt: ({ map }, [row, col]) => TURNS[Number(map?.[row]?.[col]) - 1],
  objective: "clones left",
};

const RAYS = ["One way", "Opposite ways", "Right angle", "Three ways", "Four ways"];

export const rays: Contest = {
  ...contest(
    "rays",
    /^[0-6]*$/,
    ["00006000", "02006010", "00000000", "66030060", "00000060", "01060400", "00060002"],
    (map) => ({ "cameras aim": { map } }),
  ),
  brushes: [
    ...RAYS.map((ways, place) => ({ symbol: `${place + 1}`, name: `${place + 1}: ${ways}`, style: BADGE })),
    { symbol: "6", name: "Wall", style: WALL },
    { symbol: "0", name: "Floor", style: FLOOR },
  ],
  rules: "Each camera looks along its row or column until a wall. They are turned so that the fewest cells are blind.",
  forJudge: ({ status, blind }) => (status === "optimal" ? `${blind}\n` : undefined),
  notation: "It is the least number of blind cells, once that is proven.",
  waysAt: ({ cameras }, [row, col]) =>
    cameras?.find((camera) => camera.row === row && camera.col === col)?.directions.join(" and "),
  objective: "blind cells",
};
