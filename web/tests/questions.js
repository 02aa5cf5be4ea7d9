// Questions that go to both the page's worker and the command.

import { readFileSync, readdirSync, writeFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { example } from "./page.js";

const folder = mkdtempSync(join(tmpdir(), "gridcover-"));

class Path {
  constructor(path) {
    this.path = path;
  }

  toJSON() {
    return { name: basename(this.path), base64: readFileSync(this.path, "base64") };
  }
}

export const bundled = (name) => new Path(example(name));

export const SHOP_PLAN = bundled("../web/src/cameras/shop.txt");

/** A seeded map, in which each symbol is as likely as it is frequent in `symbols`. */
export function randomMap(side, symbols) {
  let state = side;
  const next = () => symbols[(state = (state * 48271) % 2147483647) % symbols.length];
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, next).join(""));
  const path = join(folder, `${readdirSync(folder).length}.txt`);
  writeFileSync(path, rows.join("\n"));
  return new Path(path);
}

export function wordsOf(name, keys) {
  const words = [...name.split(" "), "--json", "--threads", "1"];
  for (const [key, value] of Object.entries(keys)) {
    if (key !== "map" && key !== "board") words.push(`--${key.replaceAll("_", "-")}`);
    if (value !== true) words.push(value.path ?? String(value));
  }
  return words;
}

/** The page shows a plan only as a project, so any `cameras show` becomes one. */
function orderFor(name, keys) {
  const ask = { question: { [name]: keys }, forms: [] };
  if (!name.startsWith("cameras")) return { module: "puzzles", request: { puzzles: { ask } } };
  if (name !== "cameras show") return { module: "cameras", request: { cameras: { ask } } };
  const { map, ...settings } = keys;
  const { work: old } = JSON.parse(readFileSync(new URL("format-1.json", import.meta.url)));
  const bare = { touchUps: [], zones: [], models: [], cameras: [], density: "", mountHeight: "" };
  const work = { ...old, ...bare, source: { ...old.source, map, measure: "" }, settings };
  return { module: "drawings", request: { project: { read: { work } } } };
}

/** The built worker's JSON, and the seconds that it took once it had loaded. */
export function askWorker(page, name, keys) {
  const script = readdirSync(new URL("../dist/assets", import.meta.url)).find((file) => file.startsWith("worker"));
  const order = orderFor(name, JSON.parse(JSON.stringify(keys)));
  return page.evaluate(
    async ([url, own]) => {
      const worker = new Worker(url, { type: "module" });
      const send = (request) =>
        new Promise((resolve) => {
          worker.addEventListener("message", ({ data }) => data.news || resolve(data));
          worker.postMessage({ ...own, request, stopUrl: URL.createObjectURL(new Blob(["go on"])) });
        });
      await send({ format: { file: { name: "", text: "" } } });
      const start = performance.now();
      const { value, error } = await send(own.request);
      const seconds = (performance.now() - start) / 1000;
      worker.terminate();
      return { json: value?.json ?? error.cause, seconds };
    },
    [`assets/${script}`, order],
  );
}
