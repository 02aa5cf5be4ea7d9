import { useEffect } from "preact/hooks";
import { type Style, legendOf } from "../solver/sketch";
import { type Choices, Menu, Switch } from "../ui/controls";
import { Legend } from "../ui/Legend";
import { Headline, Result, Warnings } from "../ui/Result";
import { Share } from "../ui/Share";
import { find, hint, lay, liftAndAskAgain, openPreset, turnTo } from "./actions";
import { BoardStep } from "./BoardStep";
import { PiecesStep } from "./PiecesStep";
import { PlayStep } from "./PlayStep";
import { PRESETS } from "./presets";
import { SolveStep } from "./SolveStep";
import { type Step, finding, lastFinding, picked, position, puzzle, restocking, solving, step, stock } from "./store";
import { TilesBoard } from "./TilesBoard";

const STEPS: Choices<Step> = [
  ["board", "Board"],
  ["pieces", "Pieces"],
  ["solve", "Solve"],
  ["play", "Play"],
];

const PANELS = { board: BoardStep, pieces: PiecesStep, solve: SolveStep, play: PlayStep };

const INVITATIONS: Record<Step, string> = {
  board: "Paint the board, and then find a tiling.",
  pieces: "Choose the pieces, and then find a tiling.",
  solve: "Find a tiling, or ask one of the other questions.",
  play: "Drag over cells to lay a piece, and tap a piece to lift it.",
};

/** Blocked cells are left empty here. */
const isDrawn = (style: Style) => style.label !== "blocked";

export function TilesScreen() {
  useEffect(() => {
    if (!lastFinding.value && puzzle.work.value.laid.length === 0) void find();
    else if (!lastFinding.value) step.value = "play";
  }, []);

  const found = finding.value;
  const Panel = PANELS[step.value];
  const goTo = (next: Step) => {
    // A solution would hide the board from its painter, and spoil the game.
    if (next === "board" || next === "play") {
      solving.dismiss();
      lastFinding.value = { puzzle: puzzle.work.value, headline: "" };
    }
    picked.value = [];
    step.value = next;
  };
  const { pieces, laid } = puzzle.work.value;
  return (
    <main>
      <div class="stage">
        <TilesBoard />
        <Legend styles={found?.picture?.sketch ? legendOf(found.picture.sketch).filter(isDrawn) : []} />
      </div>
      <Result
        tasks={[solving, restocking, ...(pieces ? [stock.task] : []), ...(laid.length > 0 ? [position.task] : [])]}
        wordGap={(best, bound) => `Best so far: ${best} cells covered. No packing covers more than ${bound}.`}
        action={<Action />}
      >
        {found?.headline ? (
          <Headline status={found.status}>{found.headline}</Headline>
        ) : (
          <p>{INVITATIONS[step.value]}</p>
        )}
        {found?.keepsLaid && <p>The pieces that you laid are kept where they are.</p>}
        <Warnings warnings={found?.warnings ?? []} />
      </Result>
      <aside class="panel">
        <fieldset class="stack" disabled={puzzle.isLocked()}>
          <div class="row">
            <Menu
              label="Open a puzzle"
              items={Object.keys(PRESETS).map((name) => [name, name])}
              onPick={(name) => void openPreset(name)}
            />
            <Share document={puzzle} />
          </div>
          <Switch kind="steps" label="Step" value={step.value} onChange={goTo} choices={STEPS} />
          <Panel />
        </fieldset>
      </aside>
    </main>
  );
}

function Action() {
  if (finding.value?.askAgain) {
    return (
      <button class="primary" onClick={() => void liftAndAskAgain()}>
        Lift them, and ask again
      </button>
    );
  }
  const list = finding.value?.list;
  if (list) {
    const isLast = list.isComplete && list.place + 1 === list.tilings.length;
    return (
      <div class="row">
        <button disabled={list.place === 0} onClick={() => void turnTo(list.place - 1)}>
          Previous
        </button>
        <button class="primary" disabled={isLast} onClick={() => void turnTo(list.place + 1)}>
          Next
        </button>
      </div>
    );
  }
  const play = picked.value.length > 0 ? { words: "Lay this piece", act: lay } : { words: "Give me a hint", act: hint };
  const { words, act } = step.value === "play" ? play : { words: "Find a tiling", act: find };
  return (
    <button class="primary" onClick={() => void act()}>
      {words}
    </button>
  );
}
