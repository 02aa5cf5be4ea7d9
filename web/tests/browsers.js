// How to launch the machine's own browsers. Without a Chromium, Playwright looks for the one that it installs.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  args: [
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
};

export const FIREFOX = {
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
  defaultViewport: { width: 1280, height: 800 },
};
