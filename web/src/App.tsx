import { useEffect } from "preact/hooks";
import { CamerasScreen } from "./cameras/CamerasScreen";
import { project } from "./cameras/store";
import { ContestScreen } from "./contest/ContestScreen";
import { rays, towers } from "./contest/contests";
import iconUrl from "./icon.svg";
import { screen, visit } from "./screen";
import type { Kind } from "./storage/format";
import { puzzle } from "./tiles/store";
import { TilesScreen } from "./tiles/TilesScreen";
import { type Choices, Switch } from "./ui/controls";
import { historyKey } from "./ui/keys";
import { notice } from "./ui/notice";
import { OtherWindows } from "./ui/OtherWindows";

export const DOCUMENTS = { cameras: project, rays: rays.document, tiles: puzzle, towers: towers.document };

const TABS: Choices<Kind> = [
  ["cameras", "Cameras"],
  ["tiles", "Tiles"],
  ["towers", "Towers"],
];

const CAMERA_SCREENS: Choices<Kind> = [
  ["cameras", "Floor plan"],
  ["rays", "Contest grid"],
];

export function App() {
  const kind = screen.value ?? "cameras";
  const kept = DOCUMENTS[kind];

  useEffect(() => {
    const undoOrRedo = (event: KeyboardEvent) => {
      const asked = historyKey(event);
      const isInDialog = event.target instanceof Element && event.target.closest("dialog") !== null;
      if (!asked || isInDialog) return;
      event.preventDefault();
      kept[asked]();
    };
    addEventListener("keydown", undoOrRedo);
    return () => removeEventListener("keydown", undoOrRedo);
  }, [kept]);

  return (
    <>
      <header>
        <h1>
          <img src={iconUrl} alt="" />
          gridcover
        </h1>
        <Switch
          kind="tabs"
          label="Problem"
          value={kind === "rays" ? "cameras" : kind}
          onChange={visit}
          choices={TABS}
        />
        {(kind === "cameras" || kind === "rays") && (
          <Switch label="Kind of cameras" value={kind} onChange={visit} choices={CAMERA_SCREENS} />
        )}
        <OtherWindows document={kept} />
        <div class="row history">
          <a href="manual/web.html" target="_blank">
            Manual
          </a>
          <button disabled={!kept.canUndo.value} onClick={() => kept.undo()}>
            Undo
          </button>
          <button disabled={!kept.canRedo.value} onClick={() => kept.redo()}>
            Redo
          </button>
        </div>
      </header>
      {notice.value && (
        <div class="notice" role="alert">
          <p>{notice.value.message}</p>
          {notice.value.action && <button onClick={notice.value.action.act}>{notice.value.action.words}</button>}
          <button onClick={() => (notice.value = null)}>Close</button>
        </div>
      )}
      {kind === "cameras" && <CamerasScreen />}
      {kind === "rays" && <ContestScreen key={kind} contest={rays} />}
      {kind === "tiles" && <TilesScreen />}
      {kind === "towers" && <ContestScreen key={kind} contest={towers} />}
    </>
  );
}
