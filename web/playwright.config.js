import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/browsers.js";

const ADDRESS = "http://127.0.0.1:4173/";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: { baseURL: ADDRESS, viewport: { width: 1280, height: 800 }, serviceWorkers: "block", launchOptions: CHROMIUM },
  webServer: {
    command: "npx vite preview --host 127.0.0.1 --port 4173 --strictPort",
    url: ADDRESS,
    // A killed Vite leaves its lock behind, which can refuse the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 5000 },
  },
});
