// An installer's whole job, and its project in the command.

import { readFileSync } from "node:fs";
import { command, example, expect, file, scratch, test } from "./page.js";

const cameras = (page) => page.getByRole("list", { name: "Cameras" }).getByRole("button");
const zones = (page) => page.getByRole("list", { name: "Zones" }).getByRole("button");

const CATALOGUE = `name;price;fov;pixels;range (ft);vfov
eye;€89,50;100;2560;60;55
zoom;€240;30-100;3840;100;17-55`;

/** 30 x 14 m in cells of 5 cm: two rooms with a gap between them, an annexe with no front wall, and a shed. */
const SHEET = `<svg xmlns="http://www.w3.org/2000/svg" width="300mm" height="140mm" viewBox="0 0 600 280">
  <g fill="none" stroke="black" stroke-width="5">
    <rect x="40" y="40" width="240" height="160"/><path d="M160 40V110M160 128V200M280 40H400"/>
    <rect x="480" y="140" width="80" height="100"/>
  </g></svg>`;

async function openSheet(app) {
  await app.open(file("site.svg", SHEET));
  await app.press("Set the scale");
  await app.page.getByLabel("Its real length").fill("30 m");
  await app.press("Use this length");
  await expect(app.page.getByRole("heading", { name: /site.svg 30.0 ×/ })).toBeVisible();
  await app.idle();
}

async function floorArea(app) {
  await app.idle();
  return Math.round(Number((await app.answer.textContent()).match(/([\d.]+) m² of floor/)[1]));
}

/** The command gives the project on the page the figures that the page shows. */
async function expectTheCommandToAgree(app) {
  const path = scratch("job.json", await app.download("Save"));
  const shown = JSON.parse(command(["cameras", "show", path, "--json"]));
  await app.idle();
  const [, percent, area] = (await app.answer.textContent()).match(/sees? ([\d.]+)% of ([\d.]+) m²/);
  expect(Math.abs(shown.coverage_percent - Number(percent))).toBeLessThan(0.011);
  expect(shown.floor_m2).toBeCloseTo(Number(area), 1);
  return shown;
}

test("a sheet is cut down, mended, zoned and quoted, and the command agrees", async ({ page, app }) => {
  await page.goto("");
  await openSheet(app);
  const both = await floorArea(app);
  await page.getByLabel("Part").selectOption("1");
  await expect.poll(() => floorArea(app)).toBeLessThan(both - 15);
  const main = await floorArea(app);

  await app.choose("Paint wall");
  await app.drag([400, 40], [400, 200], [280, 200]);
  await expect.poll(() => floorArea(app)).toBeGreaterThan(main + 40);
  await app.choose("Add a door");
  await app.drag([160, 106], [160, 132]);
  await app.drag([280, 100], [280, 118]);
  await expect(page.locator(".door")).toHaveCount(2);
  await app.choose("Open or shut a door");
  await app.drag([160, 119]);
  await expect(page.locator(".door.open")).toHaveCount(1);

  await app.choose("Zones");
  await app.choose("Whole room");
  await app.pick("New zones are", "Private: must not be seen");
  await app.drag([340, 160]);
  await app.type("Name", "changing room");
  await app.choose("Polygon");
  await app.pick("New zones are", "Watch closely");
  for (const corner of [
    [70, 70],
    [110, 70],
    [90, 110],
    [70, 70],
  ])
    await app.drag(corner);
  await expect(zones(page)).toHaveText([/changing room/, /Zone 1/]);
  await expect(page.getByLabel("Every answer must cover it")).toBeChecked();

  await app.choose("Models");
  await app.give("Import a catalogue", file("prices.csv", CATALOGUE));
  await expect(page.getByRole("group", { name: "zoom" })).toBeVisible();
  await app.choose("Cameras");
  await app.press("Add a camera");
  await app.drag([48, 48], [100, 100]);
  await page.getByLabel("Installed already").check();
  await app.press("Place the recorder");
  await app.drag([60, 180]);
  await app.type("Coverage, %", "90");
  await app.press("Place cameras");
  await app.says(/Placed \d+ camera.*m of cable/);
  await expect(cameras(page).first()).toContainText("installed");

  const shown = await expectTheCommandToAgree(app);
  expect(shown.zones.map(({ met }) => met)).toEqual([true, true]);
  expect(shown.doors.map(({ open }) => open).toSorted()).toEqual([false, true]);
  expect(String(await app.download("Report"))).toContain("site.svg");
});

test("a crop keeps one building, and is taken back", async ({ page, app }) => {
  await page.goto("");
  await openSheet(app);
  const both = await floorArea(app);
  await app.choose("Crop");
  await app.drag([440, 100], [590, 270]);
  await expect.poll(() => floorArea(app)).toBeLessThan(20);
  await app.press("Remove the crop");
  await expect.poll(() => floorArea(app)).toBe(both);
});

