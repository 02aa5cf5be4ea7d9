import { signal } from "@preact/signals";

/** A message for the whole page, which stays until it is closed. */
export const notice = signal<string | null>(null);

export function notify(message: string): void {
  notice.value = message;
}
