import { TextField } from "../ui/controls";
import { openWithLayers } from "./opening";
import type { Source } from "./project";
import { stopOpening } from "./store";

export function WaitingDrawing({ source }: { source: Source }) {
  return (
    <div class="card stack">
      <h3>{source.map.name}</h3>
      <p>Name the layers that hold its walls, and it opens. Until then, your own work is as it was.</p>
      <TextField
        label="Wall layers"
        hint="as in A,B"
        value={source.layers}
        onChange={(layers) => void openWithLayers(source, layers)}
      />
      <button onClick={stopOpening}>Do not open it</button>
    </div>
  );
}
