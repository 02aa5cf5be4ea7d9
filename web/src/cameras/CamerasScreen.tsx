import { useEffect, useState } from "preact/hooks";
import { type Choices, Switch } from "../ui/controls";
import { Result } from "../ui/Result";
import { place, solveExample } from "./actions";
import { ACROSS_THE_PAGE, LengthDialog } from "./LengthDialog";
import { openFiles } from "./opening";
import { CamerasStep } from "./CamerasStep";
import { ModelsStep } from "./ModelsStep";
import { PlanStep } from "./PlanStep";
import { PlanView } from "./PlanView";
import { Projects } from "./Projects";
import { wordFailure } from "./question";
import {
  type Step,
  coverage,
  filing,
  opening,
  placing,
  plan,
  project,
  reading,
  selected,
  step,
  stopOpening,
  waitingDrawing,
} from "./store";
import { adding, draftPolygon, planTool, ruler } from "./tools/state";
import { Verdict } from "./Verdict";
import { WaitingDrawing } from "./WaitingDrawing";
import { ZonesStep } from "./ZonesStep";

const STEPS: Choices<Step> = [
  ["plan", "Plan"],
  ["zones", "Zones"],
  ["models", "Models"],
  ["cameras", "Cameras"],
];

const PANELS = { plan: PlanStep, zones: ZonesStep, models: ModelsStep, cameras: CamerasStep };

function goTo(next: Step): void {
  selected.value = null;
  adding.value = null;
  draftPolygon.value = [];
  step.value = next;
  if (filing.failure.value) filing.dismiss();
  if (opening.failure.value) stopOpening();
}

function askForScale(): void {
  goTo("plan");
  planTool.value = "scale";
  ruler.value = { ends: ACROSS_THE_PAGE, isDrawn: true };
}

/** A price comes in whole money, and blind floor in cells. */
function wordGap(best: number, bound: number): string {
  const { goal, settings, models } = project.work.value;
  if (goal === "coverage" && settings?.["budget"] === undefined) {
    if (models.length === 0) return `Best so far: ${best} cameras. No answer has fewer than ${bound}.`;
    return `Best price so far: about ${best}. No answer costs less than ${bound}.`;
  }
  const area = (cells: number) => cells * (plan.value?.scale ?? 0) ** 2;
  const least = Math.floor(10 * area(bound)) / 10;
  return `Best so far: ${area(best).toFixed(1)} m² blind. No answer leaves less than ${least.toFixed(1)} m².`;
}

export function CamerasScreen() {
  const [isDropping, setDropping] = useState(false);
  useEffect(solveExample, []);

  const hover = (event: DragEvent) => {
    event.preventDefault();
    setDropping(event.type === "dragover");
    if (event.type === "drop") void openFiles([...(event.dataTransfer?.files ?? [])]);
  };
  const Panel = PANELS[step.value];
  return (
    <main class={isDropping ? "dropping" : ""} onDragOver={hover} onDragLeave={hover} onDrop={hover}>
      <div class="stage">{plan.value ? <PlanView plan={plan.value} /> : <p class="empty">{wordsForNoPlan()}</p>}</div>
      <Result
        tasks={[placing, opening, filing, reading.task, coverage.task]}
        wordGap={wordGap}
        wordFailure={wordFailure}
        action={<Action />}
      >
        <Verdict />
      </Result>
      <aside class="panel stack">
        <Projects />
        <Switch kind="steps" label="Step" value={step.value} onChange={goTo} choices={STEPS} />
        <fieldset class="stack" disabled={project.isLocked()}>
          {waitingDrawing.value ? <WaitingDrawing source={waitingDrawing.value} /> : <Panel />}
        </fieldset>
        <p class="touch-advice">A swipe scrolls. To draw or to drag, rest your finger first.</p>
      </aside>
      {ruler.value?.isDrawn && <LengthDialog ends={ruler.value.ends} />}
    </main>
  );
}

function wordsForNoPlan(): string {
  const failure = reading.task.failure.value;
  if (!failure) return "Reading…";
  return failure.kind === "input" ? "This drawing could not be read as it is. See why below, or undo." : "";
}

function Action() {
  const stalled = [reading, coverage].find(({ task }) => task.failure.value && task.failure.value.kind !== "input");
  if (stalled) {
    return (
      <button class="primary" onClick={() => void stalled.refresh()}>
        Try again
      </button>
    );
  }
  // A price at a guessed scale would be worth nothing.
  const needsScale = plan.value?.isScaleGuessed;
  return (
    <button class="primary" disabled={!plan.value} onClick={needsScale ? askForScale : () => void place()}>
      {needsScale ? "Set the scale" : "Place cameras"}
    </button>
  );
}
