import { signal } from "@preact/signals";
import { type Grid, type Lattice, filled, resized } from "../board/grid";
import { SizeFields } from "../board/SizeFields";
import { type Choices, Select, Switch } from "../ui/controls";
import { SETS } from "./presets";
import { NOTHING_DOWN, regridded } from "./puzzle";
import { puzzle } from "./store";

export const brush = signal("#");

const BRUSHES: Choices<string> = [
  ["#", "Blocked"],
  [".", "To cover"],
  ["+", "May stay bare"],
];

const LATTICES: Choices<Lattice> = [
  ["square", "Squares"],
  ["hex", "Hexagons"],
  ["triangle", "Triangles"],
  ["cube", "Cubes, by layers"],
  ["prism", "Prisms, by layers"],
  ["sphere", "Balls, by layers"],
];

function replaceGrid(grid: Grid): void {
  puzzle.replace(regridded(puzzle.work.value, grid));
}

export function BoardStep() {
  const { grid, labels } = puzzle.work.value;
  const setLattice = (lattice: Lattice) =>
    puzzle.change({
      grid: resized(grid, { ...grid, lattice, layers: 1 }, "."),
      pieces: SETS[lattice][0],
      moves: "all",
      labels: [],
      ...NOTHING_DOWN,
    });
  return (
    <>
      <p>
        Drag over the board to paint it. Painting a cell again takes the paint off.
        {labels.length > 0 && " Tap a month or a day to leave it showing."}
      </p>
      <Switch label="Brush" value={brush.value} onChange={(symbol) => (brush.value = symbol)} choices={BRUSHES} />
      <Select label="Cells" value={grid.lattice} onChange={setLattice} choices={LATTICES} />
      <SizeFields shape={grid} onChange={(shape) => replaceGrid(resized(grid, shape, "."))} />
      <div class="row">
        <button onClick={() => replaceGrid(filled(grid, "."))}>Free every cell</button>
        <button onClick={() => replaceGrid(filled(grid, "#"))}>Block every cell</button>
      </div>
    </>
  );
}
