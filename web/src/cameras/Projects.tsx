import { useState } from "preact/hooks";
import { FileButton, TextField } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { saveProject } from "./actions";
import { openFiles } from "./opening";
import { nameOf } from "./project";
import { library, placing, project, selected } from "./store";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Files in and out, and the projects that the browser keeps. */
export function Projects() {
  const [isListing, setListing] = useState(false);
  const list = () => {
    // The example is placed unasked, so its search is nobody's loss.
    if (project.work.value === project.example) placing.dismiss();
    setListing(true);
    library.refresh().catch(() => undefined);
  };
  return (
    <div class="row">
      <FileButton label="Open a drawing or project" onFiles={(files) => void openFiles(files)} />
      <button onClick={saveProject}>Save</button>
      <button class="wide" disabled={project.isLocked() && project.work.value !== project.example} onClick={list}>
        Projects <small>{nameOf(project.work.value)}</small>
      </button>
      {isListing && <ProjectList onClose={() => setListing(false)} />}
    </div>
  );
}

function ProjectList({ onClose }: { onClose: () => void }) {
  const [doomed, setDoomed] = useState<string | null>(null);
  const others = library.entries.value.filter(({ id }) => id !== project.id.value);
  const open = (id: string) => {
    selected.value = null;
    void project.openProject(id);
    onClose();
  };
  return (
    <Dialog title="Projects in this browser" action="Done" onAction={onClose} onClose={onClose}>
      <TextField
        label="This project's name"
        value={nameOf(project.work.value)}
        onChange={(name) => project.change({ name })}
      />
      {others.length === 0 && <p>Each drawing or project that you open is kept here, beside the others.</p>}
      <ul class="stack projects" aria-label="Other projects">
        {others.map(({ id, name, changed }) => (
          <li key={id} class="row">
            <button type="button" class="wide" onClick={() => open(id)}>
              {name} <small>{TIME.format(changed)}</small>
            </button>
            <button type="button" onClick={() => (doomed === id ? void library.remove(id) : setDoomed(id))}>
              {doomed === id ? "Delete for good" : "Delete"}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
