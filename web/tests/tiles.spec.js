import { expect, test } from "./page.js";

const open = (app, preset) => app.pick("Open a puzzle", preset);

test("it opens on today's calendar, solved", async ({ page, app }) => {
  await page.clock.setFixedTime(new Date(2030, 11, 25));
  await page.goto("#tiles");
  await app.says("Covered 41 cells with 8 pieces");
  await app.press("Count");
  await app.says("92 tilings");
});

test("each preset is tiled, or shows why it cannot be", async ({ page, app }) => {
  await page.goto("#tiles");
  for (const [preset, words] of [
    ["Kanoodle", "Covered 55 cells with 12 pieces"],
    ["Aztec diamond", "A tiling at random"],
    ["Tetrahexes", "Covered 28 cells with 7 pieces"],
    ["Lozenges in a hexagon", "A tiling at random"],
    ["Hexiamonds", "Covered 72 cells with 12 pieces"],
    ["Chessboard without two corners", "Impossible"],
  ]) {
    await open(app, preset);
    await app.says(words);
  }
  await expect(page.getByLabel("Legend")).toContainText("marked by the reason");
  await app.press("Pack");
  await app.says("Covered 60 of 62 cells with 30 pieces, proven optimal");
  await open(app, "Soma cube");
  await app.says("Covered 27 cells");
  await page.getByLabel("Count turns and mirror images once").check();
  await app.press("Count");
  await app.says("240 tilings");
});

test("a painted board and a drawn piece are stepped through", async ({ page, app }) => {
  await page.goto("#tiles");
  await open(app, "Empty board");
  await app.choose("Board");
  await app.type("Rows", "3");
  await app.enter("Columns", "3");
  await app.dragCells([2, 0], [2, 2]);
  await app.choose("Pieces");
  await app.press("Remove L3");
  await app.press("Find a tiling");
  await app.says("There are no pieces");
  await app.press("Draw a piece");
  await app.dragCells([1, 1], [1, 2]);
  await app.press("Add this piece");
  await app.choose("Solve");
  await app.press("Step through");
  for (const solution of [1, 2]) {
    await app.says(`Solution ${solution} of 3`);
    await app.press("Next");
  }
  await app.says("Solution 3 of 3");
  await app.press("Previous");
  await app.says("Solution 2 of 3");
});

test("pieces are laid by hand, with hints", async ({ page, app }) => {
  await page.goto("#tiles");
  await open(app, "Pentominoes in 6 × 10");
  await app.choose("Play");
  const left = page.locator(".tray").getByRole("img");
  await app.dragCells([0, 0], [0, 2]);
  await app.says("none of the pieces");
  // A refused drag leaves nothing picked.
  await expect(app.button("Give me a hint")).toBeVisible();
  for (const col of [0, 1, 2, 3, 4]) await app.dragCells([0, col]);
  await app.press("Lay this piece");
  await expect(left).toHaveCount(11);
  await app.press("Give me a hint");
  await app.says("Hint: lay");
  await expect(left).toHaveCount(10);

  await app.press("Lift every piece");
  await app.dragCells([1, 0], [1, 1], [0, 1], [0, 3]);
  await expect(left).toHaveCount(11);
  await app.press("Give me a hint");
  await app.says(/Impossible.*ift/);
  await app.dragCells([1, 1]);
  await expect(left).toHaveCount(12);
});

test("a challenge has one solution, and prints alone", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.choose("Play");
  await app.press("Make a challenge");
  await app.says("exactly one solution");
  expect(String(await app.download("Download it"))).toMatch(/^<svg[^>]*mm"/);
  await page.evaluate(() => (window.print = () => {}));
  await app.press("Print it");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".sheet")).toBeVisible();
  await expect(page.getByRole("banner")).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await app.choose("Solve");
  await app.press("Count");
  await app.says(/^\s*1 tiling/);
});

test("Stop ends a count, and keeps a packing's best", async ({ page, app }) => {
  await page.goto("#tiles");
  await open(app, "Empty board");
  await app.choose("Board");
  await app.type("Rows", "39");
  await app.type("Columns", "41");
  await app.choose("Pieces");
  await app.type("The same as text", "hexominoes:1");
  await app.choose("Solve");
  await page.getByLabel("Let cells stay bare").check();
  await app.press("Count");
  await app.press("Stop");
  await app.says("Stopped before there was an answer");

  await app.choose("Pieces");
  await app.type("The same as text", "X5,W5");
  await app.choose("Solve");
  await app.press("Pack");
  await app.says("Best so far");
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("radio", { name: "Board" })).toBeDisabled();
  await app.press("Stop");
  await app.says(/Not proven best Covered \d+ of 1599/);
});

