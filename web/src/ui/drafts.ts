// What is typed in a field joins the work before anything else acts on that work. A browser leaves a field too late for
// that, and after a touch perhaps not at all.

export interface Draft {
  /** The field, with its label. */
  holds: (target: Node) => boolean;
  /** Hands the text on. False if the field cannot take it. */
  settle: () => boolean;
  focus: () => void;
}

/** One for each field with text that it has not handed on. */
export const drafts = new Set<Draft>();

export function guardDrafts(): void {
  for (const type of ["pointerdown", "mousedown", "mouseup", "click", "drop"])
    addEventListener(type, settleBefore, true);
  for (const type of ["hashchange", "beforeunload"]) addEventListener(type, settleAll, true);
}

/** Gives the drafts that were refused. */
function settleAll(): Draft[] {
  return [...drafts].filter((draft) => !draft.settle());
}

/** A new value may move the controls, so it waits for the last moment before the one that is pressed acts. */
function settleBefore(event: Event): void {
  const { target, type } = event;
  if (drafts.size === 0 || !(target instanceof Element) || [...drafts].some((draft) => draft.holds(target))) return;
  // Only a drawing acts on a finger that has just come down.
  if (type === "pointerdown" && !target.closest("[role=application]")) return;
  if (type === "mousedown" && target.closest("button, label")) {
    // The field keeps the focus, and so its draft, until the release.
    event.preventDefault();
    return;
  }
  const [refused] = settleAll();
  if (!refused || target.closest("[formnovalidate]")) {
    if (type === "mouseup") target.closest<HTMLElement>("button, label")?.focus({ preventScroll: true });
    return;
  }
  // The field shows a value that the work does not have, so the press would act on the old one.
  event.stopImmediatePropagation();
  event.preventDefault();
  if (type === "click") refused.focus();
}
