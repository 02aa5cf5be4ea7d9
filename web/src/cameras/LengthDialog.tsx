import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Trouble } from "../ui/Result";
import type { Point } from "../ui/Surface";
import { changeSource } from "./opening";
import { opening } from "./store";
import { inPercent } from "./tools/plan";
import { planTool, ruler } from "./tools/state";

/** The line for a user who asks to set the scale, and has drawn none. */
export const ACROSS_THE_PAGE: [Point, Point] = [
  [0, 0.5],
  [1, 0.5],
];

export function LengthDialog({ ends }: { ends: [Point, Point] }) {
  const [length, setLength] = useState("");
  const close = () => {
    opening.dismiss();
    ruler.value = null;
  };
  const apply = async () => {
    await changeSource({ measure: `${inPercent(ends)}=${length}` });
    if (opening.failure.value || !ruler.value) return;
    ruler.value = null;
    planTool.value = "wall";
  };
  const isAcross = ends === ACROSS_THE_PAGE;
  const failure = opening.failure.value;
  return (
    <Dialog
      isAside
      title={isAcross ? "How wide is the whole page?" : "How long is that line?"}
      action="Use this length"
      onAction={() => void apply()}
      onClose={close}
    >
      {isAcross && <p>If you do not know, cancel, and drag on the plan along something whose length you do know.</p>}
      <label class="field">
        <span>Its real length</span>
        <input
          type="text"
          required
          placeholder="4.2 m, 90 cm or 12 ft"
          value={length}
          onInput={(event) => setLength(event.currentTarget.value)}
        />
      </label>
      {opening.activity.value && <progress aria-label="Reading the drawing" />}
      {failure && <Trouble failure={{ kind: failure.kind, cause: failure.input?.cause ?? failure.cause }} />}
    </Dialog>
  );
}
