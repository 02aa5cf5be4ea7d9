// `node bench.js BINARY` times the built page's worker beside a release build of the command, on one thread.

import { chromium } from "@playwright/test";
import { preview } from "vite";
import { CHROMIUM } from "./tests/browsers.js";
import { command } from "./tests/page.js";
import { SHOP_PLAN, askWorker, bundled, randomMap, wordsOf } from "./tests/questions.js";

process.env.GRIDCOVER = process.argv[2];

const NEEDS = { models: bundled("models.csv"), zones: bundled("shop.csv"), density: "observe", mount_height: "2.8m" };

const QUESTIONS = {
  "towers on 2000 x 2000": ["towers aim", { map: randomMap(2000, ".".repeat(60) + "#".repeat(200) + "T") }],
  "ray cameras on 1000 x 1000": ["cameras aim", { map: randomMap(1000, "0".repeat(110) + "6".repeat(12) + "12345") }],
  "the example office's cameras": [
    "cameras place",
    { map: bundled("office.png"), width: "24m", min_wall: "3cells", range: "10m" },
  ],
  "the example shop's quote": ["cameras place", { map: SHOP_PLAN, ...NEEDS }],
  "cleaning the example office": ["cameras show", { map: bundled("office.png"), clean: true, width: "24m" }],
  "L-trominoes on 21 x 21": ["tiles count", { rect: "21x21" }],
  "tetrominoes on 10 x 10": ["tiles count", { rect: "10x10", pieces: "tetrominoes" }],
  "dominoes on 60 x 60": ["tiles count", { rect: "60x60", pieces: "domino" }],
  "pentominoes in 6 x 10": ["tiles count", { rect: "6x10", pieces: "pentominoes:1" }],
  "pentominoes in 3 x 4 x 5": ["tiles count", { box: "3x4x5", pieces: "pentominoes:1" }],
  "finding Y5 in 15 x 15": ["tiles find", { rect: "15x15", pieces: "Y5" }],
};

async function median(time) {
  return [await time(), await time(), await time()].toSorted((a, b) => a - b)[1];
}

const server = await preview({ root: import.meta.dirname, preview: { host: "127.0.0.1" } });
const browser = await chromium.launch(CHROMIUM);
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls.local[0]}#towers`);
console.log("| work | command | browser | ratio |\n| --- | --- | --- | --- |");
for (const [work, [name, keys]] of Object.entries(QUESTIONS)) {
  const native = await median(() => {
    const start = performance.now();
    command(wordsOf(name, keys));
    return (performance.now() - start) / 1000;
  });
  const own = await median(async () => (await askWorker(page, name, keys)).seconds);
  console.log(`| ${work} | ${native.toPrecision(2)} s | ${own.toPrecision(2)} s | ${(own / native).toFixed(1)} |`);
}
await browser.close();
await server.close();
