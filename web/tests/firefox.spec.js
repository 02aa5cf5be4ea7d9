// A short pass over each screen, in a second browser. Puppeteer drives it, since Playwright needs a Firefox of its own.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { FIREFOX } from "./browsers.js";
import { example } from "./page.js";

test("in Firefox, each screen solves, edits and keeps its work", async ({ baseURL }) => {
  test.slow();
  const browser = await launch(FIREFOX);
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.setDefaultTimeout(120_000);
    await page.goto(baseURL);
    await useEachScreen(page);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});

async function useEachScreen(page) {
  const says = (words) => page.waitForSelector(`.result[aria-busy=false] ::-p-text(${words})`);
  const press = (words) => page.locator(`::-p-xpath((//button | //label)[normalize-space() = "${words}"])`).click();
  const locate = (point) =>
    page.$eval(
      "[role=application]",
      (svg, at) => {
        const { x, y } = new DOMPoint(...at).matrixTransform(svg.getScreenCTM());
        return [x, y];
      },
      point,
    );

  await says("Proven best");
  await press("Add a camera");
  await page.mouse.move(...(await locate([74, 50])));
  await page.mouse.down();
  await page.mouse.move(...(await locate([100, 60])), { steps: 3 });
  await page.mouse.up();
  await says("6 cameras see");
  await page.waitForSelector("[alt='A simulated view']");
  await (await page.$("[type=file]")).uploadFile(example("shop.svg"));
  await says("The plan as it was read");

  await press("Tiles");
  await says("Covered 41 cells");
  await press("Play");
  await press("Give me a hint");
  await says("Hint: lay");

  await press("Towers");
  await says("Unique");
  await press("Paste a map");
  await page.locator("dialog textarea").fill("n.\n..");
  await press("Use this map");
  await says("Impossible");
  await page.reload();
  await says("Impossible");
}
