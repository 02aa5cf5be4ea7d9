import { NumberField, Select, Switch, TextField } from "../ui/controls";
import { save } from "./actions";
import { CameraFields } from "./CameraFields";
import { ItemList } from "./ItemList";
import { QuoteFields } from "./QuoteFields";
import { changeSettings, plan, project, selected } from "./store";
import { adding } from "./tools/state";
import { densitiesWith } from "./ZonesStep";

const GOALS = [
  ["coverage", "Cheapest for a coverage"],
  ["money", "Most for a sum"],
  ["budget", "Most for so many cameras"],
] as const;

const USUAL_BUDGET = 4;

const ADVICE = {
  camera: "Press on the floor, and drag the way that it should look.",
  recorder: "Tap where the recorder stands. Each new camera gets a cable to there.",
  nothing: "Tap a camera to see its picture. Drag it to move it, and its handle to turn it.",
};

export function CamerasStep() {
  const work = project.work.value;
  const place = selected.value ?? -1;
  const camera = work.cameras[place];
  const toggle = (what: "camera" | "recorder") => (adding.value = adding.value === what ? null : what);
  return (
    <>
      {camera ? <CameraFields key={place} camera={camera} place={place} /> : <GoalFields />}
      <p>{ADVICE[adding.value ?? "nothing"]}</p>
      <ItemList
        label="Cameras"
        items={work.cameras}
        detail={({ model, installed }) => [model, installed && "installed"].filter(Boolean).join(", ")}
        empty="There are no cameras yet."
      />
      <div class="row">
        <button aria-pressed={adding.value === "camera"} onClick={() => toggle("camera")}>
          Add a camera
        </button>
        {work.recorder ? (
          <button onClick={() => changeSettings({ max_cable: undefined }, { recorder: undefined })}>
            Remove the recorder
          </button>
        ) : (
          <button aria-pressed={adding.value === "recorder"} onClick={() => toggle("recorder")}>
            Place the recorder
          </button>
        )}
      </div>
      {camera && <GoalFields />}
      <QuoteFields />

      <h3>Download</h3>
      <fieldset class="row" disabled={work.cameras.length === 0 || plan.value?.isScaleGuessed}>
        <button onClick={() => void save("report")}>Report</button>
        <button onClick={() => void save("csv")}>CSV</button>
        <button onClick={() => void save("svg")}>Picture</button>
      </fieldset>
    </>
  );
}

function GoalFields() {
  const work = project.work.value;
  const budget = work.settings?.["budget"] as number | undefined;
  const goal = budget === undefined ? work.goal : "budget";
  const choose = (next: typeof goal) =>
    next === "budget"
      ? changeSettings({ budget: USUAL_BUDGET })
      : changeSettings({ budget: undefined }, { goal: next });
  return (
    <>
      <Switch label="Goal" value={goal} onChange={choose} choices={GOALS} />
      <div class="fields">
        {goal === "coverage" && (
          <NumberField
            label="Coverage, %"
            min={1}
            max={100}
            step="any"
            value={work.coverage}
            onChange={(percent) => project.change({ coverage: percent })}
          />
        )}
        {goal === "money" && (
          <TextField label="Sum" value={work.money} onChange={(money) => project.change({ money })} />
        )}
        {budget !== undefined && (
          <NumberField
            label="New cameras"
            min={0}
            max={9999}
            value={budget}
            onChange={(cameras) => changeSettings({ budget: cameras })}
          />
        )}
        <NumberField
          label="Time limit, s"
          min={1}
          max={86400}
          value={work.seconds}
          onChange={(seconds) => project.change({ seconds })}
        />
      </div>
      <Select
        label="Detail for the floor"
        value={work.density}
        choices={densitiesWith(work.density, "Any")}
        onChange={(density) => project.change({ density })}
      />
    </>
  );
}
