import { namedFileOf } from "../storage/files";
import { FileButton, TextField } from "../ui/controls";
import { changeSettings, filing, project } from "./store";

const WORDS = [
  ["client", "Client"],
  ["company", "Your company"],
  ["reference", "Reference"],
] as const;

const NUMBERS = [
  ["tax", "Tax, %"],
  ["days", "Days of recording"],
] as const;

const FILES = [
  ["extras", "a list of extras"],
  ["logo", "a logo"],
] as const;

function attach(key: string, [file]: File[]): void {
  if (!file) return;
  void filing.run(
    "Reading the file",
    () => namedFileOf(file),
    (named) => changeSettings({ [key]: named }),
  );
}

/** What the report says and charges, beside the cameras. */
export function QuoteFields() {
  const { settings = {} } = project.work.value;
  const textOf = (key: string) => String(settings[key] ?? "");
  return (
    <details>
      <summary>The client, the tax and the extras</summary>
      <div class="stack">
        {WORDS.map(([key, label]) => (
          <TextField key={key} label={label} value={textOf(key)} onChange={(text) => changeSettings({ [key]: text })} />
        ))}
        <div class="fields">
          {NUMBERS.map(([key, label]) => (
            <TextField
              key={key}
              label={label}
              value={textOf(key)}
              check={(text) => (Number.isFinite(Number(text)) ? undefined : "Type a number, such as 7.5.")}
              onChange={(text) => changeSettings({ [key]: text ? Number(text) : undefined })}
            />
          ))}
        </div>
        {FILES.map(([key, words]) => {
          const attached = settings[key] as { name: string } | undefined;
          return attached ? (
            <button key={key} onClick={() => changeSettings({ [key]: undefined })}>
              Remove {attached.name}
            </button>
          ) : (
            <FileButton key={key} label={`Add ${words}`} onFiles={(files) => attach(key, files)} />
          );
        })}
      </div>
    </details>
  );
}
