import { expect, test } from "./page.js";

test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

test("every screen fits 360 pixels", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  const places = ["Plan", "Zones", "Models", "Contest grid", "Tiles", "Board", "Pieces", "Play", "Towers"];
  for (const place of places) {
    await app.choose(place);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(360);
  }
});

test("a finger paints", async ({ page, app }) => {
  await page.goto("#towers");
  await app.press("Clear");
  await app.choose("Clone");
  await app.surface.scrollIntoViewIfNeeded();
  const touches = await page.context().newCDPSession(page);
  for (const [type, point] of [
    ["touchStart", [0.65, 1.65]],
    ["touchMove", [2.65, 1.65]],
    ["touchMove", [4.65, 1.65]],
  ]) {
    const [x, y] = await app.locate(point);
    await touches.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await app.press("Paste a map");
  await expect(page.getByLabel("The map as text")).toHaveValue(/^\.+\nnnnnn\.+\n/);
});

test("a pinch paints nothing", async ({ page, app }) => {
  await page.goto("#towers");
  await app.says("Unique");
  const touches = await page.context().newCDPSession(page);
  const [x, y] = await app.locate([3.65, 0.65]);
  const fingers = [
    { x, y, id: 0 },
    { x: x + 60, y: y + 60, id: 1 },
  ];
  await touches.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers.slice(0, 1) });
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await touches.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers });
  await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await app.says("Unique");
});