test("a list goes on after its stream was lost, and by keyboard", async ({ page, app }) => {
  await page.goto("#tiles");
  await open(app, "Pentominoes in 6 × 10");
  await app.says("Covered 60 cells");
  await app.press("Step through");
  await app.press("Next");
  await app.says("Solution 2");
  const drawing = () => app.surface.innerHTML();
  const second = await drawing();
  await app.choose("Pieces");
  await open(app, "Aztec diamond");
  await expect(page.getByLabel("The same as text")).toHaveValue("domino");
  await app.press("Undo");
  await app.press("Next");
  await app.says("Solution 3");
  expect(await drawing()).not.toBe(second);
  await page.getByRole("button", { name: "Next" }).press("Enter");
  await app.says("Solution 4 of 9356");
});

test("the calendar keeps its labels when it is freed or resized", async ({ page, app }) => {
  await page.clock.setFixedTime(new Date(2030, 11, 25));
  await page.goto("#tiles");
  await app.choose("Board");
  await app.type("Rows", "8");
  await app.type("Columns", "8");
  await app.press("Find a tiling");
  await app.says("Impossible");
  await app.press("Free every cell");
  await expect(app.surface.locator("text")).toHaveCount(12 + 31);
  await app.dragCells([1, 5]);
  await expect(page.getByText("Row 2, column 6: Dec blocked")).toBeAttached();
});

test("pieces that were laid for another date are named as the cause, and lifted", async ({ page, app }) => {
  await page.clock.setFixedTime(new Date(2030, 11, 31));
  await page.goto("#tiles");
  await app.choose("Play");
  for (const left of [7, 6, 5, 4]) {
    await app.press("Give me a hint");
    await expect(page.locator(".tray").getByRole("img")).toHaveCount(left);
  }
  await app.choose("Board");
  await app.dragCells([2, 0]);
  await app.press("Find a tiling");
  await app.says("not around the pieces that you laid");
  await expect(app.answer).not.toContainText("Impossible");
  await app.press("Lift them, and ask again");
  await app.says("Covered 41 cells");

  await app.press("Undo");
  await app.choose("Solve");
  await app.press("Count");
  await app.press("Lift them, and ask again");
  await app.says("26 tilings");
});

test("a set is one of each of its pieces, however they may move", async ({ page, app }) => {
  const pieces = page.locator(".tray").getByRole("combobox");
  const copies = () => pieces.evaluateAll((selects) => selects.map((select) => select.value));
  await page.goto("#tiles");
  await app.choose("Pieces");
  await app.pick("Use a set", "kanoodle");
  await expect.poll(copies).toEqual(Array(12).fill(":1"));

  await open(app, "Pentominoes in 6 × 10");
  await expect(app.field("The same as text")).toHaveValue("pentominoes:1");
  await app.pick("Pieces may", "Only be turned");
  await expect(app.field("The same as text")).toHaveValue(/^(\w5:1,?){12}$/);
  await app.pick("Use a set", "tetrominoes");
  await expect.poll(copies).toEqual(Array(5).fill(":1"));
  await expect(app.field("Pieces may")).toHaveValue("rotate");

  // Mirror images are one kind while they may be flipped, and two again afterwards.
  await app.enter("The same as text", "L4:1,J4:1");
  await app.pick("Pieces may", "Be turned and flipped");
  await expect.poll(copies).toEqual([":2"]);
  await app.pick("Pieces may", "Only be turned");
  await expect.poll(copies).toEqual([":1", ":1"]);
});

test("the sheet is that of the challenge on the board, after an undo too", async ({ page, app }) => {
  const sheet = async () => String(await app.download("Download it"));
  await page.goto("#tiles");
  await open(app, "Pentominoes in 6 × 10");
  await app.says("Covered 60 cells");
  await app.choose("Play");
  await app.press("Make a challenge");
  const first = await sheet();
  await app.press("Make a challenge");
  await app.idle();
  expect(await sheet()).not.toBe(first);
  await app.press("Undo");
  expect(await sheet()).toBe(first);
  await app.press("Give me a hint");
  await app.says("Hint: lay");
  expect(await sheet()).toBe(first);
  await app.press("Undo");
  await app.press("Undo");
  await expect(app.button("Download it")).toHaveCount(0);
});
