import { Checkbox, type Choices, FileButton, Select, Switch, TextField } from "../ui/controls";
import { importList } from "./actions";
import { ItemList } from "./ItemList";
import type { Zone } from "./project";
import { changeItem, coverage, project, removeItem, selected } from "./store";
import { draftPolygon, zoneKind, zoneShape } from "./tools/state";
import { finishPolygon } from "./tools/zones";

const KINDS: Choices<Zone["kind"]> = [
  ["watch", "Watch closely"],
  ["private", "Private: must not be seen"],
  ["mask", "To be masked in the picture"],
  ["ignore", "Need not be seen"],
  ["no-mount", "No camera may stand here"],
  ["obstacle", "Obstacle, such as a shelf"],
  ["glass", "Glass wall"],
  ["ceiling", "Ceiling of another height"],
];

const SHAPES = [
  ["rectangle", "Rectangle"],
  ["polygon", "Polygon"],
  ["room", "Whole room"],
] as const;

const ADVICE = {
  rectangle: "Drag on the plan to draw a zone. Tap one to select it, and then move it or its corners.",
  polygon: "Tap each corner in turn, and then the first one again.",
  room: "Tap a room to make all of it a zone.",
};

function chooseShape(shape: keyof typeof ADVICE): void {
  zoneShape.value = shape;
  draftPolygon.value = [];
  selected.value = null;
}

const DENSITIES: Choices<string> = [
  ["detect", "Detect a person"],
  ["observe", "Observe what they do"],
  ["recognise", "Recognise someone known"],
  ["identify", "Identify a stranger"],
];

/** A project from the command may have a density of its `own`. `none` are the words for having none. */
export function densitiesWith(own: string, none: string): Choices<string> {
  const usual: Choices<string> = [["", none], ...DENSITIES];
  return usual.some(([density]) => density === own) ? usual : [...usual, [own, own]];
}

export function ZonesStep() {
  const { zones, cameras } = project.work.value;
  const verdicts = cameras.length > 0 ? coverage.current.value?.json.zones : undefined;
  const detail = (zone: Zone, place: number) =>
    verdicts?.[place]?.met === false ? `${zone.kind}, not met` : zone.kind;
  const place = selected.value ?? -1;
  const zone = zones[place];
  return (
    <>
      <Switch label="Shape" value={zoneShape.value} choices={SHAPES} onChange={chooseShape} />
      <p>{ADVICE[zoneShape.value]}</p>
      {draftPolygon.value.length > 0 && (
        <div class="row">
          <button disabled={draftPolygon.value.length < 3} onClick={finishPolygon}>
            Finish the polygon
          </button>
          <button onClick={() => (draftPolygon.value = [])}>Give it up</button>
        </div>
      )}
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
      <FileButton label="Import zones" onFiles={(files) => void importList("zones", files)} />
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
            choices={densitiesWith(zone.density, "As the rest of the floor")}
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
      {(zone.kind === "obstacle" || zone.kind === "ceiling") && (
        <TextField
          label="Height"
          hint={zone.kind === "obstacle" ? "to the ceiling" : "as in 2.4m"}
          value={zone.height}
          onChange={(height) => change({ height })}
        />
      )}
      <button onClick={() => removeItem("zones", place)}>Remove this zone</button>
    </div>
  );
}
