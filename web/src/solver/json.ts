// The keys of the commands' JSON that the page reads. docs/formats.md has them all.

import type { Cell } from "./sketch";

export interface Json {
  status: "solved" | "optimal" | "feasible" | "infeasible";
  reason?: string;
}

export interface Placement {
  name: string;
  cells: Cell[];
}

export interface TilingJson extends Json {
  pieces?: Placement[];
  clues?: Placement[];
  count?: string;
  lift?: Placement[] | null;
}

export interface StockPiece extends Placement {
  min_copies: number;
  max_copies: number | null;
}

export interface ContestJson extends Json {
  map?: string[];
  other_map?: string[] | null;
  unique?: boolean;
  blind?: number;
  cameras?: { row: number; col: number; directions: string[] }[];
  conflict?: { clones: Cell[]; towers: Cell[] };
}

export interface SurveyJson extends Json {
  scale?: number;
  cameras?: { fov: number; height_m?: number | null; tilt?: number | null }[];
  parts?: { floor_m2: number }[];
  rooms?: { name: string }[];
  doors?: { name: string; row: number; col: number; open: boolean }[];
  zones?: { name: string; met: boolean }[];
}
