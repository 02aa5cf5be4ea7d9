import { NumberField, Select, Switch, TextField } from "../ui/controls";
import { Warnings } from "../ui/Result";
import { save } from "./actions";
import { ItemList } from "./ItemList";
import type { Camera } from "./project";
import { changeItem, coverage, placement, plan, project, removeItem, selected } from "./store";
import { isAddingCamera } from "./tools";
import { DENSITIES } from "./ZonesStep";

const GOALS = [
  ["coverage", "Cheapest for a coverage"],
  ["money", "Most for a sum"],
] as const;

export function CamerasStep() {
  const work = project.work.value;
  const place = selected.value ?? -1;
  const camera = work.cameras[place];
  const warnings = (placement.value ?? coverage.latest.value?.value)?.warnings ?? [];
  return (
    <>
      <Switch label="Goal" value={work.goal} onChange={(goal) => project.change({ goal })} choices={GOALS} />
      <div class="fields">
        {work.goal === "coverage" ? (
          <NumberField
            label="Coverage, %"
            min={1}
            max={100}
            step="any"
            value={work.coverage}
            onChange={(percent) => project.change({ coverage: percent })}
          />
        ) : (
          <TextField label="Sum" value={work.money} onChange={(money) => project.change({ money })} />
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
        choices={[["", "Any"], ...DENSITIES]}
        onChange={(density) => project.change({ density })}
      />

      <h3>Adjust</h3>
      <p>
        {isAddingCamera.value
          ? "Press on the floor, and drag the way that it should look."
          : "Drag a camera to move it, and its handle to turn it."}
      </p>
      <ItemList label="Cameras" items={work.cameras} detail={({ model }) => model} empty="There are no cameras yet." />
      {camera && <CameraFields key={place} camera={camera} place={place} />}
      <button aria-pressed={isAddingCamera.value} onClick={() => (isAddingCamera.value = !isAddingCamera.value)}>
        Add a camera
      </button>

      <h3>Download</h3>
      <fieldset class="row" disabled={work.cameras.length === 0 || plan.value?.reading.isScaleGuessed}>
        <button onClick={() => void save("report")}>Report</button>
        <button onClick={() => void save("csv")}>CSV</button>
        <button onClick={() => void save("svg")}>Picture</button>
      </fieldset>
      <Warnings warnings={warnings} />
    </>
  );
}

function CameraFields({ camera, place }: { camera: Camera; place: number }) {
  const change = (fields: Partial<Camera>) => changeItem("cameras", place, fields);
  const models = project.work.value.models.map(({ name }) => [name, name] as const);
  return (
    <div class="card stack">
      <div class="fields">
        <Select label="Model" value={camera.model} choices={models} onChange={(model) => change({ model })} />
        <NumberField
          label="Heading, ° from top"
          min={0}
          max={360}
          step="any"
          value={camera.heading}
          onChange={(heading) => change({ heading })}
        />
      </div>
      <button onClick={() => removeItem("cameras", place)}>Remove this camera</button>
    </div>
  );
}
