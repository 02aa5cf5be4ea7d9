import { deflateSync } from "node:zlib";
import { expect, test } from "./page.js";

const codeOf = (kept) => deflateSync(JSON.stringify(kept)).toString("base64url");
const TOWERS = { grid: { lattice: "square", rows: 1, cols: 3, layers: 1, cells: "nTn" }, most: true };
const TILES = {
  grid: { lattice: "hex", rows: 2, cols: 2, layers: 1, cells: "...." },
  labels: [],
  pieces: "domino",
  moves: "all",
  gaps: false,
  upToSymmetry: false,
  laid: [],
};

test("work and its undo survive a reload", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.pick("Open a puzzle", "Kanoodle");
  await app.says("Covered 55 cells");
  await page.reload();
  await app.says("Covered 55 cells");
  await app.press("Undo");
  await app.press("Find a tiling");
  await app.says("Covered 41 cells");
});

test("a link carries a puzzle to another browser", async ({ page, app, browser }) => {
  await page.goto("#tiles");
  await app.pick("Open a puzzle", "Soma cube");
  await app.says("Covered 27 cells");
  await app.press("Share a link");
  const other = await browser.newPage();
  await other.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(other.getByRole("region", { name: "Answer" })).toContainText("Covered 27 cells");
  await other.close();
});

test("links of format 1 open", async ({ page, app }) => {
  await page.goto(`#towers=${codeOf({ gridcover: "towers", format: 1, work: TOWERS })}`);
  await app.says("1 clone left alive");
  await page.goto(`#tiles=${codeOf({ gridcover: "tiles", format: 1, work: TILES })}`);
  await app.says("Covered 4 cells with 2 pieces");
});

test("a damaged link says so, and loses nothing", async ({ page, app }) => {
  await page.goto("#towers");
  await app.enter("Rows", "5");
  const kept = { gridcover: "towers", format: 1, work: TOWERS };
  for (const [code, words] of [
    [codeOf(kept).slice(0, -6), "cut off"],
    ["%%%", "damaged"],
    [codeOf({ ...kept, format: 9 }), "format 9"],
    [codeOf({ ...kept, work: { ...TOWERS, grid: { ...TOWERS.grid, rows: 2 } } }), "damaged, at grid"],
    [codeOf({ ...kept, gridcover: "tiles" }), "does not hold"],
  ]) {
    await page.goto(`#towers=${code}`);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByLabel("Rows")).toHaveValue("5");
  }
});
