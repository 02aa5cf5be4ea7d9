import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { isSolid } from "../board/grid";
import { type Style, legendOf } from "../solver/sketch";
import { type Choices, FileButton, Menu, Switch } from "../ui/controls";
import { Legend } from "../ui/Legend";
import { Headline, Result, Warnings } from "../ui/Result";
import { Share } from "../ui/Share";
import { find, hint, layPicked, liftAndAskAgain, openFile, openPreset, turnTo } from "./actions";
import { BoardStep } from "./BoardStep";
import { PiecesStep } from "./PiecesStep";
import { PlayStep } from "./PlayStep";
import { PRESETS } from "./presets";
import { shared } from "./puzzle";
import { SolveStep } from "./SolveStep";
import { Player, wordsOfMove } from "./space/Player";
import { Space } from "./space/Space";
import {
  type Finding,
  type Step,
  finding,
  hasPieces,
  lastFinding,
  movesMade,
  picked,
  position,
  puzzle,
  restocking,
  solving,
  step,
  stock,
  total,
} from "./store";
import { TilesBoard } from "./TilesBoard";
import { Tray } from "./Tray";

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
  play: "Drag a piece from the tray onto the board.",
};

const VIEWS = [
  ["space", "In space"],
  ["layers", "By layers"],
] as const;

const view = signal<"space" | "layers">("space");

/** Blocked cells are left empty here. */
const isDrawn = (style: Style) => style.label !== "blocked";

function goTo(next: Step): void {
  // A solution would hide the board from its painter, and spoil the game.
  if (next === "board" || next === "play") {
    solving.dismiss();
    lastFinding.value = { puzzle: puzzle.work.value, headline: "" };
  }
  picked.value = [];
  step.value = next;
}

function headlineOf({ headline, list }: Finding): string {
  const count = list?.isComplete ? list.tilings.length : total.current.value;
  return list && count !== undefined ? `${headline} of ${count}` : headline;
}

export function TilesScreen() {
  const work = puzzle.work.value;
  const { laid, clues, file } = work;
  const isAChallenge = clues !== undefined;
  useEffect(() => {
    if (lastFinding.value) return;
    if (laid.length > 0 || isAChallenge) goTo("play");
    else void find();
  }, []);
  // A link or an undo may bring a challenge, whose solution must not show, or a file, which can only be solved.
  useEffect(() => {
    if (file) step.value = "solve";
    else if (isAChallenge && step.value !== "play") goTo("play");
  }, [file, isAChallenge]);

  const found = finding.value;
  // Cells are painted and pieces are laid by layers, and moves show only in space.
  useLayoutEffect(() => {
    view.value = step.value === "solve" ? "space" : "layers";
  }, [step.value, found?.disassembly]);

  const Panel = PANELS[file ? "solve" : step.value];
  const isInSpace = isSolid(work.grid.lattice) && view.value === "space";
  const invitation = isAChallenge ? "A challenge: fit the other pieces round the clues." : INVITATIONS[step.value];
  return (
    <main class={step.value === "play" ? "playing" : undefined}>
      <div class="stage">
        {isSolid(work.grid.lattice) && (
          <Switch label="View" value={view.value} onChange={(own) => (view.value = own)} choices={VIEWS} />
        )}
        {isInSpace ? <Space /> : <TilesBoard />}
        {!isInSpace && <Legend styles={found?.picture?.sketch ? legendOf(found.picture.sketch).filter(isDrawn) : []} />}
        {step.value === "play" && !isInSpace && <Tray />}
      </div>
      <Result
        tasks={[
          solving,
          restocking,
          ...(hasPieces(work) ? [stock.task] : []),
          ...(laid.length > 0 ? [position.task] : []),
        ]}
        wordGap={(best, bound) => `Best so far: ${best} cells covered. No packing covers more than ${bound}.`}
        action={<Action />}
      >
        {found?.headline ? <Verdict found={found} /> : <p>{invitation}</p>}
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
            <Share
              kind="tiles"
              work={shared(work)}
              contents={isAChallenge ? "The link has the challenge and its clues, and none of your moves." : undefined}
            />
            <FileButton label="Open a BurrTools file" onFiles={([own]) => own && void openFile(own)} />
          </div>
          {!file && <Switch kind="steps" label="Step" value={step.value} onChange={goTo} choices={STEPS} />}
          <Panel />
          <p class="touch-advice">A swipe on the board scrolls. To draw or to drag there, rest your finger first.</p>
        </fieldset>
      </aside>
    </main>
  );
}

/** The move that was just made comes first, since a phone's bar has room for little. */
function Verdict({ found }: { found: Finding }) {
  const lines = [headlineOf(found), found.disassembly && wordsOfMove(found.disassembly)];
  const [first, second] = found.disassembly && movesMade.value > 0 ? lines.toReversed() : lines;
  return (
    <>
      <Headline status={found.status}>{first}</Headline>
      {second && <p>{second}</p>}
    </>
  );
}

function Action() {
  const { askAgain, disassembly, list } = finding.value ?? {};
  if (askAgain) {
    return (
      <button class="primary" onClick={() => void liftAndAskAgain()}>
        Lift them, and ask again
      </button>
    );
  }
  if (disassembly) return <Player disassembly={disassembly} />;
  if (list) {
    const count = list.isComplete ? `${list.tilings.length}` : total.current.value;
    return (
      <div class="row">
        <button disabled={list.place === 0} onClick={() => void turnTo(list.place - 1)}>
          Previous
        </button>
        <button class="primary" disabled={count === `${list.place + 1}`} onClick={() => void turnTo(list.place + 1)}>
          Next
        </button>
      </div>
    );
  }
  const play =
    picked.value.length > 0 ? { words: "Lay this piece", act: layPicked } : { words: "Give me a hint", act: hint };
  const { words, act } = step.value === "play" ? play : { words: "Find a tiling", act: find };
  return (
    <button class="primary" onClick={() => void act()}>
      {words}
    </button>
  );
}
