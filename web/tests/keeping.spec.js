import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { App, example, expect, test } from "./page.js";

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
  await app.reload();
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

async function newWindow(context, address) {
  const app = new App(await context.newPage());
  await app.page.goto(address);
  return app;
}

test("two windows keep their own work and history, and neither's is lost with its window", async ({
  page,
  app,
  context,
}) => {
  await page.goto("#towers");
  await app.enter("Rows", "8");
  await app.kept();
  const other = await newWindow(context, "#towers");
  await expect(other.field("Rows")).toHaveValue("8");
  await app.enter("Rows", "9");
  await app.enter("Rows", "10");
  await app.kept();
  await other.enter("Columns", "12");
  await other.kept();

  await app.reload();
  await expect(app.field("Rows")).toHaveValue("10");
  await expect(app.field("Columns")).toHaveValue("11");
  await app.press("Undo");
  await expect(app.field("Rows")).toHaveValue("9");
  await app.kept();
  await other.reload();
  await expect(other.field("Columns")).toHaveValue("12");
  await other.page.close();

  const third = await newWindow(context, "#towers");
  await expect(third.field("Rows")).toHaveValue("9");
  await third.field("Other windows' work").selectOption({ index: 1 });
  await expect(third.field("Columns")).toHaveValue("12");
});

test("visits that follow each other leave no other work, and only a few copies", async ({ page, app, context }) => {
  for (let rows = 8; rows < 20; rows++) {
    const visit = await newWindow(context, "#towers");
    await expect(visit.field("Rows")).toHaveValue(`${rows - 1}`);
    await visit.enter("Rows", `${rows}`);
    await visit.kept();
    await visit.page.close();
  }
  await page.goto("#towers");
  await expect(app.field("Rows")).toHaveValue("19");
  await expect(app.field("Other windows' work")).toHaveCount(0);
  const keys = await inStore(page, "getAllKeys");
  expect(keys.filter((key) => key.includes("copy"))).toHaveLength(9);
});

/** Calls a method of the page's store in the browser. */
function inStore(page, method, ...values) {
  return page.evaluate(
    async ([name, given]) => {
      const ended = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await ended(indexedDB.open("keyval-store"));
      const store = database.transaction("keyval", "readwrite").objectStore("keyval");
      return ended(store[name](...given));
    },
    [method, values],
  );
}

test("work that was kept under one key for all windows opens, with its history", async ({ page, app }) => {
  await page.goto("#towers");
  await app.says("Unique");
  const steps = [{ ...TOWERS, most: false }, TOWERS].map((work) => ({ gridcover: "towers", format: 1, work }));
  await inStore(page, "put", steps, "towers");
  await app.reload();
  await app.says("1 clone left alive");
  await app.reload();
  await app.says("1 clone left alive");
  await app.press("Undo");
  await app.says("Impossible");
});

test("a link says that it replaces the map, which undo still reaches after many edits and a reload", async ({
  page,
  app,
}) => {
  const link = `#towers=${codeOf({ gridcover: "towers", format: 1, work: TOWERS })}`;
  await page.goto("#towers");
  await app.dragCells([0, 0]);
  const own = await app.map();
  await page.goto("#towers=cut");
  await expect(page.getByRole("alert")).toContainText("Your own work is as it was");
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("This is the link's puzzle");
  await expect(page.getByText("as it was")).toHaveCount(0);
  await app.press("Bring mine back");
  expect(await app.map()).toEqual(own);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.goto(link);
  await app.says("1 clone left alive");
  for (let rows = 2; rows < 15; rows++) await app.enter("Rows", `${rows}`);
  await app.reload();
  await expect(app.field("Rows")).toHaveValue("14");
  for (let step = 0; step < 11; step++) await app.press("Undo");
  expect(await app.map()).toEqual(own);
});

test("a link opens after a mail program has had it, and Back stays on the page", async ({ page, app }) => {
  const code = codeOf({ gridcover: "towers", format: 1, work: TOWERS });
  for (const hash of [`#towers%3D${code}`, `#towers=${code}.`, `#towers=${code}%3D%3D).`]) {
    await page.goto("about:blank");
    await page.goto(hash);
    await app.says("1 clone left alive");
    await expect(page.getByText("damaged")).toHaveCount(0);
    await app.press("Example");
    await app.kept();
  }
  await app.choose("Tiles");
  await app.says("Covered 41 cells");
  await page.goBack();
  await expect(page.getByRole("radio", { name: "Towers" })).toBeChecked();
});

test("a solver that failed to load says so, and is tried again", async ({ page, app, context }) => {
  await context.route("**/*.wasm", (route) => route.abort());
  await page.goto("");
  await app.says("The solver could not be loaded");
  await expect(page.getByText("This drawing could not be read")).toHaveCount(0);
  await context.unroute("**/*.wasm");
  await app.press("Try again");
  await app.says("Proven best");
});

test("a project that was kept in format 1 opens whole, and joins the list", async ({ page, app }) => {
  const kept = JSON.parse(readFileSync(new URL("format-1.json", import.meta.url)));
  await page.goto("#towers");
  await app.says("Unique");
  await inStore(page, "put", [kept], "cameras");
  await page.goto("about:blank");
  await page.goto("#cameras");
  await app.says("1 camera sees");
  expect(await app.saved()).toEqual(kept.work);
  await app.choose("Plan");
  await app.press("Example");
  await app.says("Proven best");
  await page.getByRole("button", { name: /^Projects/ }).click();
  await expect(page.getByRole("list", { name: "Other projects" })).toContainText(kept.work.source.map.name);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline, drawings and the manual too", async ({ page, app, context }) => {
    await page.goto("#towers");
    await app.enter("Rows", "9");
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
    await context.setOffline(true);
    await app.reload();
    await expect(app.field("Rows")).toHaveValue("9");
    await app.says(/nique/);
    await app.choose("Cameras");
    await app.open(example("shop.svg"));
    await app.says("The plan as it was read");
    await page.goto(await page.getByRole("link", { name: "Manual" }).getAttribute("href"));
    await expect(page.getByRole("heading", { name: "The page" })).toBeVisible();
  });
});
