import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { command, example, expect, file, test } from "./page.js";

const cameras = (page) => page.getByRole("list", { name: "Cameras" }).getByRole("button");
const ROOMS = Array.from({ length: 40 }, () => `${".".repeat(49)}#${".".repeat(50)}`).join("\n");

test("it opens on the command's quote for the shop, without the module for drawings", async ({ page, app }) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto("");
  await app.says("Proven best");
  const plan = fileURLToPath(new URL("../src/cameras/shop.txt", import.meta.url));
  const needs = ["--models", example("models.csv"), "--zones", example("shop.csv"), "--density", "observe"];
  const quote = JSON.parse(command(["cameras", "place", plan, ...needs, "--mount-height", "2.8m", "--json"]));
  await app.says(`${quote.sites} sites`);
  await app.says(`costing €${quote.price.toFixed(2)}`);
  const listed = String(await app.download("CSV"));
  for (const { name, row, col } of quote.cameras) expect(listed).toContain(`${name},${row},${col},`);
  expect(String(await app.download("Report"))).toContain("proven optimal");
  expect(String((await app.download("Picture")).subarray(1, 4))).toBe("PNG");
  expect(fetched.filter((url) => url.includes("cameras_bg"))).not.toEqual([]);
  expect(fetched.filter((url) => /drawings|puzzles|Stage/.test(url))).toEqual([]);
});

test("a drawing is cleaned, scaled, and quoted for a sum", async ({ page, app }) => {
  await page.goto("");
  await app.open(example("office.png"));
  await app.says("The scale is a guess");
  await expect(app.answer.getByRole("button")).toHaveText("Set the scale");
  const [, , cols] = (await app.surface.getAttribute("viewBox")).split(" ").map(Number);
  await app.drag([cols / 4, 10], [(3 * cols) / 4, 10]);
  await page.getByLabel("Its real length").fill("a dozen");
  await app.press("Use this length");
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await page.getByLabel("Its real length").fill("12 m");
  await app.press("Use this length");
  await expect(page.getByRole("heading", { name: /office.png 24.0 ×/ })).toBeVisible();
  await expect(app.answer).not.toContainText("guess");

  await app.choose("Cameras");
  await app.choose("Most for a sum");
  await app.type("Sum", "250");
  await app.press("Place cameras");
  await app.says("Placed 2 cameras, costing €239.80");
  expect(String(await app.download("Report"))).toContain("data:image/png");

  await app.open(example("shop.svg"));
  await app.says("The plan as it was read: 194.");
});

test("walls, zones, models and cameras are edited, and the coverage follows", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("rooms.txt", `gridcover plan format=1 scale=0.1\n${ROOMS}`));
  await app.says("39.60 m²");
  await app.choose("Paint floor");
  await app.drag([49.5, 0], [49.5, 40]);
  await app.says("40.00 m²");

  await app.choose("Zones");
  await app.pick("New zones are", "Need not be seen");
  await app.drag([0, 0], [20, 40]);
  await app.says("32.00 m²");
  await app.drag([20, 39.9], [10, 40]);
  await app.says("36.00 m²");
  await app.enter("Name", '<b>"hall", =1</b>');
  await expect(page.getByRole("list", { name: "Zones" })).toContainText('<b>"hall", =1</b>');

  await app.choose("Models");
  const dome = page.getByRole("group", { name: "dome" });
  await app.enter("Price", "cheap", dome);
  await app.says("'dome': ");
  await app.type("Price", "€99", dome);
  await app.type("Mounting height", "");

  await app.choose("Cameras");
  await app.press("Add a camera");
  await app.drag([50, 20], [90, 20]);
  await app.says("Price: €99");
  await expect(page.getByLabel("Heading")).toHaveValue("90");
  const seen = async () => Number((await app.answer.textContent()).match(/sees ([\d.]+)%/)[1]);
  await expect.poll(seen).toBeGreaterThan(40);
  await app.drag([50, 20], [90, 20]);
  await expect.poll(seen).toBeLessThan(5);
  const report = String(await app.download("Report"));
  expect(report).toContain("&lt;b&gt;");
  expect(report).not.toContain('<b>"hall');
  await app.press("Remove this camera");
  await expect(cameras(page)).toHaveCount(0);
});

test("a moved camera loses the proof, and undo brings it back", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await cameras(page).first().click();
  await app.enter("Heading, ° from top", "10");
  await expect(app.answer).not.toContainText(/proven/i);
  expect(String(await app.download("Report"))).not.toContain("proven optimal");
  await app.press("Undo");
  await app.says("Proven best");
});

test("Stop keeps the best placement so far, which no undo or file throws away", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("hall.txt", `gridcover plan format=1 scale=0.8\n${ROOMS}\n${ROOMS}\n${ROOMS}`));
  await app.says("The plan as it was read");
  await app.choose("Cameras");
  // A coverage whose gap stays open, or the proof could come before Stop does.
  await app.type("Coverage, %", "95");
  await app.type("Time limit, s", "600");
  await app.press("Place cameras");
  await app.says("Best price so far");
  await expect(page.locator(".camera").first()).toBeVisible();
  await expect(page.getByLabel("Time limit, s")).toBeDisabled();
  await page.keyboard.press("Control+z");
  await expect(app.button("Undo")).toBeDisabled();
  await app.open(file("notes.txt", "Dear all"));
  await expect(page.getByRole("alert")).toContainText("Stop first");
  await app.press("Stop");
  await app.says("Not proven best");
  await expect(cameras(page).first()).toBeVisible();
  await expect(page.getByLabel("Time limit, s")).toHaveValue("600");
});

