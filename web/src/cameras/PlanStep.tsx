import { Checkbox, NumberField, Switch, TextField } from "../ui/controls";
import { Warnings } from "../ui/Result";
import { changeSource } from "./opening";
import { isVector } from "./reading";
import { plan, project } from "./store";
import { brushCentimetres, planTool } from "./tools";

const TOOLS = [
  ["scale", "Set the scale"],
  ["wall", "Paint wall"],
  ["floor", "Paint floor"],
] as const;

const ADVICE = {
  scale: "Drag along something whose length you know, such as a wall or a dimension line.",
  wall: "Drag over the plan to add a wall that was missed, or to shut an opening.",
  floor: "Drag over the plan to erase what is not a wall.",
};

/** Another page, or other layers of a DXF, have another extent, so the measured line no longer holds. */
export function PlanStep() {
  const { source, touchUps } = project.work.value;
  const own = plan.value;
  const metres = (cells: number) => (cells * (own?.reading.scale ?? 0)).toFixed(1);
  return (
    <>
      <h3>
        {source.map.name}
        {own && <small>{` ${metres(own.cols)} × ${metres(own.rows)} m`}</small>}
      </h3>
      <Switch
        label="Tool"
        value={planTool.value}
        onChange={(tool) => (planTool.value = tool)}
        choices={source.rosImage ? TOOLS.slice(1) : TOOLS}
      />
      <p>{ADVICE[planTool.value]}</p>
      {planTool.value !== "scale" && (
        <NumberField
          label="Brush width, cm"
          min={1}
          max={1000}
          value={brushCentimetres.value}
          onChange={(width) => (brushCentimetres.value = width)}
        />
      )}
      {(source.format === "image" || source.format === "ros") && (
        <Checkbox label="Clean the drawing" value={source.clean} onChange={(clean) => changeSource({ clean })} />
      )}
      {source.format === "pdf" && (
        <NumberField
          label="Page"
          min={1}
          max={9999}
          value={source.page}
          onChange={(page) => changeSource({ page, measure: "" })}
        />
      )}
      {(source.format === "svg" || source.format === "dxf") && (
        <TextField
          label="Wall layers"
          hint="those whose names say wall"
          value={source.layers}
          onChange={(layers) => changeSource({ layers, measure: source.format === "dxf" ? "" : source.measure })}
        />
      )}
      {(source.format === "image" || isVector(source)) && (
        <TextField
          label="Thinnest wall"
          hint="as in 5cm"
          value={source.minWall}
          onChange={(minWall) => changeSource({ minWall })}
        />
      )}
      <Warnings warnings={own?.reading.remarks ?? []} />
      <div class="row">
        <button disabled={touchUps.length === 0} onClick={() => project.change({ touchUps: [] })}>
          Remove touch-ups
        </button>
        <button onClick={() => project.open(project.example)}>Example</button>
      </div>
      <p>
        Drop a drawing here: PDF, SVG, DXF, PNG, JPEG, BMP, PGM, a text grid, or a ROS map's two files. It stays on your
        machine.
      </p>
    </>
  );
}
