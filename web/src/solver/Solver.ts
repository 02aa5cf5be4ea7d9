import type {
  Failure,
  Form,
  Message,
  Module,
  News,
  Order,
  ProjectRequest,
  Question,
  Request,
  Success,
} from "./protocol";
import { type Sketch, readSketch } from "./sketch";

/** A worker that is still reading its files cannot notice a stop, so after this long it is ended. */
const MILLISECONDS_TO_STOP = 1500;

const SUPERSEDED: Failure = { kind: "superseded", cause: "a newer question took its place" };

export class SolverError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

export function refusal(cause: string, remedy: string): SolverError {
  return new SolverError({ kind: "input", cause, help: remedy });
}

export function isRefusal(error: unknown): error is SolverError {
  return error instanceof SolverError && error.failure.kind === "input";
}

/** The command's JSON, and the forms that were asked for. */
export interface Answer<Json> extends Partial<Record<Exclude<Form, "sketch">, string | null>> {
  json: Json;
  headline: string | null;
  /** The sentences that go under the headline. */
  details: string[];
  sketch: Sketch | null;
  notes: string[];
  warnings: string[];
}

export interface Options {
  seed?: number;
  seconds?: number;
  /** A row and a column of each piece that a hint must not lift. */
  clues?: number[][];
}

interface Pending {
  resolve: (success: Success) => void;
  reject: (error: SolverError) => void;
  stopUrl: string;
  deadline?: number;
}

/** One worker, which is started when it is needed and again after it has failed. It takes one request at a time. */
export class Solver {
  isClosed = false;
  /** The question whose stream the worker holds. Any other request ends that stream, and so does any failure. */
  streaming: Question | null = null;
  private worker: Worker | null = null;
  private module: Module | null = null;
  private pending: Pending | null = null;

  constructor(private readonly onNews: (news: News) => void) {}

  /** For a stream, this is its first tiling. */
  async ask<Json, More = object>(
    question: Question,
    forms: Form[],
    options: Options = {},
  ): Promise<Answer<Json> & More> {
    const isAboutCameras = Object.keys(question).some((command) => command.startsWith("cameras"));
    const success = await (isAboutCameras
      ? this.send({ cameras: { ask: { question, forms } } }, "cameras")
      : this.send({ puzzles: { ask: { question, forms, ...options } } }, "puzzles"));
    this.streaming = question;
    return answerOf(success);
  }

  /** The next tiling of the stream that was last asked for. */
  async next<Json>(forms: Form[]): Promise<Answer<Json> | null> {
    const question = this.streaming;
    const success = await this.send({ puzzles: { next: { forms } } }, "puzzles");
    this.streaming = question;
    return success.value === null ? null : answerOf(success);
  }

  async askOfProject<Json, More = object>(project: ProjectRequest, module: Module): Promise<Answer<Json> & More> {
    return answerOf(await this.send({ project }, module));
  }

  send(request: Request, module: Module): Promise<Success> {
    if (this.isClosed) return Promise.reject(new SolverError(SUPERSEDED));
    if (module !== this.module) this.fail(SUPERSEDED);
    this.streaming = null;
    this.module = module;
    const worker = (this.worker ??= this.start());
    const stopUrl = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
    const order: Order = { module, request, stopUrl };
    worker.postMessage(order);
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject, stopUrl };
    });
  }

  /** An optimiser then gives its best answer so far. */
  stop(): void {
    if (!this.pending || this.pending.deadline !== undefined) return;
    URL.revokeObjectURL(this.pending.stopUrl);
    const end = () => this.fail({ kind: "interrupted", cause: "interrupted" });
    this.pending.deadline = setTimeout(end, MILLISECONDS_TO_STOP);
  }

  /** Ends the worker, whose answer nobody wants any more. */
  close(): void {
    this.isClosed = true;
    this.fail(SUPERSEDED);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", (event: MessageEvent<Message>) => {
      if (worker === this.worker) this.hear(event.data);
    });
    worker.addEventListener("error", () => {
      if (worker === this.worker) this.fail({ kind: "crash", cause: "the solver could not run", help: "try again" });
    });
    return worker;
  }

  private hear(message: Message): void {
    if ("news" in message) this.onNews(message.news);
    else if ("isStopping" in message) clearTimeout(this.pending?.deadline);
    else if ("value" in message) this.settle()?.resolve(message);
    else if (message.error.kind === "crash") this.fail(message.error);
    else this.settle()?.reject(new SolverError(message.error));
  }

  private fail(failure: Failure): void {
    this.worker?.terminate();
    this.worker = null;
    this.streaming = null;
    this.settle()?.reject(new SolverError(failure));
  }

  private settle(): Pending | null {
    const pending = this.pending;
    this.pending = null;
    clearTimeout(pending?.deadline);
    if (pending) URL.revokeObjectURL(pending.stopUrl);
    return pending;
  }
}

/** An answer as the solver writes it. */
type Written = Pick<Answer<unknown>, "headline" | "details"> & { json: string; sketch?: string | null };

/** `More` are the keys that one kind of request adds. */
function answerOf<Json, More>({ value, notes, warnings }: Success): Answer<Json> & More {
  const { json, sketch, ...forms } = value as Written;
  const read = { json: JSON.parse(json) as Json, sketch: sketch ? readSketch(sketch) : null };
  return { ...forms, ...read, notes, warnings } as Answer<Json> & More;
}
