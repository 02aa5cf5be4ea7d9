// A short pass over each screen, in a second browser.

import { example, expect, test } from "./page.js";

test("each screen solves, edits and keeps its work", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await app.press("Add a camera");
  await app.drag([74, 50], [100, 60]);
  await app.says("6 cameras see");
  await expect(page.getByAltText("A simulated view")).toBeVisible();
  await app.open(example("shop.svg"));
  await app.says("The plan as it was read");

  await app.choose("Tiles");
  await app.says("Covered 41 cells");
  await app.choose("Play");
  await app.press("Give me a hint");
  await app.says("Hint: lay");

  await app.choose("Towers");
  await app.paste("nT\n.n");
  await app.says("Unique");
  await app.reload();
  await expect(app.field("Rows")).toHaveValue("2");
});
