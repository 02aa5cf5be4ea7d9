import { Checkbox, NumberField, Select, Slider, TextField } from "../ui/controls";
import { type Camera, withKeys } from "./project";
import { type Measured, changeItem, coverage, project, removeItem } from "./store";

/** The columns that belong to one model's lens. */
const OF_THE_LENS = { fov: undefined, range: undefined, sideways: undefined };

/** A placed camera keeps every digit of its tilt, but one decimal is enough to read. */
function shortened(number: string): string {
  return /^-?\d+\.\d{4,}$/.test(number) ? Number(number).toFixed(1) : number;
}

/** The selected camera: its picture, and how it is mounted. */
export function CameraFields({ camera, place }: { camera: Camera; place: number }) {
  const { columns = {} } = camera;
  const change = (fields: Partial<Camera>, gesture?: object) => changeItem("cameras", place, fields, gesture);
  const set = (changes: Record<string, string | undefined>, more: Partial<Camera> = {}, gesture?: object) =>
    change({ ...more, columns: withKeys(columns, changes) }, gesture);
  const models = project.work.value.models.map(({ name }) => [name, name] as const);
  const latest = coverage.latest.value;
  const measured = latest?.input.camera === place ? latest.value : undefined;
  const figures = measured?.json.cameras?.[place];
  const zoom = measured?.view?.zoom;
  const fov = Number(columns["fov"] ?? figures?.fov);
  const usual = (figure: number | null | undefined, unit: string) =>
    typeof figure === "number" ? `${Number(figure.toFixed(1))}${unit}` : "none";
  return (
    <div class="card stack">
      {measured?.view && <SimulatedView view={measured.view} />}
      <div class="fields">
        <Select label="Model" value={camera.model} choices={models} onChange={(model) => set(OF_THE_LENS, { model })} />
        <NumberField
          label="Heading, ° from top"
          min={0}
          max={360}
          step="any"
          value={camera.heading}
          onChange={(heading) => change({ heading })}
        />
      </div>
      <div class="fields">
        <TextField
          label="Height"
          hint={usual(figures?.height_m, " m")}
          value={columns["height"] ?? ""}
          onChange={(height) => set({ height })}
        />
        <TextField
          label="Tilt, ° down"
          hint={usual(figures?.tilt, "")}
          value={shortened(columns["tilt"] ?? "")}
          onChange={(tilt) => set({ tilt })}
        />
      </div>
      {zoom && (
        <Slider
          label={`Zoom: ${fov.toFixed(0)}° across`}
          min={zoom[0]}
          max={zoom[1]}
          value={fov}
          onChange={(degrees, gesture) => set({ fov: `${degrees}` }, {}, gesture)}
        />
      )}
      <Checkbox
        label="Installed already: kept, and not billed"
        value={camera.installed ?? false}
        onChange={(installed) => set({ fixed: installed ? "yes" : undefined }, { installed })}
      />
      {camera.installed && (
        <Checkbox
          label="A placement may turn it"
          value={columns["fixed"] !== "yes"}
          onChange={(mayTurn) => set({ fixed: mayTurn ? undefined : "yes" })}
        />
      )}
      <button onClick={() => removeItem("cameras", place)}>Remove this camera</button>
    </div>
  );
}

function SimulatedView({ view }: { view: NonNullable<Measured["view"]> }) {
  return (
    <figure class="simulated">
      <div>
        <img src={view.picture} alt="A simulated view" />
        {view.labels.map(({ text, at: [x, y] }, place) => (
          <span key={place} style={{ left: `${100 * x}%`, top: `${100 * y}%` }}>
            {text}
          </span>
        ))}
      </div>
      <figcaption>
        <small>Its picture, with a person in each zone{view.caveat}</small>
      </figcaption>
    </figure>
  );
}
