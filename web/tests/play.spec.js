// Pieces by hand, challenges, the calendar, and solids.

import { App, example, expect, test } from "./page.js";

const left = (page) => page.getByRole("list", { name: "Pieces left" }).getByRole("img");
const piece = (page, name) => page.getByRole("list", { name: "Pieces left" }).getByRole("img", { name });

async function playOn(app, preset) {
  await app.page.goto("#tiles");
  await app.pick("Open a puzzle", preset);
  await app.says(/Covered (60|27|72) cells/);
  await app.choose("Play");
}

test("a piece is dragged from the tray, turned, moved and lifted", async ({ page, app }) => {
  await playOn(app, "Pentominoes in 6 × 10");
  await piece(page, "I5").hover();
  await page.mouse.down();
  await page.mouse.move(...(await app.locate([0.65, 2.65])), { steps: 4 });
  await expect(page.locator(".ghost.misfit")).toBeVisible();
  await page.keyboard.press("r");
  await expect(page.locator(".ghost:not(.misfit)")).toBeVisible();
  await page.mouse.up();
  await expect(left(page)).toHaveCount(11);

  await app.dragCells([2, 0], [3, 4]);
  await expect(left(page)).toHaveCount(11);
  await app.idle();
  await app.press("Undo");
  await app.dragCells([0, 0]);
  await expect(left(page)).toHaveCount(12);

  await piece(page, "F5").click();
  const drawing = await piece(page, "F5").innerHTML();
  await app.press("Flip");
  expect(await piece(page, "F5").innerHTML()).not.toBe(drawing);
  await app.dragCells([2, 2]);
  await expect(piece(page, "F5")).toHaveCount(0);
});

test("a piece of triangles comes down the right way up on any cell", async ({ page, app }) => {
  await playOn(app, "Hexiamonds");
  for (const x of [4.2, 4.7]) {
    await piece(page, "sphinx").click();
    await app.drag([x, 2.4]);
    await expect(piece(page, "sphinx")).toHaveCount(0);
    await app.press("Lift every piece");
  }
});

test("a solid piece is laid in two strokes, though the first is a piece too", async ({ page, app }) => {
  await playOn(app, "Soma cube");
  await app.drag([0.65, 1.3], [1.65, 1.3], [1.65, 2.3]);
  await app.drag([5.45, 1.3]);
  await app.press("Lay this piece");
  await expect(piece(page, "P4")).toHaveCount(0);
  await expect(piece(page, "V3")).toHaveCount(1);
});

test("a challenge keeps its clues, and a friend gets it without the maker's moves", async ({ page, app, browser }) => {
  await playOn(app, "Pentominoes in 6 × 10");
  await app.press("Make a challenge");
  await app.says("exactly one solution");
  await app.idle();
  const loose = await left(page).count();
  await page.locator(".clue").first().click({ force: true });
  await app.says("That piece is a clue");
  const sheet = String(await app.download("Download it"));
  for (let hints = 0; hints < loose; hints++) await app.press("Give me a hint");
  await app.says("the puzzle is solved");
  await app.reload();
  expect(String(await app.download("Download it"))).toBe(sheet);

  await app.press("Share a link");
  const friend = new App(await browser.newPage());
  await friend.page.goto(await app.field("Link").inputValue());
  await friend.says("A challenge");
  await expect(left(friend.page)).toHaveCount(loose);
  await friend.page.close();
});

test("each visit draws other samples", async ({ page, app }) => {
  const samples = new Set();
  for (let visit = 0; visit < 2; visit++) {
    await page.goto("about:blank");
    await page.goto("#tiles");
    await app.pick("Open a puzzle", "Lozenges in a hexagon");
    await app.says("A tiling at random");
    samples.add(await app.surface.innerHTML());
  }
  expect(samples.size).toBe(2);
});

test("a date is two taps, and the next day opens on its own", async ({ page, app }) => {
  await page.clock.setFixedTime(new Date(2030, 11, 25));
  await page.goto("#tiles");
  await app.says("Covered 41 cells");
  await app.dragCells([0, 2]);
  await app.dragCells([2, 6]);
  await app.dragCells([6, 1]);
  await expect(app.field("Month")).toHaveValue("Mar");
  await expect(app.field("Day")).toHaveValue("30");
  await app.says("Covered 41 cells");
  await app.reload();
  await expect(app.field("Month")).toHaveValue("Mar");
  await page.clock.setFixedTime(new Date(2030, 11, 26));
  await app.reload();
  await expect(app.field("Month")).toHaveValue("Dec");
  await expect(app.field("Day")).toHaveValue("26");
});

/** Once two in a row are the same. */
async function stillPicture(page) {
  const canvas = page.getByRole("img", { name: "The puzzle in space" });
  let pictures = [];
  const isStill = async () => {
    pictures = [pictures.at(-1), (await canvas.screenshot()).toString("base64")];
    return pictures[0] === pictures[1] && pictures[1].length > 8000;
  };
  await expect.poll(isStill).toBe(true);
  return pictures[1];
}

test("a burr is opened, taken apart move by move, and downloaded to print", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.give("Open a BurrTools file", example("burr.xmpuzzle"));
  await app.says("This assembly comes apart");
  await app.press("Take apart");
  await app.says("Of 20 assemblies, 1 comes apart, at level 6");
  const whole = await stillPicture(page);
  await app.press("Next move");
  await app.says(/Move 1 of \d+: Slide/);
  expect(await stillPicture(page)).not.toBe(whole);
  await app.press("Play the moves");
  await app.says(/Move (\d+) of \1: .* and out/);
  const stl = await app.download("STL to print");
  expect(stl.length).toBe(84 + 50 * stl.readUInt32LE(80));
  await app.reload();
  await app.says("This assembly comes apart");
});

test("a pyramid is turned and pulled apart", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.pick("Open a puzzle", "Kanoodle's pyramid");
  await app.says("Covered 55 cells with 12 pieces");
  const pictures = new Set([await stillPicture(page)]);
  await page.getByRole("img", { name: "The puzzle in space" }).press("ArrowLeft");
  pictures.add(await stillPicture(page));
  await page.getByLabel("Pull apart").fill("1");
  pictures.add(await stillPicture(page));
  expect(pictures.size).toBe(3);
  await app.choose("By layers");
  await expect(page.getByText("Layer 1, bottom")).toBeVisible();
});
