import { readFileSync } from "node:fs";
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
  ["tiles count", { rect: "14x14", pieces: "rectangles" }],
  ["tiles count", { rect: "6x6", pieces: "6-ominoes" }],
  ["tiles disassemble", { board: bundled("burr.xmpuzzle") }],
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

for (const [screen, words] of [
  ["cameras", "Proven best"],
  ["tiles", "Covered 41 cells"],
  ["towers", "Unique"],
]) {
  test(`the first example is solved after at most 1.5 MB, gzipped: ${screen}`, async ({ page, app }) => {
    test.skip(process.env.PROFILE === "dev", "only the optimised build is small");
    const fetched = new Set();
    page.context().on("request", (request) => fetched.add(request.url()));
    await page.goto(`#${screen}`);
    await app.says(words);
    const files = [...fetched].filter((url) => url.startsWith("http")).map((url) => new URL(url).pathname);
    const sizeOf = (path) =>
      gzipSync(readFileSync(new URL(`../dist${path.replace(/\/$/, "/index.html")}`, import.meta.url))).length;
    expect(files.reduce((sum, path) => sum + sizeOf(path), 0)).toBeLessThan(1.5e6);
  });
}
