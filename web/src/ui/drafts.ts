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
  for (const type of ["pointerdown", "mousedown", "click", "drop"]) addEventListener(type, settleBefore, true);
  for (const type of ["hashchange", "beforeunload"]) addEventListener(type, settleAll, true);
}

/** Gives the drafts that were refused. */
function settleAll(): Draft[] {
  return [...drafts].filter((draft) => !draft.settle());
}

/** While a field shows a value that the work does not have, a press elsewhere would act on the old value. */
function settleBefore(event: Event): void {
  const { target } = event;
  if (!(target instanceof Element) || [...drafts].some((draft) => draft.holds(target))) return;
  const [refused] = settleAll();
  if (!refused || target.closest("[formnovalidate]")) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  if (event.type === "click") refused.focus();
}
