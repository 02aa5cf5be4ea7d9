// Writes the service worker, with the list of the files that were built.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

export function offline() {
  return {
    name: "offline",
    writeBundle: {
      order: "post",
      handler({ dir }) {
        const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
        const files = entries.map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
        const hash = createHash("sha256");
        for (const file of files.toSorted()) hash.update(readFileSync(join(dir, file)));
        const worker = readFileSync(new URL("service-worker.js", import.meta.url));
        const heading = `const CACHE = "${hash.digest("hex")}";\nconst FILES = ${JSON.stringify(["./", ...files])};\n`;
        writeFileSync(join(dir, "offline.js"), heading + worker);
      },
    },
  };
}
