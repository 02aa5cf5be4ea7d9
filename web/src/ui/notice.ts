import { effect, signal } from "@preact/signals";

interface Notice {
  message: string;
  /** It goes once this is false. */
  holds?: () => boolean;
  action?: { words: string; act: () => void };
}

/** A message for the whole page, which stays until it is closed or is no longer true. */
export const notice = signal<Notice | null>(null);

export function notify(message: string, more: Omit<Notice, "message"> = {}): void {
  notice.value = { message, ...more };
}

effect(() => {
  if (notice.value?.holds?.() === false) notice.value = null;
});
