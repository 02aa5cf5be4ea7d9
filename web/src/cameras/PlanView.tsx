import { useRef, useState } from "preact/hooks";
import { type Sketch, legendOf } from "../solver/sketch";
import { Legend } from "../ui/Legend";
import { ARROWS, type Drag, type Point, Surface } from "../ui/Surface";
import { Floor } from "./Floor";
import { Overlay } from "./Overlay";
import { type Plan, clamped } from "./Plan";
import { coverage, placing, project, removeItem, selected, step } from "./store";
import { press } from "./tools/press";
import { draftPolygon } from "./tools/state";

/** In pixels, for an arrow key without and with Shift. */
const STRIDES = [6, 40] as const;

const KEYS = "Arrow keys move the pointer, and faster with Shift. Space presses it down, and lets it go again.";

/** The latest coverage, if it is of this drawing and the project can still be measured. */
function sketchOf(plan: Plan): Sketch {
  const latest = coverage.latest.value;
  const isOfUse = latest?.input.plan.source === plan.source && !coverage.task.failure.value;
  // It is not that of the cameras which a search shows on its way.
  return (isOfUse && !placing.activity.value?.cameras && latest.value.sketch) || plan.sketch;
}

export function PlanView({ plan }: { plan: Plan }) {
  const [position, setPosition] = useState<Point>([0.5, 0.5]);
  const [isHeld, setHeld] = useState(false);
  const drag = useRef<Drag | undefined>(undefined);
  const [x, y] = plan.pointOf(position);

  const letGo = () => {
    drag.current?.cancel?.();
    drag.current = undefined;
    setHeld(false);
  };
  const key = (event: KeyboardEvent, pixel: number) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const stride = STRIDES[event.shiftKey ? 1 : 0] * pixel;
      const next: Point = [clamped(x + arrow[0] * stride, plan.cols), clamped(y + arrow[1] * stride, plan.rows)];
      setPosition(plan.positionOf(next));
      drag.current?.move?.(next);
    } else if (event.key === " " || event.key === "Enter") {
      drag.current?.end?.();
      drag.current = drag.current ? undefined : press(plan, [x, y], pixel);
      setHeld(drag.current !== undefined);
    } else if (event.key === "Escape") {
      letGo();
      draftPolygon.value = [];
    } else if (event.key === "Delete" || event.key === "Backspace") {
      if (selected.value !== null && (step.value === "zones" || step.value === "cameras"))
        removeItem(step.value, selected.value);
    } else {
      return;
    }
    event.preventDefault();
  };

  const sketch = sketchOf(plan);
  const { backdrop } = plan.sketch;
  const camera = step.value === "cameras" ? project.work.value.cameras[selected.value ?? -1] : undefined;
  return (
    <>
      <Surface
        size={[plan.cols, plan.rows]}
        label={`The plan. ${KEYS}`}
        onPress={(point, pixel) => press(plan, point, pixel)}
        onKey={key}
        onLeave={letGo}
        cursor={[x, y]}
        subject={camera && plan.pointOf(camera.at)}
        under={
          <>
            <Floor sketch={sketch} />
            {backdrop && <img class="backdrop" alt="" src={`data:image/png;base64,${backdrop}`} />}
          </>
        }
      >
        {(pixel) => (
          <>
            <Overlay plan={plan} pixel={pixel} />
            <circle class="cursor" cx={x} cy={y} r={(isHeld ? 4 : 9) * pixel} />
          </>
        )}
      </Surface>
      <Legend styles={legendOf(sketch)} />
    </>
  );
}
