import { useEffect, useState } from "preact/hooks";
import { type Choices, FileButton, Switch } from "../ui/controls";
import { Headline, Result, Warnings } from "../ui/Result";
import { place, saveProject, solveExample } from "./actions";
import { ACROSS_THE_PAGE, LengthDialog } from "./LengthDialog";
import { openFiles } from "./opening";
import { CamerasStep } from "./CamerasStep";
import { ModelsStep } from "./ModelsStep";
import { PlanStep } from "./PlanStep";
import { PlanView } from "./PlanView";
import { wordFailure } from "./question";
import { GUESSED_WIDTH } from "./reading";
import {
  type Step,
  coverage,
  filing,
  opening,
  placement,
  placing,
  plan,
  project,
  reading,
  selected,
  step,
  stopOpening,
  waitingDrawing,
} from "./store";
import { isAddingCamera, planTool, ruler } from "./tools";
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
  isAddingCamera.value = false;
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
  if (project.work.value.goal === "coverage")
    return `Best price so far: about ${best}. No answer costs less than ${bound}.`;
  const area = (cells: number) => cells * (plan.value?.reading.scale ?? 0) ** 2;
  const least = Math.floor(10 * area(bound)) / 10;
  return `Best so far: ${area(best).toFixed(1)} m² blind. No answer leaves less than ${least.toFixed(1)} m².`;
}

export function CamerasScreen() {
  const work = project.work.value;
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
      <div class="stage">
        {plan.value ? (
          <PlanView plan={plan.value} />
        ) : (
          <p class="empty">
            {reading.task.failure.value
              ? "This drawing could not be read as it is. See why below, or undo."
              : "Reading…"}
          </p>
        )}
      </div>
      <Result
        tasks={[placing, opening, filing, reading.task, coverage.task]}
        wordGap={wordGap}
        wordFailure={(failure) => wordFailure(failure, work)}
        action={<Action />}
      >
        <Verdict />
      </Result>
      <aside class="panel stack">
        <div class="row">
          <FileButton label="Open a drawing or project" onFiles={(files) => void openFiles(files)} />
          <button onClick={saveProject}>Save</button>
        </div>
        <Switch kind="steps" label="Step" value={step.value} onChange={goTo} choices={STEPS} />
        <fieldset class="stack" disabled={project.isLocked()}>
          {waitingDrawing.value ? <WaitingDrawing source={waitingDrawing.value} /> : <Panel />}
        </fieldset>
      </aside>
      {ruler.value?.isDrawn && <LengthDialog ends={ruler.value.ends} />}
    </main>
  );
}

/** A price at a guessed scale would be worth nothing. */
function Action() {
  const needsScale = plan.value?.reading.isScaleGuessed;
  return (
    <button class="primary" disabled={!plan.value} onClick={needsScale ? askForScale : () => void place()}>
      {needsScale ? "Set the scale" : "Place cameras"}
    </button>
  );
}

function Verdict() {
  const placed = placement.value;
  if (placed?.json.status === "infeasible") return <Headline status="infeasible">{placed.json.reason}</Headline>;
  const latest = coverage.latest.value;
  if (!latest || latest.input.plan.reading !== plan.value?.reading) return null;
  if (placed && !coverage.current.value) return null;
  const { details } = placed ?? latest.value;
  const guess = `the scale is a guess: the page is taken to be ${GUESSED_WIDTH} wide. Until it is set, walls may be misread too.`;
  return (
    <>
      <Headline status={placed?.json.status}>{latest.value.headline}</Headline>
      {details.length > 0 && <p>{details.join(" ")}</p>}
      <Warnings warnings={plan.value.reading.isScaleGuessed ? [guess] : []} />
    </>
  );
}
