import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { command, expect, test } from "./page.js";
import { SHOP_PLAN, askWorker, bundled, randomMap, wordsOf } from "./questions.js";

const SHOP = { map: SHOP_PLAN, models: bundled("models.csv") };
const ROOMS = randomMap(36, ".".repeat(19) + "#");

const QUESTIONS = [
  ["towers aim", { map: randomMap(60, "..........####nT"), most: true }],
  ["towers aim", { map: randomMap(200, ".".repeat(60) + "#".repeat(30) + "T") }],
  ["cameras aim", { map: randomMap(100, "0".repeat(80) + "66666612345") }],
  ["cameras aim", { map: randomMap(64, "0".repeat(130) + "12") }],
  ["cameras place", { map: ROOMS, fov: 360, range: 6, coverage: 100 }],
  ["cameras place", { map: ROOMS, range: 12, budget: 5 }],
  ["cameras place", { ...SHOP, zones: bundled("shop.csv"), density: "observe", mount_height: "2.8m" }],
  ["cameras place", { ...SHOP, money: 300 }],
  ["cameras show", { map: bundled("office.png"), clean: true, width: "24m", cameras: bundled("office.csv") }],
  ["cameras show", { map: bundled("shop.svg"), paper_scale: "1:100" }],
  ["tiles count", { rect: "18x18" }],
  ["tiles count", { rect: "30x30", pieces: "domino" }],
  ["tiles count", { rect: "8x8", pieces: "tetrominoes", up_to_symmetry: true }],
  ["tiles count", { rect: "6x10", pieces: "pentominoes:1" }],
  ["tiles count", { box: "3x3x3", pieces: "soma:1" }],
  ["tiles find", { rect: "100x101", pieces: "Y5" }],
  ["tiles find", { rect: "10x10", pieces: "T4" }],
  ["tiles find", { rect: "6x6", lattice: "triangle", pieces: "hexiamonds:1" }],
  ["tiles sample", { rect: "12x12" }],
  ["tiles sample", { shape: "aztec:12", pieces: "domino" }],
  ["tiles list", { rect: "5x11", pieces: "kanoodle:1", limit: 1 }],
  ["tiles pack", { rect: "11x11", pieces: "X5" }],
  ["tiles hint", { board: bundled("position.txt"), pieces: "pentominoes:1" }],
  ["tiles challenge", { rect: "6x10", pieces: "pentominoes:1" }],
];

test("the same question gets the command's answer, byte for byte", async ({ page }) => {
  test.slow();
  await page.goto("#towers");
  for (const [name, keys] of QUESTIONS) {
    const words = wordsOf(name, keys);
    expect.soft((await askWorker(page, name, keys)).json, words.join(" ")).toBe(command(words));
  }
});

test("each module is at most 3 MB gzipped", () => {
  test.skip(process.env.PROFILE === "dev", "only the optimised build is small");
  const assets = new URL("../dist/assets/", import.meta.url);
  const modules = readdirSync(assets).filter((name) => name.endsWith(".wasm"));
  expect(modules).toHaveLength(2);
  for (const name of modules) expect(gzipSync(readFileSync(new URL(name, assets))).length).toBeLessThan(3e6);
});
