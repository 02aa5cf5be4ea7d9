// The zones, the cameras and the work in hand, over the plan. They keep their size on the screen.

import type { Point } from "../ui/Surface";
import type { Plan } from "./Plan";
import type { Camera, TouchUp, Zone } from "./project";
import { coverage, placing, project, selected, step } from "./store";
import { HANDLE, draftCrop, draftPolygon, draftTouchUp, ruler } from "./tools/state";

interface Scaled {
  plan: Plan;
  pixel: number;
}

/** On a plan narrower than this many pixels, names would hide it. */
const LEAST_WIDTH_FOR_NAMES = 520;

export function Overlay({ plan, pixel }: Scaled) {
  const { zones, cameras, recorder } = project.work.value;
  const measured = coverage.latest.value;
  const survey = measured?.value.json;
  const isSelected = (list: string, place: number) => step.value === list && selected.value === place;
  const soFar = placing.activity.value?.cameras;
  const shown = soFar ? (JSON.parse(soFar) as Camera[]) : cameras;
  const footprint = measured?.input.camera === selected.value && !soFar ? measured.value.view?.footprint : undefined;
  return (
    <g font-size={12 * pixel}>
      {footprint && <path class="footprint" d={plan.pathOf(footprint)} />}
      {zones.map((zone, place) => {
        const isUnmet = cameras.length > 0 && !soFar && survey?.zones?.[place]?.met === false;
        return <ZoneMark key={place} {...{ plan, pixel, zone, isUnmet }} isSelected={isSelected("zones", place)} />;
      })}
      {recorder && (
        <g class="recorder" transform={`translate(${plan.pointOf(recorder).join(" ")}) scale(${pixel})`}>
          <rect x={-16} y={-9} width={32} height={18} rx={3} />
          <text class="name" fill="#fff" font-size={10}>
            REC
          </text>
        </g>
      )}
      {shown.map((camera, place) => (
        <CameraMark
          key={place}
          {...{ plan, pixel, camera }}
          fov={soFar ? Number(camera.columns?.["fov"]) : (survey?.cameras?.[place]?.fov ?? 0)}
          isSelected={!soFar && isSelected("cameras", place)}
        />
      ))}
      {step.value === "plan" && <Doors plan={plan} pixel={pixel} />}
      <Drafts plan={plan} pixel={pixel} />
    </g>
  );
}

function Doors({ plan, pixel }: Scaled) {
  return (
    <g stroke-width={2 * pixel}>
      {plan.json.doors?.map(({ name, row, col, open }) => (
        <circle key={name} class={open ? "door open" : "door"} cx={col + 0.5} cy={row + 0.5} r={5 * pixel}>
          <title>{`${name}, ${open ? "open" : "shut"}`}</title>
        </circle>
      ))}
    </g>
  );
}

/** What is being drawn, and the touch-ups that the plan does not show yet. */
function Drafts({ plan, pixel }: Scaled) {
  const line = (positions: Point[]) =>
    `M${[positions[0], ...positions].map((at) => plan.pointOf(at ?? [0, 0]).join(" ")).join("L")}`;
  const unread = project.work.value.touchUps.filter((touchUp) => !plan.touchUps.includes(touchUp));
  const strokes = [...unread, draftTouchUp.value].filter((touchUp) => touchUp !== null);
  const classOf = ({ door, isWall }: TouchUp) => (door ? "stroke new-door" : isWall ? "stroke wall" : "stroke");
  const corners = draftPolygon.value;
  const crop = draftCrop.value;
  return (
    <g stroke-width={3 * pixel}>
      {strokes.map((stroke, place) => (
        <path
          key={place}
          class={classOf(stroke)}
          d={line(stroke.points)}
          stroke-width={Math.max(2 * stroke.radius * plan.reading.page.cols, 3 * pixel)}
        />
      ))}
      {ruler.value && <path class="ring" d={line(ruler.value.ends)} />}
      {crop && <path class="ring" d={plan.shapeOf({ corners: crop })} />}
      {corners.length > 0 && (
        <g class="zone" stroke-width={2 * pixel}>
          <path d={line(corners)} />
          <Corners corners={corners.map((corner) => plan.pointOf(corner))} pixel={pixel} />
        </g>
      )}
    </g>
  );
}

function Corners({ corners, pixel }: { corners: Point[]; pixel: number }) {
  return (
    <>
      {corners.map(([x, y], corner) => (
        <circle key={corner} cx={x} cy={y} r={6 * pixel} />
      ))}
    </>
  );
}

function ZoneMark({
  plan,
  pixel,
  zone,
  isUnmet,
  isSelected,
}: Scaled & { zone: Zone; isUnmet: boolean; isSelected: boolean }) {
  const corners = plan.cornersOf(zone);
  const mean = (axis: 0 | 1) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const [x, y] = zone.room ? plan.pointOf(zone.room) : [mean(0), mean(1)];
  const isNamed = isSelected || isUnmet || plan.cols / pixel >= LEAST_WIDTH_FOR_NAMES;
  return (
    <g class={isUnmet ? "zone unmet" : "zone"} stroke-width={(isSelected ? 3 : 1.5) * pixel}>
      <path
        class={zone.room && (isSelected ? "room selected" : "room")}
        d={plan.shapeOf(zone)}
        stroke-dasharray={isUnmet ? 5 * pixel : undefined}
      />
      {isSelected && <Corners corners={corners} pixel={pixel} />}
      {isNamed && (
        <text class="name haloed" x={x} y={y} stroke-width={3 * pixel}>
          {zone.name}
          {isUnmet && ": not met"}
        </text>
      )}
    </g>
  );
}

function CameraMark({
  plan,
  pixel,
  camera,
  fov,
  isSelected,
}: Scaled & { camera: Camera; fov: number; isSelected: boolean }) {
  const half = (Math.min(fov, 359.9) * Math.PI) / 360;
  const [x, y] = [24 * Math.sin(half), -24 * Math.cos(half)];
  return (
    <g
      class={`camera ${isSelected ? "selected" : ""} ${camera.installed ? "installed" : ""}`}
      transform={`translate(${plan.pointOf(camera.at).join(" ")}) scale(${pixel})`}
    >
      <g transform={`rotate(${camera.heading})`}>
        <path class="cone" d={`M0 0L${-x} ${y}A24 24 0 ${fov > 180 ? 1 : 0} 1 ${x} ${y}Z`} />
        {isSelected && <path class="arm" d={`M0 0V${-HANDLE}`} />}
        {isSelected && <circle class="handle" cy={-HANDLE} r={8} />}
      </g>
      <circle class="body" r={12} />
      <text class="name" fill="#fff" font-size={10}>
        {camera.name}
      </text>
    </g>
  );
}
