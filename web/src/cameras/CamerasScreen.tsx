import { useEffect, useState } from "preact/hooks";
import { type Choices, FileButton, Switch } from "../ui/controls";
import { Headline, Result, Warnings } from "../ui/Result";
import { openFiles, place, saveProject, solveExample } from "./actions";
import { CamerasStep } from "./CamerasStep";
import { ModelsStep } from "./ModelsStep";
import { PlanStep } from "./PlanStep";
import { PlanView } from "./PlanView";
import { wordFailure } from "./question";
import { GUESSED_WIDTH } from "./reading";
import { type Step, coverage, placement, plan, project, reading, selected, step, working } from "./store";
import { isAddingCamera } from "./tools";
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
            {reading.task.failure.value ? "There is no plan to show. Undo, or open another drawing." : "Reading…"}
          </p>
        )}
      </div>
      <Result
        tasks={[working, reading.task, coverage.task]}
        wordGap={wordGap}
        wordFailure={(failure) => wordFailure(failure, work)}
        action={
          <button class="primary" disabled={!plan.value} onClick={() => void place()}>
            Place cameras
          </button>
        }
      >
        <Verdict />
      </Result>
      <aside class="panel stack">
        <div class="row">
          <FileButton label="Open a drawing or project" onFiles={(files) => void openFiles(files)} />
          <button onClick={saveProject}>Save</button>
        </div>
        <Switch kind="steps" label="Step" value={step.value} onChange={goTo} choices={STEPS} />
        <Panel />
      </aside>
    </main>
  );
}

function Verdict() {
  const placed = placement.value;
  if (placed?.json.status === "infeasible") return <Headline status="infeasible">{placed.json.reason}</Headline>;
  const latest = coverage.latest.value;
  if (!latest || latest.input.plan.reading !== plan.value?.reading) return null;
  if (placed && !coverage.current.value) return null;
  // The text opens with a few lines of totals, and a placement's end with what is known about it.
  const totals = (placed ?? latest.value).text?.split("\n\n")[0]?.split("\n") ?? [];
  const known = totals.filter((line) => line.startsWith(placed ? "Placed " : "Price: "));
  const guess = `the scale is a guess: the page is taken to be ${GUESSED_WIDTH} wide. Set the scale, under Plan.`;
  return (
    <>
      <Headline status={placed?.json.status}>{latest.value.sketch?.title}</Headline>
      {known.length > 0 && <p>{known.join(" ")}</p>}
      <Warnings warnings={plan.value.reading.isScaleGuessed ? [guess] : []} />
    </>
  );
}
