import { render } from "preact";
import { App, DOCUMENTS } from "./App";
import { rays, towers } from "./contest/contests";
import { keepForOffline } from "./offline";
import { show } from "./screen";
import type { Kind } from "./storage/format";
import { openLink, readAddress } from "./storage/link";
import "./style/page.css";
import "./style/controls.css";
import "./style/drawing.css";
import "./style/phones.css";
import { moveToToday, puzzle } from "./tiles/store";
import { guardDoubleClicks } from "./ui/doubleClicks";
import { guardDrafts } from "./ui/drafts";
import { notice, notify } from "./ui/notice";

/** The address ends in `#KIND`, or for a shared puzzle in `#KIND=CODE`. */
async function followAddress(): Promise<void> {
  const { name, code } = readAddress(location.hash);
  const kind = Object.hasOwn(DOCUMENTS, name) ? (name as Kind) : "cameras";
  if (code !== undefined) {
    if (kind === "tiles") await openLink(puzzle, code);
    else if (kind !== "cameras") await openLink({ towers, rays }[kind].document, code);
    else notify("This link names no puzzle. Your own work is as it was.");
  }
  show(kind);
}

guardDoubleClicks();
guardDrafts();
await Promise.all(Object.values(DOCUMENTS).map((kept) => kept.restore()));
moveToToday();
await followAddress();
addEventListener("hashchange", () => {
  // What was said of the last address would pass for news of this one.
  notice.value = null;
  void followAddress();
});
const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
  keepForOffline(root);
}
