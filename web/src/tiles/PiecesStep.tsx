import { useState } from "preact/hooks";
import { type Choices, Menu, Select, TextField } from "../ui/controls";
import { Warnings } from "../ui/Result";
import { PieceDialog } from "./PieceDialog";
import { PieceIcon } from "./PieceIcon";
import { SETS } from "./presets";
import { NOTHING_DOWN, type Puzzle } from "./puzzle";
import { chooseMoves, chooseSet, copiesOf } from "./restock";
import { puzzle, stock } from "./store";

const MOVES: Choices<Puzzle["moves"]> = [
  ["all", "Be turned and flipped"],
  ["rotate", "Only be turned"],
  ["none", "Not be turned"],
];

/** Each as it is written after a piece's name. */
const COPIES: Choices<string> = [
  ["", "Any"],
  [":1", "1"],
  [":0-1", "0 or 1"],
  [":2", "2"],
  [":3", "3"],
  [":4", "4"],
];

function setPieces(entries: string[]): void {
  puzzle.change({ pieces: entries.filter(Boolean).join(","), ...NOTHING_DOWN });
}

export function PiecesStep() {
  const { grid, pieces, moves } = puzzle.work.value;
  const [isDrawing, setDrawing] = useState(false);
  const read = pieces ? stock.current.value : undefined;
  // While a changed list is being read, the last one keeps its place and its focus.
  const kinds = (pieces && !stock.task.failure.value && stock.latest.value?.value.json.pieces) || [];
  const entries = kinds.map((kind) => kind.name + copiesOf(kind));
  const setEntry = (place: number, entry: string) => read && setPieces(entries.with(place, entry));
  const setAll = (copies: string) => read && setPieces(kinds.map((kind) => kind.name + copies));
  return (
    <>
      <div class="row">
        <Menu
          label="Use a set"
          items={SETS[grid.lattice].map((set) => [set, set.replace(":1", "")])}
          onPick={(set) => void chooseSet(set)}
        />
        <button onClick={() => setDrawing(true)}>Draw a piece</button>
      </div>
      {!pieces && <p>There are no pieces yet. Use a set, or draw your own.</p>}
      {kinds.length > 1 && (
        <div class="row">
          <button onClick={() => setAll(":1")}>One of each</button>
          <button onClick={() => setAll("")}>Any number of each</button>
        </div>
      )}
      <ul class="tray">
        {kinds.map((kind, place) => {
          const copies = copiesOf(kind);
          const choices = COPIES.some(([known]) => known === copies)
            ? COPIES
            : [...COPIES, [copies, copies.slice(1)] as const];
          return (
            <li key={kind.name}>
              <PieceIcon piece={kind} lattice={stock.latest.value?.input.lattice ?? grid.lattice} />
              <Select
                label={kind.name}
                value={copies}
                choices={choices}
                onChange={(next) => setEntry(place, kind.name + next)}
              />
              <button class="remove" aria-label={`Remove ${kind.name}`} onClick={() => setEntry(place, "")}>
                ×
              </button>
            </li>
          );
        })}
      </ul>
      <Warnings warnings={read?.warnings ?? []} />
      <Select label="Pieces may" value={moves} choices={MOVES} onChange={(next) => void chooseMoves(next)} />
      <TextField
        label="The same as text"
        hint="L3, T4:2, XXX/X..:0-1"
        value={pieces}
        onChange={(text) => setPieces([text])}
      />
      {isDrawing && (
        <PieceDialog
          lattice={grid.lattice}
          onDrawn={(drawing) => setPieces([pieces, drawing])}
          onClose={() => setDrawing(false)}
        />
      )}
    </>
  );
}
