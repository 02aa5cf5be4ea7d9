// What passes between the page, its workers, and `web/solver`.

/** `core` has every solver. `drawings` only reads: it cleans, and knows PDF, SVG and DXF. It loads on demand. */
export type Module = "core" | "drawings";

export type Form = "sketch" | "svg" | "csv" | "report" | "plan";

export type NamedFile = { name: string; text: string } | { name: string; base64: string };

/** A command's name with its keys, as `gridcover::ask::Command` reads them. */
export type Question = Record<string, object>;

export type Request =
  | { ask: { question: Question; forms: Form[]; seed?: number; seconds?: number } }
  | { next: { forms: Form[] } }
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
    file: string | null;
    line: number | null;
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

export type Message = Success | { error: Failure } | { figures: Figures } | { isStopping: true };