test("a project is saved and opened, and a damaged one changes nothing", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  const saved = String(await app.download("Save"));
  for (const [name, text, words] of [
    ["cut.json", saved.slice(0, -9), "cut.json: this project is damaged"],
    ["later.json", saved.replace('"format":2', '"format":3'), "needs a later gridcover"],
    ["odd.json", saved.replace('"kind":"watch"', '"kind":7'), "damaged: invalid type"],
    ["notes.txt", "Dear all,\nthe plan follows.", "notes.txt"],
  ]) {
    await app.open(file(name, text));
    await expect(page.getByRole("alert").filter({ hasText: words })).toBeVisible();
    await expect(cameras(page)).toHaveCount(5);
  }
  await app.open(file("room.txt", ROOMS));
  await app.says("The plan as it was read");
  await app.open(file("shop.json", saved));
  await app.says("5 cameras see");
});

test("a project of format 1 opens", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("old.json", readFileSync(new URL("format-1.json", import.meta.url))));
  await app.says("1 camera sees");
});

/** A room whose walls are on the layer L1, which is frozen. */
function roomDxf() {
  const line = (layer, [x, y], [toX, toY]) => `0\nLINE\n8\n${layer}\n10\n${x}\n20\n${y}\n11\n${toX}\n21\n${toY}\n`;
  const ring = (low, right, top) => {
    const corners = [
      [low, low],
      [right, low],
      [right, top],
      [low, top],
    ];
    return corners.map((corner, number) => line("L1", corner, corners.at(number - 1))).join("");
  };
  const entities = ring(0, 8, 6) + ring(-0.2, 8.2, 6.2) + line("L2", [1, 1], [2, 1]);
  const header = "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n";
  const layers = "0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLAYER\n0\nLAYER\n2\nL1\n70\n1\n0\nENDTAB\n0\nENDSEC\n";
  return `${header}${layers}0\nSECTION\n2\nENTITIES\n${entities}0\nENDSEC\n0\nEOF\n`;
}

test("a DXF that is refused leaves the project as it was", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  const saved = String(await app.download("Save"));
  const whole = roomDxf();
  await app.open(file("cut.dxf", whole.slice(0, whole.length / 2)));
  await app.says("cut.dxf");
  await expect(cameras(page)).toHaveCount(5);
  await app.open(file("room.dxf", whole));
  await app.enter("Wall layers", "L7");
  await app.says("L7");
  await app.press("Do not open it");
  await app.says("Proven best");
  expect(String(await app.download("Save"))).toBe(saved);
});

test("a setting of the drawing is kept when the plan is painted, or cameras are placed, next", async ({
  page,
  app,
}) => {
  await page.goto("");
  await app.open(file("room.dxf", roomDxf().replaceAll("8\nL1", "8\nwalls")));
  await app.says("The plan as it was read");
  await app.choose("Paint wall");
  await app.type("Thinnest wall", "5cm");
  await app.drag([30, 30], [35, 30]);
  await app.type("Wall layers", "walls");
  await app.press("Place cameras");
  await app.says(/Placed \d+ camera/);
  const { work } = JSON.parse(await app.download("Save"));
  expect(work.source).toMatchObject({ minWall: "5cm", layers: "walls" });
  expect(work.touchUps).toHaveLength(1);
});

test("a DXF whose walls are not found opens once their layer is named", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("room.dxf", roomDxf()));
  await app.says("“Wall layers”");
  await app.enter("Wall layers", "L1");
  await app.says(/The plan as it was read: 4\d\./);
});

test("the keyboard paints a wall, and one that is left unfinished is gone", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await app.choose("Plan");
  await app.surface.focus();
  for (const key of ["Space", "Shift+ArrowDown", "Tab"]) await page.keyboard.press(key);
  await expect(page.locator(".stroke")).toHaveCount(0);
  await app.says("Proven best");
  await app.surface.focus();
  for (const key of ["Space", "Shift+ArrowDown", "Space"]) await page.keyboard.press(key);
  expect((await app.saved()).touchUps).toHaveLength(1);
});

test("a model cannot take another's name, or its cameras", async ({ page, app }) => {
  const modelsInUse = async () => JSON.parse(await app.download("Save")).work.cameras.map(({ model }) => model);
  await page.goto("");
  await app.says("Proven best");
  const before = await modelsInUse();
  expect(before).toContain("dome");
  await app.choose("Models");
  const fisheye = page.getByRole("group", { name: "fisheye" });
  await app.enter("Name", "dome", fisheye);
  await expect(fisheye.getByRole("alert")).toContainText("Another model has this name");
  await app.enter("Name", "dome 2", fisheye);
  expect(await modelsInUse()).toEqual(before);

  const twins = JSON.parse(await app.download("Save"));
  twins.work.models[2].name = "dome";
  await app.open(file("twins.json", JSON.stringify(twins)));
  await expect(page.getByRole("radio", { name: "Cameras", exact: true }).last()).toBeChecked();
  await app.choose("Models");
  await app.enter("Name", "other", page.getByRole("group", { name: "dome" }).last());
  expect(await modelsInUse()).toEqual(before);
  await app.press("Undo");
  await app.button("Remove dome").last().click();
  expect(await modelsInUse()).toEqual(before);
});
