import { FileButton, TextField } from "../ui/controls";
import { importList } from "./actions";
import { SHOP } from "./example";
import { type Camera, type Model, freshName } from "./project";
import { changeItem, project } from "./store";

const COLUMNS: [string, string][] = [
  ["price", "Price"],
  ["fov", "View across, °"],
  ["vfov", "View down, °"],
  ["pixels", "Pixels across"],
  ["range", "Range"],
];

export function ModelsStep() {
  const { models, cameras, mountHeight } = project.work.value;
  // Cameras know their model by its name. A stored project may have one twice, and then the cameras stay with the other.
  const isShared = (name: string, model: Model) => models.some((other) => other !== model && other.name === name);
  const isOf = (model: Model, camera: Camera) => camera.model === model.name && !isShared(model.name, model);
  const rename = (model: Model, name: string) =>
    project.change({
      models: models.map((other) => (other === model ? { ...model, name } : other)),
      cameras: cameras.map((camera) => (isOf(model, camera) ? { ...camera, model: name } : camera)),
    });
  const remove = (model: Model) =>
    project.change({
      models: models.filter((other) => other !== model),
      cameras: cameras.filter((camera) => !isOf(model, camera)),
    });
  const add = () =>
    project.change({
      models: [
        ...models,
        ...[...SHOP.models.slice(0, 1), ...models]
          .slice(-1)
          .map((last) => ({ ...last, name: freshName("model ", models) })),
      ],
    });
  return (
    <>
      <p>
        The cameras that may be bought. A varifocal has ranges, such as 30-100. Removing a model also removes its
        cameras from the plan.
      </p>
      <FileButton label="Import a catalogue" onFiles={(files) => void importList("models", files)} />
      {models.map((model, place) => (
        <div key={place} class="card fields thirds" role="group" aria-label={model.name}>
          <TextField
            label="Name"
            value={model.name}
            check={(name) => (isShared(name, model) ? "Another model has this name." : undefined)}
            onChange={(name) => rename(model, name)}
          />
          {COLUMNS.map(([column, label]) => (
            <TextField
              key={column}
              label={label}
              value={model[column] ?? ""}
              onChange={(text) => changeItem("models", place, { [column]: text })}
            />
          ))}
          <button
            class="remove"
            aria-label={`Remove ${model.name}`}
            disabled={models.length === 1}
            onClick={() => remove(model)}
          >
            ×
          </button>
        </div>
      ))}
      <button onClick={add}>Add a model</button>
      <TextField
        label="Mounting height"
        hint="level sight, over nothing"
        value={mountHeight}
        onChange={(text) => project.change({ mountHeight: text })}
      />
    </>
  );
}
