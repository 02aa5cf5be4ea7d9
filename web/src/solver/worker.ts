// Runs the WebAssembly solver, away from the page's own thread.

import camerasUrl from "../../wasm/cameras_bg.wasm?url";
import drawingsUrl from "../../wasm/drawings_bg.wasm?url";
import puzzlesUrl from "../../wasm/puzzles_bg.wasm?url";
import type { Message, Module, News, Order } from "./protocol";

const MILLISECONDS_A_TICK = 100;

// WebAssembly has 4 GB at most, and a browser tells how much its device has only roughly, if at all.
const deviceGigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
const MEMORY_LIMIT = Math.min(deviceGigabytes / 4, 2) * 2 ** 30;

type Respond = (request: string, memoryLimit: number) => string;

const MODULES = {
  cameras: { url: camerasUrl, bindings: () => import("../../wasm/cameras.js") },
  puzzles: { url: puzzlesUrl, bindings: () => import("../../wasm/puzzles.js") },
  drawings: { url: drawingsUrl, bindings: () => import("../../wasm/drawings.js") },
};

async function load(module: Module): Promise<Respond> {
  const bindings = await MODULES[module].bindings();
  await bindings.default({ module_or_path: MODULES[module].url });
  return bindings.respond;
}

function tell(message: Message): void {
  postMessage(message);
}

function isRevoked(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** What the solver calls while it works on one order. */
class Host {
  panic: string | null = null;
  private news: News | null = null;
  private hasStopped = false;
  private nextTick = performance.now() + MILLISECONDS_A_TICK;

  constructor(private readonly stopUrl: string) {}

  isStopped(): boolean {
    if (!this.hasStopped && performance.now() >= this.nextTick) {
      this.hasStopped = isRevoked(this.stopUrl);
      if (this.hasStopped) tell({ isStopping: true });
      else if (this.news) tell({ news: this.news });
      this.news = null;
      this.nextTick = performance.now() + MILLISECONDS_A_TICK;
    }
    return this.hasStopped;
  }

  reportGap(best: number, bound: number): void {
    this.news = { ...this.news, figures: { best, bound } };
  }

  reportDone(done: number): void {
    this.news = { ...this.news, figures: { done } };
  }

  reportCameras(cameras: string): void {
    this.news = { ...this.news, cameras };
  }

  reportPanic(message: string): void {
    this.panic = message;
  }
}

let loaded: Promise<Respond> | undefined;

async function serve({ module, request, stopUrl }: Order): Promise<Message> {
  let respond: Respond;
  try {
    respond = await (loaded ??= load(module));
  } catch {
    const help = "check the connection, and use a browser from 2023 or later";
    return { error: { kind: "crash", cause: "the solver could not be loaded", help } };
  }
  const host = new Host(stopUrl);
  Object.assign(globalThis, { host });
  try {
    return JSON.parse(respond(JSON.stringify(request), MEMORY_LIMIT)) as Message;
  } catch {
    const explanation = host.panic
      ? { cause: host.panic, help: "this is a bug in gridcover; please report it with the input" }
      : { cause: "the browser ran out of memory", help: "make the problem smaller, or use the gridcover command" };
    return { error: { kind: "crash", ...explanation } };
  }
}

addEventListener("message", (event: MessageEvent<Order>) => void serve(event.data).then(tell));