for (const [job, ...flags] of [
  ["indoors", "--zones", example("shop.csv"), "--recorder", "15,8", "--tax", "20"],
  ["outdoors", "--outdoors", "3m", "--budget", "3", "--cell", "10cm"],
]) {
  test(`the command's project opens with the command's figures: ${job}`, async ({ page, app }) => {
    const path = scratch("shop.json");
    const needs = ["--paper-scale", "1:100", "--models", example("models.csv"), "--mount-height", "2.8m", ...flags];
    const saving = ["--density", "observe", "--time-limit", "5", "--save-project", path, "--json"];
    const placed = JSON.parse(command(["cameras", "place", example("shop.svg"), ...needs, ...saving]));
    await page.goto("");
    await app.open(path);
    await expect(page.getByRole("button", { name: "Projects shop" })).toBeVisible();
    await app.says(`Price: €${placed.price.toFixed(2)}`);
    expect((await expectTheCommandToAgree(app)).cameras).toEqual(placed.cameras);
  });
}

test("a camera's picture and footprint follow it, and a breach reaches the answer", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await app.press("Add a camera");
  await app.drag([74, 50], [100, 60]);
  const picture = page.getByAltText("A simulated view");
  const state = async () => [await picture.getAttribute("src"), await page.locator(".footprint").getAttribute("d")];
  await app.idle();
  const before = await state();
  await app.enter("Tilt, ° down", "50");
  await expect.poll(async () => (await state()).filter((own, place) => own === before[place])).toEqual([]);

  await app.drag([74, 50], [40, 40], [22, 25]);
  await expect(app.answer.getByRole("heading")).toContainText("Breach The private zone 'fitting room'");
  await expect(app.answer.getByRole("heading")).toBeInViewport();
});

test("a varifocal is zoomed, and one undo takes the whole slide back", async ({ page, app }) => {
  await page.goto("");
  await app.says("Proven best");
  await app.choose("Models");
  await app.give("Import a catalogue", file("prices.csv", CATALOGUE));
  await expect(page.getByRole("group", { name: "zoom" })).toBeVisible();
  await app.choose("Cameras");
  await expect(cameras(page)).toHaveCount(0);
  await app.press("Add a camera");
  await app.drag([70, 50], [100, 60]);
  await app.pick("Model", "zoom");
  const { x, y, width } = await page.getByLabel("Zoom: 100°").boundingBox();
  await page.mouse.move(x + width - 8, y + 14);
  await page.mouse.down();
  await page.mouse.move(x, y + 14, { steps: 5 });
  await page.mouse.up();
  await expect(page.getByLabel("Zoom: 30°")).toBeVisible();
  await app.press("Undo");
  await expect(page.getByLabel("Zoom: 100°")).toBeVisible();
});

test("each project is kept by its name, over a reload and in a second window", async ({ page, app, context }) => {
  const list = (own) => own.getByRole("button", { name: /^Projects/ }).click();
  const room = (side) => `gridcover plan format=1 scale=0.5\n${`${".".repeat(side)}\n`.repeat(side)}`;
  await page.goto("");
  await app.open(file("first.txt", room(10)));
  await app.says("25.00 m²");
  await list(page);
  await app.type("This project's name", "Baker & Sons");
  await app.press("Done");
  for (let side = 11; side < 19; side++) {
    await app.open(file(`room ${side}.txt`, room(side)));
    await app.says(`${(side * side) / 4}`);
  }
  await app.reload();
  const other = await context.newPage();
  await other.goto("");
  await list(other);
  await other.getByRole("button", { name: "Baker & Sons" }).click();
  await expect(other.getByRole("region", { name: "Answer" })).toContainText("25.00 m²");
  await app.says("81.00 m²");
});

/** A cover, and then two storeys of different sizes. */
function pdf() {
  const contents = ["BT ET", "6 w 50 50 300 200 re S", "6 w 50 50 150 200 re S"];
  const objects = ["<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count 3/Kids[3 0 R 5 0 R 7 0 R]>>"];
  for (const [number, text] of contents.entries()) {
    objects.push(`<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 300]/Contents ${4 + 2 * number} 0 R>>`);
    objects.push(`<</Length ${text.length}>>\nstream\n${text}\nendstream`);
  }
  const body = objects.map((object, place) => `${place + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`;
}

test("a PDF opens past its cover, and another page leaves the cameras behind", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("set.pdf", pdf()));
  await app.says("The plan as it was read: 14");
  await app.choose("Cameras");
  await app.press("Add a camera");
  await app.drag([80, 100], [120, 100]);
  await app.choose("Plan");
  await app.enter("Page", "3");
  await app.says("The plan as it was read: 6");
  expect((await app.saved()).cameras).toEqual([]);
});

test("a project of format 1 has the same figures in the command", async ({ page, app }) => {
  await page.goto("");
  await app.open(file("old.json", readFileSync(new URL("format-1.json", import.meta.url))));
  await app.says("1 camera sees");
  await expectTheCommandToAgree(app);
});
