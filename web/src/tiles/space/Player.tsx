import { useEffect, useState } from "preact/hooks";
import { type Disassembly, movesMade } from "../store";

const MILLISECONDS_A_MOVE = 900;

export function wordsOfMove({ moves }: Disassembly): string {
  const made = movesMade.value;
  return made === 0
    ? `It takes ${moves.length} moves in all.`
    : `Move ${made} of ${moves.length}: ${moves[made - 1]?.words}.`;
}

/** Goes through a disassembly, by hand or by itself. */
export function Player({ disassembly }: { disassembly: Disassembly }) {
  const [isPlaying, setPlaying] = useState(false);
  const made = movesMade.value;
  const isDone = made >= disassembly.moves.length;
  useEffect(() => {
    if (isDone) setPlaying(false);
    if (!isPlaying || isDone) return undefined;
    const timer = setTimeout(() => movesMade.value++, made === 0 ? 0 : MILLISECONDS_A_MOVE);
    return () => clearTimeout(timer);
  }, [isPlaying, made, isDone]);
  const goTo = (move: number) => {
    setPlaying(false);
    movesMade.value = move;
  };
  const play = () => {
    if (isDone) movesMade.value = 0;
    setPlaying(!isPlaying);
  };
  return (
    <div class="row">
      <button aria-label="Previous move" disabled={made === 0} onClick={() => goTo(made - 1)}>
        ‹
      </button>
      <button class="primary" onClick={play}>
        {isPlaying ? "Pause" : "Play the moves"}
      </button>
      <button aria-label="Next move" disabled={isDone} onClick={() => goTo(made + 1)}>
        ›
      </button>
    </div>
  );
}
