import { signal } from "@preact/signals";
import type { Kind } from "./storage/format";

/** Null until the kept work is back, so that nothing is solved for the examples in vain. */
export const screen = signal<Kind | null>(null);

/** The address names the screen, so that a reload comes back to it. */
export function show(kind: Kind): void {
  history.replaceState(null, "", `#${kind}`);
  screen.value = kind;
}

/** For a screen that the user chose. Back then leads to the one before. */
export function visit(kind: Kind): void {
  history.pushState(null, "", `#${kind}`);
  screen.value = kind;
}
