import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { type Lattice, filled, oneLine, painted, resized } from "../board/grid";
import { SizeFields } from "../board/SizeFields";
import { Dialog } from "../ui/Dialog";
import { BARE, PICKED } from "./TilesBoard";

const SIZES = {
  square: [5, 5, 1],
  hex: [4, 5, 1],
  triangle: [4, 9, 1],
  cube: [3, 3, 2],
  prism: [3, 7, 2],
  sphere: [3, 3, 2],
} as const;

interface Props {
  lattice: Lattice;
  onDrawn: (drawing: string) => void;
  onClose: () => void;
}

export function PieceDialog({ lattice, onDrawn, onClose }: Props) {
  const [rows, cols, layers] = SIZES[lattice];
  const [grid, setGrid] = useState(filled({ lattice, rows, cols, layers }, "."));
  const isInPiece = (place: number) => grid.cells[place] === "X";
  const add = () => {
    if (grid.cells.includes("X")) onDrawn(oneLine(grid));
    onClose();
  };
  return (
    <Dialog title="Draw a piece" action="Add this piece" onAction={add} onClose={onClose}>
      <Board
        shape={grid}
        label="The piece"
        fill={(place) => (isInPiece(place) ? PICKED : BARE)}
        owner={(place) => (isInPiece(place) ? 0 : undefined)}
        describe={(place) => (isInPiece(place) ? "in the piece" : "empty")}
        onStroke={(first) => ({
          reach: (places) => setGrid((now) => painted(now, places, isInPiece(first) ? "." : "X")),
        })}
      />
      <SizeFields shape={grid} onChange={(shape) => setGrid(resized(grid, shape, "."))} />
    </Dialog>
  );
}
