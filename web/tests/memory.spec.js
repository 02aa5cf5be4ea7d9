import { CHROMIUM } from "./browsers.js";
import { test } from "./page.js";

// 64 MB, which the worker knows nothing of.
test.use({ launchOptions: { ...CHROMIUM, args: [...CHROMIUM.args, "--js-flags=--wasm-max-mem-pages=1024"] } });

test("the page recovers when its worker runs out of memory", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.pick("Open a puzzle", "Empty board");
  await app.choose("Board");
  await app.type("Rows", "24");
  await app.type("Columns", "24");
  await app.choose("Solve");
  await app.press("Count");
  await app.says("The browser ran out of memory");
  await app.press("Find a tiling");
  await app.says("Covered 576 cells");
});
