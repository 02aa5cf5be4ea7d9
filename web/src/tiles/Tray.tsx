import { useEffect, useRef } from "preact/hooks";
import { cellsOf, hand, hoverAt, move, putDown, target } from "./hand";
import { PieceIcon } from "./PieceIcon";
import { picked, position, puzzle, stock } from "./store";

const KEYS: Record<string, () => void> = {
  KeyR: () => move("turned"),
  KeyF: () => move("flipped"),
  Escape: () => (hand.value = null),
};

/** The pieces that are left. One is dragged to the board, or tapped and then set down there. */
export function Tray() {
  const { grid, laid } = puzzle.work.value;
  const down = (laid.length > 0 && position.latest.value?.value.json.pieces) || [];
  const kinds = stock.current.value?.json.pieces ?? [];
  const leftOf = ({ name, max_copies: most }: (typeof kinds)[number]) =>
    (most ?? Infinity) - down.filter((piece) => piece.name === name).length;
  const wasInHand = useRef(false);
  const hasLeftTheTray = useRef(false);

  useEffect(() => {
    const key = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.closest("[type=text], select, dialog");
      if (!event.ctrlKey && !event.metaKey && !isTyping) KEYS[event.code]?.();
    };
    const follow = (event: PointerEvent) => {
      if (!hand.value) return;
      hoverAt(event);
      hasLeftTheTray.current ||= target.value !== undefined;
    };
    addEventListener("keydown", key);
    addEventListener("pointermove", follow);
    return () => {
      removeEventListener("keydown", key);
      removeEventListener("pointermove", follow);
    };
  }, []);

  const take = (kind: number) => {
    wasInHand.current = hand.value?.kind === kind;
    hasLeftTheTray.current = false;
    picked.value = [];
    target.value = undefined;
    hand.value = { kind };
  };
  const press = (kind: number, event: PointerEvent) => {
    take(kind);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  // A tap on the piece in hand puts it back. The keyboard's click comes with no press before it.
  const click = (kind: number, event: MouseEvent) => {
    if (event.detail === 0) take(kind);
    if (wasInHand.current && !hasLeftTheTray.current) hand.value = null;
  };

  return (
    <div class="table">
      <ul class="tray strip" aria-label="Pieces left">
        {kinds.map(
          (piece, kind) =>
            leftOf(piece) > 0 && (
              <li key={piece.name}>
                <button
                  aria-pressed={hand.value?.kind === kind}
                  onPointerDown={(event) => press(kind, event)}
                  onPointerUp={() => putDown()}
                  onClick={(event) => click(kind, event)}
                >
                  <PieceIcon piece={{ name: piece.name, cells: cellsOf(kind) }} lattice={grid.lattice} />
                  {leftOf(piece) > 1 && leftOf(piece) < Infinity && <small>{leftOf(piece)}</small>}
                </button>
              </li>
            ),
        )}
      </ul>
      <fieldset class="moves" disabled={!hand.value}>
        <button onClick={() => move("turned")}>Turn</button>
        <button onClick={() => move("flipped")}>Flip</button>
      </fieldset>
    </div>
  );
}
