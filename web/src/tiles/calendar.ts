// A board whose cells have labels, of which one word and one number are left showing.

import { filled } from "../board/grid";
import { type Puzzle, regridded } from "./puzzle";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

function today(): string {
  return new Date().toDateString();
}

export function isANumber(label: string): boolean {
  return /^\d/.test(label);
}

/** With `label` showing, in place of any other of its kind. */
export function withShowing(puzzle: Puzzle, label: string): Puzzle {
  const cells = puzzle.grid.cells.split("");
  for (const [place, own] of puzzle.labels.entries()) {
    if (own && isANumber(own) === isANumber(label)) cells[place] = own === label ? "#" : ".";
  }
  return { ...regridded(puzzle, { ...puzzle.grid, cells: cells.join("") }), day: today() };
}

export function withToday(puzzle: Puzzle): Puzzle {
  const now = new Date();
  return withShowing(withShowing(puzzle, MONTHS[now.getMonth()] ?? ""), `${now.getDate()}`);
}

/** Whether its date was set on an earlier day. A challenge stays as it was set. */
export function isOutOfDate({ day, clues, labels }: Puzzle): boolean {
  return day !== undefined && day !== today() && clues === undefined && labels.length > 0;
}

export function calendar(): Puzzle {
  const days = Array.from({ length: 31 }, (_, day) => `${day + 1}`);
  const labels = [...MONTHS.slice(0, 6), "", ...MONTHS.slice(6), "", ...days, "", "", "", ""];
  const cells = labels.map((label) => (label ? "." : "#")).join("");
  const grid = { ...filled({ lattice: "square", rows: 7, cols: 7, layers: 1 }, "."), cells };
  const pieces = "XXX/XXX:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1";
  return withToday({ grid, labels, pieces, moves: "all", gaps: false, upToSymmetry: false, laid: [] });
}
