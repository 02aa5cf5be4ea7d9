import type { Document } from "../storage/Document";
import { Menu } from "./controls";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Two windows' work can part ways, and a new window shows only the later. This leads to the rest. */
export function OtherWindows({ document }: { document: Pick<Document<unknown>, "copies" | "openCopy" | "isLocked"> }) {
  const others = document.copies.others.value;
  if (others.length === 0) return null;
  const open = (id: string) => {
    const stamp = others.find((other) => other.id === id);
    if (stamp) void document.openCopy(stamp);
  };
  return (
    <fieldset disabled={document.isLocked()}>
      {" "}
      <Menu
        label="Other windows' work"
        items={others.map(({ id, changed }) => [id, TIME.format(changed)])}
        onPick={open}
      />
    </fieldset>
  );
}
