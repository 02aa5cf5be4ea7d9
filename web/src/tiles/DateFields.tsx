import { Select } from "../ui/controls";
import { showLabel } from "./actions";
import { isANumber } from "./calendar";
import { puzzle } from "./store";

export function DateFields() {
  const { grid, labels, clues } = puzzle.work.value;
  if (labels.length === 0 || clues !== undefined) return null;
  const field = (label: string, areNumbers: boolean) => {
    const own = labels.filter((word) => word && isANumber(word) === areNumbers);
    const showing = own.find((word) => grid.cells[labels.indexOf(word)] === "#") ?? "";
    return <Select label={label} value={showing} choices={own.map((word) => [word, word])} onChange={showLabel} />;
  };
  return (
    <div class="fields">
      {field("Month", false)}
      {field("Day", true)}
    </div>
  );
}
