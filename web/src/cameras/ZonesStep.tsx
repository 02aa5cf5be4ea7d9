import { Checkbox, type Choices, Select, TextField } from "../ui/controls";
import { ItemList } from "./ItemList";
import type { Zone } from "./project";
import { changeItem, coverage, project, removeItem, selected } from "./store";
import { zoneKind } from "./tools";

const KINDS: Choices<Zone["kind"]> = [
  ["watch", "Watch closely"],
  ["private", "Private: must not be seen"],
  ["ignore", "Need not be seen"],
  ["no-mount", "No camera may stand here"],
  ["obstacle", "Obstacle, such as a shelf"],
  ["glass", "Glass wall"],
];

export const DENSITIES: Choices<string> = [
  ["detect", "Detect a person"],
  ["observe", "Observe what they do"],
  ["recognise", "Recognise someone known"],
  ["identify", "Identify a stranger"],
];

export function ZonesStep() {
  const { zones, cameras } = project.work.value;
  const verdicts = cameras.length > 0 ? coverage.current.value?.json.zones : undefined;
  const detail = (zone: Zone, place: number) =>
    verdicts?.[place]?.met === false ? `${zone.kind}, not met` : zone.kind;
  const place = selected.value ?? -1;
  const zone = zones[place];
  return (
    <>
      <p>Drag on the plan to draw a zone. Select one to move it, or to resize it by its corners.</p>
      {zone ? (
        <ZoneFields key={place} zone={zone} place={place} />
      ) : (
        <Select
          label="New zones are"
          value={zoneKind.value}
          choices={KINDS}
          onChange={(kind) => (zoneKind.value = kind)}
        />
      )}
      <ItemList
        label="Zones"
        items={zones}
        detail={detail}
        empty="There are no zones, so all the floor is watched alike."
      />
    </>
  );
}

function ZoneFields({ zone, place }: { zone: Zone; place: number }) {
  const change = (fields: Partial<Zone>) => changeItem("zones", place, fields);
  return (
    <div class="card stack">
      <TextField label="Name" value={zone.name} onChange={(name) => change({ name })} />
      <Select label="Kind" value={zone.kind} choices={KINDS} onChange={(kind) => change({ kind })} />
      {zone.kind === "watch" && (
        <>
          <Select
            label="Detail"
            value={zone.density}
            choices={[["", "As the rest of the floor"], ...DENSITIES]}
            onChange={(density) => change({ density })}
          />
          <div class="fields">
            <TextField label="Views" hint="1" value={zone.views} onChange={(views) => change({ views })} />
            <TextField
              label="Seen from, ° from top"
              hint="any side"
              value={zone.facing}
              onChange={(facing) => change({ facing })}
            />
          </div>
          <Checkbox
            label="Every answer must cover it"
            value={zone.required}
            onChange={(required) => change({ required })}
          />
        </>
      )}
      {zone.kind === "obstacle" && (
        <TextField label="Height" hint="to the ceiling" value={zone.height} onChange={(height) => change({ height })} />
      )}
      <button onClick={() => removeItem("zones", place)}>Remove this zone</button>
    </div>
  );
}
