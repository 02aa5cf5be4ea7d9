// The zones, the cameras and the work in hand, over the plan. They keep their size on the screen.

import type { Point } from "../ui/Surface";
import type { Plan } from "./Plan";
import type { Camera, Zone } from "./project";
import { coverage, project, selected, step } from "./store";
import { HANDLE, cornersOf, draftTouchUp, ruler } from "./tools";

interface Scaled {
  plan: Plan;
  pixel: number;
}

/** On a plan narrower than this many pixels, names would hide it. */
const LEAST_WIDTH_FOR_NAMES = 520;

export function Overlay({ plan, pixel }: Scaled) {
  const { zones, cameras } = project.work.value;
  const survey = coverage.latest.value?.value.json;
  const isSelected = (list: string, place: number) => step.value === list && selected.value === place;
  const line = (positions: Point[]) =>
    `M${[positions[0], ...positions].map((at) => plan.pointOf(at ?? [0, 0]).join(" ")).join("L")}`;
  const draft = draftTouchUp.value;
  return (
    <g font-size={12 * pixel}>
      {zones.map((zone, place) => {
        const isUnmet = cameras.length > 0 && survey?.zones?.[place]?.met === false;
        return <ZoneMark key={place} {...{ plan, pixel, zone, isUnmet }} isSelected={isSelected("zones", place)} />;
      })}
      {cameras.map((camera, place) => (
        <CameraMark
          key={place}
          {...{ plan, pixel, camera }}
          fov={survey?.cameras?.[place]?.fov ?? 0}
          isSelected={isSelected("cameras", place)}
        />
      ))}
      {draft && step.value === "plan" && (
        <path
          class={draft.isWall ? "stroke wall" : "stroke"}
          d={line(draft.points)}
          stroke-width={2 * draft.radius * plan.cols}
        />
      )}
      {ruler.value && <path class="ring" d={line(ruler.value.ends)} stroke-width={3 * pixel} />}
    </g>
  );
}

function ZoneMark({
  plan,
  pixel,
  zone,
  isUnmet,
  isSelected,
}: Scaled & { zone: Zone; isUnmet: boolean; isSelected: boolean }) {
  const { left, top, right, bottom } = plan.boxOf(zone);
  const isNamed = isSelected || isUnmet || plan.cols / pixel >= LEAST_WIDTH_FOR_NAMES;
  return (
    <g class={isUnmet ? "zone unmet" : "zone"} stroke-width={(isSelected ? 3 : 1.5) * pixel}>
      <rect
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
        stroke-dasharray={isUnmet ? 5 * pixel : undefined}
      />
      {isSelected && cornersOf(plan, zone).map(([x, y], corner) => <circle key={corner} cx={x} cy={y} r={6 * pixel} />)}
      {isNamed && (
        <text class="name haloed" x={(left + right) / 2} y={(top + bottom) / 2} stroke-width={3 * pixel}>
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
      class={isSelected ? "camera selected" : "camera"}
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
