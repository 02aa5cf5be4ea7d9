// What passes between the page, its workers, and `web/solver`.

/** Each is loaded when it is first needed. `drawings` only reads: it cleans, and knows PDF, SVG, DXF and workbooks. */
export type Module = "cameras" | "puzzles" | "drawings";

export type Form = "sketch" | "svg" | "csv" | "report" | "plan" | "project" | "stl" | "outlines";

export type NamedFile = { name: string; text: string } | { name: string; base64: string };

/** A command's name with its keys, as `gridcover::ask::Command` reads them. */
export type Question = Record<string, object>;

/** `work` is a project's, and `reading` is the plan that an earlier `read` gave. */
export type ProjectRequest =
  | { open: { file: NamedFile } }
  | { read: { work: object } }
  | { show: { work: object; reading: string; camera?: number; forms: Form[] } }
  | { place: { work: object; reading: string; seconds: number; forms: Form[] } };

export type PuzzleRequest =
  | { ask: { question: Question; forms: Form[]; seed?: number; seconds?: number; clues?: number[][] } }
  | { next: { forms: Form[] } }
  | { board: { setting: object } }
  | { solids: { lattice: string; pieces: number[][][] } };

export type Request =
  | { cameras: { ask: { question: Question; forms: Form[] } } }
  | { project: ProjectRequest }
  | { puzzles: PuzzleRequest }
  | { read: { kind: "towers" | "rays"; text: string } }
  | { format: { file: NamedFile } };

export interface Order {
  module: Module;
  request: Request;
  /** The page revokes this address to stop the work. A busy worker reads no messages, but can see that. */
  stopUrl: string;
}

/** What went wrong, in the parts that the page lays out. */
export interface Explanation {
  cause: string;
  /** The line that is at fault, over a line that points at it. */
  excerpt?: string | null;
  help?: string | null;
}

export interface Failure extends Explanation {
  /** After a `crash` the worker is of no more use. */
  kind: "input" | "stopped" | "interrupted" | "fault" | "crash" | "superseded";
  input?: {
    kind: "off_floor" | "no_scale" | "file" | "setting" | "question";
    /** Without its place. */
    cause: string;
    /** The keys that its cause or its help names. */
    settings: string[];
  };
}

export interface Success {
  value: unknown;
  notes: string[];
  warnings: string[];
}

export type Figures = { best: number; bound: number } | { done: number };

/** How far the work has got. `cameras` are those of a placement's best answer so far, as JSON. */
export interface News {
  figures?: Figures;
  cameras?: string;
}

export type Message = Success | { error: Failure } | { news: News } | { isStopping: true };
