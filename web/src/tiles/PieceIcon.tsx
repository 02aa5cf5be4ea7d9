import { Cells, useGeometry } from "../board/Board";
import { type Lattice, placeOf } from "../board/grid";
import type { Placement } from "../solver/json";
import { PICKED } from "./TilesBoard";

export function PieceIcon({ piece, lattice }: { piece: Placement; lattice: Lattice }) {
  const extent = (axis: number) => 1 + Math.max(...piece.cells.map((cell) => cell[axis] ?? 0));
  const geometry = useGeometry({ lattice, rows: extent(0), cols: extent(1), layers: extent(2) });
  const places = new Set(piece.cells.map((cell) => placeOf(geometry.shape, cell)));
  const [width, height] = geometry.size;
  // Small pieces are drawn at one scale, so that their sizes compare.
  const side = Math.max(width, height, 4.3);
  return (
    <svg
      class="icon"
      role="img"
      aria-label={piece.name}
      viewBox={`${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`}
    >
      {geometry.shape.layers > 1 &&
        Array.from({ length: geometry.shape.layers }, (_, layer) => {
          const [x, y] = geometry.layerCorner(layer);
          const [across, down] = geometry.layerSize;
          return <rect key={layer} class="layer" x={x} y={y} width={across} height={down} />;
        })}
      <Cells
        geometry={geometry}
        pixel={1}
        fill={(place) => (places.has(place) ? PICKED : undefined)}
        owner={(place) => (places.has(place) ? 0 : undefined)}
      />
    </svg>
  );
}
