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

/** A finger, as the browser hears of it from a screen. Its events bear their own times, a frame apart. */
async function finger(page) {
  const touches = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  return (type, ...points) => {
    timestamp += 0.03;
    const touchPoints = points.map(([x, y]) => ({ x, y }));
    return touches.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  };
}

/** The page's clock stands still meanwhile, so that a slow machine cannot make a rest of it. */
async function swipeUp(page, [x, y]) {
  const touch = await finger(page);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await touch("touchStart", [x, y]);
  for (let step = 1; step <= 6; step++) await touch("touchMove", [x + step, y - 20 * step]);
  await touch("touchEnd");
  await page.clock.resume();
}

for (const [screen, ...choices] of [["towers"], ["tiles", "Board"], ["tiles", "Play"], ["cameras", "Plan"]]) {
  test(`a swipe scrolls, and changes nothing: ${[screen, ...choices].join(", ")}`, async ({ page, app }) => {
    await page.clock.install();
    await page.goto(`#${screen}`);
    await app.says(/Unique|Covered|Proven best/);
    for (const choice of choices) await app.choose(choice);
    await page.evaluate(() => scrollTo(0, 0));
    const drawing = await app.surface.innerHTML();
    const { x, y, width, height } = await app.surface.boundingBox();
    await swipeUp(page, [x + width / 2, y + height * 0.7]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await app.surface.innerHTML()).toBe(drawing);
    await app.says(/Unique|and then find|Drag a piece|Proven best/);
  });
}

test("a tap paints a cell, and a finger that has rested paints down the board", async ({ page, app }) => {
  await page.goto("#towers");
  await app.press("Clear");
  await app.choose("Clone");
  await page.evaluate(() => scrollTo(0, 0));
  const touch = await finger(page);
  await touch("touchStart", await app.locate([0.65, 4.65]));
  await expect(page.getByText("Row 5, column 1: Clone")).toBeAttached();
  for (const row of [3, 2, 1]) await touch("touchMove", await app.locate([0.65, row + 0.65]));
  await touch("touchEnd");
  await page.touchscreen.tap(...(await app.locate([8.65, 0.65])));
  await expect(page.getByText("Row 1, column 9: Clone")).toBeAttached();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect((await app.map()).map((row) => row[0]).join("")).toBe(".nnnn..");
});

test("a double tap on Stop starts no new search", async ({ page, app }) => {
  await page.goto("#tiles");
  await app.pick("Open a puzzle", "Empty board");
  await app.choose("Board");
  await app.type("Rows", "39");
  await app.type("Columns", "41");
  await app.choose("Pieces");
  await app.type("The same as text", "X5,W5");
  await app.choose("Solve");
  await app.press("Pack");
  await app.says("Best so far");
  await app.button("Stop").scrollIntoViewIfNeeded();
  const touch = await finger(page);
  const { x, y, width, height } = await app.button("Stop").boundingBox();
  const tap = async () => {
    await touch("touchStart", [x + width / 2, y + height / 2]);
    await touch("touchEnd");
  };
  await page.evaluate(() => addEventListener("mouseup", (event) => (window.taps = event.detail), true));
  await tap();
  await app.says("Not proven best");
  await tap();
  await expect.poll(() => page.evaluate(() => window.taps)).toBe(2);
  await expect(app.answer).toHaveAttribute("aria-busy", "false");
  await app.says("Not proven best");
});

test("a tap that leaves Rows reaches its control, though the new size moves that", async ({ page, app }) => {
  await page.goto("#towers");
  await app.says("Unique");
  await app.type("Rows", "14");
  await page.getByRole("radio", { name: "Wall" }).tap();
  await expect(page.getByRole("radio", { name: "Wall" })).toBeChecked();
  await app.type("Rows", "3");
  await app.button("Share a link").tap();
  await app.press("Cancel");
  expect(await app.map()).toHaveLength(3);
});

for (const [held, viewport] of [
  ["upright", { width: 360, height: 720 }],
  ["sideways", { width: 720, height: 360 }],
]) {
  test(`the board, the tray and any control are in view together: ${held}`, async ({ page, app }) => {
    await page.setViewportSize(viewport);
    await page.goto("#tiles");
    await app.choose("Play");
    await app.press("Make a challenge");
    await app.says("exactly one solution");
    await app.button("End it").scrollIntoViewIfNeeded();
    for (const part of [app.surface, page.getByRole("list", { name: "Pieces left" }), app.answer]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect((await app.surface.boundingBox()).height).toBeGreaterThan(220);
    await app.press("End it");
  });
}
