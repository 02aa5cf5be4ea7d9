import { TextField } from "../ui/controls";
import { openWaiting } from "./opening";
import { PageField } from "./PlanStep";
import type { Source } from "./project";
import { stopOpening } from "./store";

export function WaitingDrawing({ source }: { source: Source }) {
  const isPdf = source.format === "pdf";
  return (
    <div class="card stack">
      <h3>{source.map.name}</h3>
      <p>
        Name the {isPdf && "page or the "}layers that hold its walls, and it opens. Until then, your own work is as it
        was.
      </p>
      {isPdf && <PageField page={source.page} onChange={(page) => void openWaiting({ ...source, page })} />}
      <TextField
        label="Wall layers"
        hint="as in A,B"
        value={source.layers}
        onChange={(layers) => void openWaiting({ ...source, layers })}
      />
      <button onClick={stopOpening}>Do not open it</button>
    </div>
  );
}
