// The first click of two may close a dialog, open one, or turn Stop into another button. The second was meant for the same
// control, so it must not reach whatever has taken that one's place. The browser counts the clicks, and taps too.

const CONTROLS = "button, label, [role=application]";

let first: { control: Element; words: string | null; x: number; y: number } | undefined;

export function guardDoubleClicks(): void {
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, true);
}

/** A drawing's text changes as it is used, and it stays the same control. */
function wordsOf(control: Element): string | null {
  return control instanceof HTMLButtonElement ? (control.ariaLabel ?? control.textContent) : null;
}

function guard(event: MouseEvent): void {
  if (event.detail === 1 && event.type === "mousedown") {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    first = control ? { control, words: wordsOf(control), x: event.clientX, y: event.clientY } : undefined;
  }
  // The keyboard's clicks have no count. A single click is checked too, since Stop can end between its press and release.
  if (event.detail === 0 || !first) return;
  const { control, words, x, y } = first;
  // A finger's tap may be given to a control beside it, so the point itself need not lie on that control.
  const isInPlace = control.contains(document.elementFromPoint(x, y)) || control.contains(event.target as Node);
  if (isInPlace && wordsOf(control) === words) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}
