import { NumberField } from "../ui/controls";
import { MOST_CELLS, MOST_LAYERS, MOST_SIDE, type Shape, areaOf, isSolid } from "./grid";

export function SizeFields({ shape, onChange }: { shape: Shape; onChange: (shape: Shape) => void }) {
  const { lattice, rows, cols, layers } = shape;
  const field = (label: string, side: "rows" | "cols" | "layers", most: number) => (
    <NumberField
      label={label}
      value={shape[side]}
      min={1}
      max={Math.min(most, Math.floor((MOST_CELLS * shape[side]) / areaOf(shape)))}
      onChange={(length) => onChange({ lattice, rows, cols, layers, [side]: length })}
    />
  );
  return (
    <div class="fields">
      {field("Rows", "rows", MOST_SIDE)}
      {field("Columns", "cols", MOST_SIDE)}
      {isSolid(lattice) && field("Layers", "layers", MOST_LAYERS)}
    </div>
  );
}
