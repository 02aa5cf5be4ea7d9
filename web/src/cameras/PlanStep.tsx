import { Checkbox, type Choices, NumberField, Select, Switch, TextField } from "../ui/controls";
import { Warnings } from "../ui/Result";
import { changeSource, changeSourceSettings } from "./opening";
import type { Source } from "./project";
import { isCleaned, isVector } from "./reading";
import { plan, project } from "./store";
import { type PlanTool, brushCentimetres, planTool } from "./tools/state";

const TOOLS: Choices<PlanTool> = [
  ["scale", "Set the scale"],
  ["crop", "Crop"],
  ["wall", "Paint wall"],
  ["floor", "Paint floor"],
  ["add door", "Add a door"],
  ["swing door", "Open or shut a door"],
  ["remove door", "Remove a door"],
];

const ADVICE: Record<PlanTool, string> = {
  scale: "Drag along something whose length you know, such as a wall or a dimension line.",
  crop: "Drag a box round the building, with its outer walls inside it.",
  wall: "Drag over the plan to add a wall that was missed. Rooms that it closes become floor.",
  floor: "Drag over the plan to erase what is not a wall.",
  "add door": "Drag across a doorway from side to side, or along a wall where a door was missed.",
  "swing door": "Tap a door's dot. Cameras see through a door only while it is open, which a hollow dot shows.",
  "remove door": "Tap a door's dot, and it becomes a plain opening.",
};

/** What was measured or picked on one page, or among other layers of a DXF, does not hold on another. */
const OF_ONE_PAGE = { crop: undefined, part: undefined, inside: undefined };

export function PlanStep() {
  const { source, touchUps } = project.work.value;
  const own = plan.value;
  const metres = (cells: number) => (cells * (own?.scale ?? 0)).toFixed(1);
  const isOffered = (tool: PlanTool) =>
    (tool === "crop" ? isCleaned(source) : true) && !(source.rosImage && ["scale", "crop"].includes(tool));
  return (
    <>
      <h3>
        {source.map.name}
        {own && <small>{` ${metres(own.cols)} × ${metres(own.rows)} m`}</small>}
      </h3>
      <Warnings warnings={own?.warnings ?? []} />
      <Switch
        label="Tool"
        value={planTool.value}
        onChange={(tool) => (planTool.value = tool)}
        choices={TOOLS.filter(([tool]) => isOffered(tool))}
      />
      <p>{ADVICE[planTool.value]}</p>
      {["wall", "floor"].includes(planTool.value) && (
        <NumberField
          label="Brush width, cm"
          min={1}
          max={1000}
          value={brushCentimetres.value}
          onChange={(width) => (brushCentimetres.value = width)}
        />
      )}
      <ReadingFields source={source} />
      {own?.notes.map((note) => (
        <small key={note}>{note}.</small>
      ))}
      <div class="row">
        <button disabled={touchUps.length === 0} onClick={() => project.change({ touchUps: [] })}>
          Remove touch-ups
        </button>
        {source.settings?.["crop"] !== undefined && (
          <button onClick={() => void changeSourceSettings(OF_ONE_PAGE)}>Remove the crop</button>
        )}
        <button onClick={() => project.open(project.example)}>Example</button>
      </div>
      <p>
        Drop a drawing here: PDF, SVG, DXF, PNG, JPEG, BMP, PGM, a text grid, or a ROS map's two files. It stays on your
        machine.
      </p>
    </>
  );
}

function ReadingFields({ source }: { source: Source }) {
  const setLayers = (layers: string) =>
    source.format === "dxf" ? changeSourceSettings(OF_ONE_PAGE, { layers, measure: "" }) : changeSource({ layers });
  const setClean = (clean: boolean) => changeSourceSettings({ ...OF_ONE_PAGE, cell: undefined }, { clean });
  return (
    <>
      <PartField source={source} />
      {(source.format === "image" || source.format === "ros") && (
        <Checkbox label="Clean the drawing" value={source.clean} onChange={setClean} />
      )}
      {source.format === "pdf" && (
        <PageField page={source.page} onChange={(page) => changeSourceSettings(OF_ONE_PAGE, { page, measure: "" })} />
      )}
      {isVector(source) && (
        <TextField label="Wall layers" hint="those whose names say wall" value={source.layers} onChange={setLayers} />
      )}
      {(source.format === "image" || isVector(source)) && (
        <TextField
          label="Thinnest wall"
          hint="as in 5cm"
          value={source.minWall}
          onChange={(minWall) => changeSource({ minWall })}
        />
      )}
    </>
  );
}

/** Once one is picked, the reading knows of no other. */
function PartField({ source }: { source: Source }) {
  const picked = String(source.settings?.["part"] ?? "");
  const parts = plan.value?.json.parts ?? [];
  if (!picked && parts.length < 2) return null;
  const choices = parts.map(({ floor_m2: area }, place) => {
    const number = picked || `${place + 1}`;
    return [number, `Part ${number}, of ${area.toFixed(0)} m²`] as const;
  });
  return (
    <Select
      label="Part"
      value={picked}
      choices={[["", "Every building and storey"], ...choices]}
      onChange={(part) => changeSourceSettings({ part: Number(part) || undefined, inside: undefined })}
    />
  );
}

export function PageField({ page, onChange }: { page: number; onChange: (page: number) => void }) {
  return (
    <TextField
      label="Page"
      hint="the first with a building"
      value={page > 0 ? `${page}` : ""}
      check={(text) => (/^([1-9]\d{0,3})?$/.test(text) ? undefined : "Type the number of a page, from 1.")}
      onChange={(text) => onChange(Number(text))}
    />
  );
}
