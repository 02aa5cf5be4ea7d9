// What the tests share: the page as a user handles it, and the command to hold it to.

import { test as base, expect } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export { expect };

export const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));

export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** A file that the command can read or write. */
export function scratch(name, contents = "") {
  const path = join(mkdtempSync(join(tmpdir(), "gridcover-")), name);
  writeFileSync(path, contents);
  return path;
}

export function command(words, input = "") {
  const ended = spawnSync(process.env.GRIDCOVER ?? "gridcover", words, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (ended.error) throw ended.error;
  return ended.stdout;
}

export class App {
  constructor(page) {
    this.page = page;
    this.answer = page.getByRole("region", { name: "Answer" });
    this.surface = page.getByRole("application").last();
  }

  idle() {
    return expect(this.answer).toHaveAttribute("aria-busy", "false");
  }

  /** While the solver works, the answer's own button may turn into Stop at any moment. */
  async press(name) {
    const isOfAnswer = await this.button(name).evaluate((button) => button.closest(".result") !== null);
    if (name !== "Stop" && isOfAnswer) await this.idle();
    await this.button(name).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).last().check();
  }

  async pick(label, option) {
    const select = this.page.getByLabel(label, { exact: true });
    await select.focus();
    await select.selectOption({ label: option });
  }

  /** The caret stays in the field, as a user leaves it. */
  type(label, text, within = this.page) {
    return within.getByLabel(label, { exact: true }).fill(text);
  }

  async enter(label, text, within = this.page) {
    await this.type(label, text, within);
    await this.page.keyboard.press("Enter");
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async paste(text) {
    await this.press("Paste a map");
    await this.type("The map as text", text);
    await this.press("Use this map");
  }

  /** The rows of a contest's map. */
  async map() {
    await this.press("Paste a map");
    const text = await this.field("The map as text").inputValue();
    await this.press("Cancel");
    return text.split("\n");
  }

  /** Waits until the browser has written all that it was given to keep. A reading queues behind each writing. */
  kept() {
    return this.page.evaluate(async () => {
      const ended = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await ended(indexedDB.open("keyval-store"));
      // A change during one writing makes a second.
      for (let writing = 0; writing < 2; writing++)
        await ended(database.transaction("keyval").objectStore("keyval").count());
      database.close();
    });
  }

  async reload() {
    await this.kept();
    await this.page.reload();
  }

  says(words) {
    return expect(this.answer).toContainText(words);
  }

  /** Where a point of the drawing is on the screen. */
  locate([x, y]) {
    return this.surface.evaluate(
      (svg, at) => {
        const point = new DOMPoint(...at).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
      },
      [x, y],
    );
  }

  async drag(first, ...rest) {
    await this.page.mouse.move(...(await this.locate(first)));
    await this.page.mouse.down();
    for (const point of rest) await this.page.mouse.move(...(await this.locate(point)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Each is a row and a column of a board of squares. */
  dragCells(...cells) {
    return this.drag(...cells.map(([row, col]) => [col + 0.65, row + 0.65]));
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path());
  }

  open(files) {
    return this.give("Open a drawing or project", files);
  }

  give(label, files) {
    return this.page.getByLabel(label).setInputFiles(files);
  }

  /** The work of the project that is open. */
  async saved() {
    return JSON.parse(await this.download("Save")).work;
  }
}

/** Every test also checks that the page throws nothing, and asks nothing of any other site. */
export const test = base.extend({
  app: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.context().on("request", (request) => {
      const isOwn = request.url().replace("blob:", "").startsWith(baseURL) || request.url().startsWith("data:");
      if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
