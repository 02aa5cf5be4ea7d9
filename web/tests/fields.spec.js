import { expect, test } from "./page.js";

test.describe("in the example shop", () => {
  test.beforeEach(async ({ page, app }) => {
    await page.goto("");
    await app.says("Proven best");
  });

  test("what is typed is kept when a zone is dragged next", async ({ page, app }) => {
    await app.choose("Zones");
    await page.getByRole("button", { name: "goods door" }).click();
    await app.type("Views", "2");
    await app.drag([70, 100], [80, 108]);
    await app.type("Name", "aisle");
    await app.drag([120, 100], [130, 108]);
    await app.press("Remove this zone");
    await page.getByRole("button", { name: "aisle" }).click();
    await app.press("Remove this zone");
    const { zones } = await app.saved();
    expect(zones.find(({ name }) => name === "goods door").views).toBe("2");
    expect(zones).toHaveLength(11);
  });

  test("a brush's width holds for the stroke that follows it", async ({ app }) => {
    await app.choose("Plan");
    await app.type("Brush width, cm", "100");
    await app.drag([70, 100], [80, 100]);
    const { work } = JSON.parse(await app.download("Save"));
    // Half a metre, on a page of twenty.
    expect(work.touchUps[0].radius).toBeCloseTo(0.025, 4);
  });

  test("nothing is placed while the coverage is out of range", async ({ page, app }) => {
    await app.enter("Time limit, s", "60");
    await app.type("Coverage, %", "120");
    await app.press("Place cameras");
    await expect(page.getByRole("alert")).toHaveText("Type a number from 1 to 100. It was 95.");
    await expect(app.field("Coverage, %")).toHaveValue("120");
    await expect(app.field("Coverage, %")).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(app.field("Coverage, %")).toHaveValue("95");
    // A placement would have been the latest step, or would have locked the history.
    await page.keyboard.press("Control+z");
    await expect(app.field("Time limit, s")).toHaveValue("30");
  });
});

test("Ctrl-Z in Rows brings the lower rows back whole", async ({ page, app }) => {
  await page.goto("#towers");
  const before = await app.map();
  await app.field("Rows").selectText();
  for (const key of ["3", "Enter", "Control+z", "Tab"]) await page.keyboard.press(key);
  expect(await app.map()).toEqual(before);
});

test("Ctrl-Z gives up a draft before it undoes any work", async ({ page, app }) => {
  await page.goto("#towers");
  await app.enter("Rows", "9");
  await app.type("Rows", "2");
  await page.keyboard.press("Control+z");
  expect(await app.map()).toHaveLength(9);
});

test("a press that leaves Rows resizes the map, and paints no cell that it was not aimed at", async ({ page, app }) => {
  await page.goto("#towers");
  const before = await app.map();
  await app.type("Rows", "14");
  await app.dragCells([3, 5]);
  expect(await app.map()).toEqual([...before, ...Array(7).fill(".".repeat(11))]);
});
