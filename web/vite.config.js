import { defineConfig } from "vite";
import { manual } from "./plugins/manual.js";
import { offline } from "./plugins/offline.js";

export default defineConfig({
  // The page works from any folder of any site.
  base: "./",
  plugins: [manual(), offline()],
  // The view in space is one large library, which is loaded on demand.
  build: { chunkSizeWarningLimit: 700 },
  worker: { format: "es" },
});
