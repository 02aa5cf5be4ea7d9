import { readFileSync } from "node:fs";
import { command, example, expect, scratch, test } from "./page.js";

test("a pasted map gets its shots, its conflict and its uniqueness", async ({ page, app }) => {
  await page.goto("#towers");
  await app.paste("3 3\r\nT . n\r\n. . .\r\nn . .");
  await app.says("Unique: no other aiming");
  await expect(page.locator(".arrow")).toHaveCount(2);

  await app.choose("Clone");
  await app.dragCells([2, 0]);
  await app.says("Not unique");
  await app.dragCells([1, 1]);
  await app.says("Impossible");
  await expect(page.getByLabel("Legend")).toContainText("clone in the conflict");
  await page.getByLabel("Just hit as many").check();
  await app.says("1 clone left alive, proven optimal");

  const impossible = readFileSync(example("impossible.txt"), "utf8");
  await page.getByLabel("Just hit as many").uncheck();
  await app.paste(impossible);
  const [headline, ...steps] = command(["towers", "aim"], impossible).trim().split("\n");
  await app.says(headline);
  await expect(page.getByRole("region", { name: "Reason" }).getByRole("listitem")).toHaveText(steps);
});

test("a bad map is refused at its place, and the old one stays", async ({ page, app }) => {
  await page.goto("#towers");
  await app.paste("T.n\n.<.");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 2, column 2");
  await app.press("Cancel");
  await expect(page.getByLabel("Rows")).toHaveValue("7");
});

test("the keyboard paints, undoes and redoes", async ({ page, app }) => {
  await page.goto("#towers");
  await app.press("Clear");
  await app.choose("Clone");
  await app.surface.focus();
  for (const key of ["ArrowDown", "Space", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByText("Row 2, column 2: Clone")).toBeAttached();
  await app.says("Impossible");
  await page.keyboard.press("Control+z");
  await app.says("Unique");
  await page.keyboard.press("Control+Shift+z");
  await app.says("Impossible");
});

test("ray cameras are pasted, painted and aimed", async ({ page, app }) => {
  await page.goto("");
  await app.choose("Contest grid");
  await app.paste("2 4\n0 1 0 0\n0 0 6 0");
  await app.says("4 blind cells of 6, proven optimal");
  await app.choose("5: Four ways");
  await app.dragCells([0, 1]);
  await app.says("2 blind cells of 6, proven optimal");
});

test("Shift with an arrow paints with the brush that is chosen now", async ({ page, app }) => {
  await page.goto("#towers");
  await app.press("Clear");
  await app.choose("Tower");
  await app.surface.press("Space");
  await app.choose("Clone");
  await app.surface.press("Shift+ArrowRight");
  expect((await app.map())[0]).toMatch(/^Tn\./);
});

test("a sample with a cell missing is not taken for one row", async ({ page, app }) => {
  await page.goto("#rays");
  await app.paste("4 6 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 6 0 0 0 0 0 0");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("size");
  await app.press("Cancel");
  await expect(app.button("Undo")).toBeDisabled();

  await app.paste("Sample input\n2 4\n0 1 0 0\n0 0 6 0");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Sample input");
  await app.press("Use it anyway, as 2 × 4 cells");
  await app.says("4 blind cells of 6");
});

test("the aimed map is copied and downloaded as the command prints it", async ({ page, app, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#towers");
  await app.says("Unique");
  const aimed = command(["towers", "aim"], (await app.map()).join("\n"));
  expect(String(await app.download("Download it"))).toBe(aimed);
  await app.press("Copy the answer");
  await expect(page.getByRole("status")).toHaveText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(aimed);

  // Each of these towers has one way to hit its two clones.
  for (const [map, ways] of [
    ["nT\n.n", "left and down"],
    ["Tn\nn.", "down and right"],
    ["n.\nTn", "right and up"],
    [".n\nnT", "up and left"],
  ]) {
    const [digit] = command(["towers", "aim"], map).match(/\d/);
    await expect(page.getByText("A tower's digit")).toContainText(`${digit} ${ways}`);
  }

  await app.paste(readFileSync(example("impossible.txt"), "utf8"));
  await app.says("Impossible");
  await expect(app.button("Copy the answer")).toBeDisabled();
});

test("each answer passes the judge's check", async ({ page, app }) => {
  for (const [screen, problem, map, words] of [
    ["towers", "towers", "3 4\nn.T.\n.#n.\nnT..\n", /nique/],
    ["rays", "cctv", readFileSync(example("cameras.txt"), "utf8"), "21 blind"],
  ]) {
    await page.goto(`#${screen}`);
    await app.paste(map);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await app.says(words);
    const answer = scratch("answer.txt", await app.download("Download it"));
    const jury = scratch("jury.txt", command(["judge", "solve", problem], map));
    const files = [scratch("input.txt", map), jury, answer];
    expect(command(["judge", "check", problem, "--style", "cms", ...files])).toBe("1.0\n");
  }
});

test("a conflict on a large map is ringed, numbered, and zoomed to", async ({ page, app }) => {
  await page.goto("#towers");
  const rows = Array.from({ length: 100 }, (_, row) => (row === 89 ? "n".padStart(90, ".") : "").padEnd(100, "."));
  await app.paste(rows.join("\n"));
  await app.says("Impossible");
  await expect(app.surface.getByText("90", { exact: true })).toHaveCount(2);
  const ring = page.locator(".ring");
  expect((await ring.boundingBox()).width).toBeGreaterThan(20);
  for (let times = 0; times < 3; times++) await app.press("Zoom in");
  await expect(app.surface.locator("circle, path[d^='M-.22']").first()).toBeInViewport();
  await app.surface.press("ArrowDown");
  await expect(page.locator(".cursor")).toBeInViewport();
});

test("the keyboard is served after a dialog, on any layout, and during a drag", async ({ page, app }) => {
  await page.goto("#towers");
  await app.paste("nT\n.n");
  await expect(app.button("Paste a map")).toBeFocused();
  await app.says("Unique");
  await app.surface.press("ArrowRight");
  await expect(page.getByText("Row 1, column 2: Tower, pointing left and down")).toBeAttached();

  await app.choose("Wall");
  await page.mouse.move(...(await app.locate([0.65, 1.65])));
  await page.mouse.down();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await app.map()).toEqual(["nT", ".n"]);

  await app.surface.dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true, bubbles: true });
  await expect(app.field("Rows")).toHaveValue("7");
});
