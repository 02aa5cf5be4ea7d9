import { expect, test } from "./page.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const CCTV = "4 6\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 1 0 6 0\n0 0 0 0 0 0";

/** The second click waits for the dialog to close, as that of a hand does. */
async function doubleClickOut(app, name) {
  const { mouse } = app.page;
  await app.press(name);
  await expect(app.page.getByRole("dialog")).toHaveCount(0);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test("a double click that closes a dialog paints nothing beneath it", async ({ page, app }) => {
  await page.goto("#rays");
  await app.press("Paste a map");
  await app.type("The map as text", CCTV);
  await doubleClickOut(app, "Use this map");
  await app.says("20 blind cells");
  const map = await app.map();
  await app.press("Paste a map");
  await doubleClickOut(app, "Cancel");
  await app.press("Share a link");
  await doubleClickOut(app, "Copy the link");
  await app.press("Paste a map");
  await app.button("Cancel").dblclick();
  expect(await app.map()).toEqual(map);
  await app.says("20 blind cells");
});

test("a double click removes one model", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await app.choose("Models");
  await app.button("Remove dome").dblclick();
  await expect(page.getByRole("button", { name: "Remove" })).toHaveCount(2);
});

test("a double click on a button that stays is two clicks", async ({ page, app }) => {
  await page.goto("#towers");
  await app.enter("Rows", "8");
  await app.enter("Rows", "9");
  await app.button("Undo").dblclick();
  await expect(app.field("Rows")).toHaveValue("7");
});
