import type { InputHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Draft, drafts } from "./drafts";
import { historyKey } from "./keys";

interface Props {
  label: string;
  value: string;
  attributes: InputHTMLAttributes;
  /** Why what is typed cannot be taken, if it cannot. */
  check: (input: HTMLInputElement) => string | undefined;
  onTyped: (input: HTMLInputElement) => void;
}

/** A line to type in. What it cannot take stays in it, with the reason, until it is corrected or given up. */
export function Field({ label, value, attributes, check, onTyped }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState<string | null>(null);
  const [objection, setObjection] = useState<string | undefined>(undefined);
  const [draft] = useState<Draft>({
    holds: (target) => input.current?.parentElement?.contains(target) ?? false,
    settle: () => true,
    focus: () => input.current?.focus(),
  });

  const drop = () => {
    drafts.delete(draft);
    setText(null);
    setObjection(undefined);
  };
  draft.settle = () => {
    if (!input.current || !drafts.has(draft)) return true;
    const reason = check(input.current);
    setObjection(reason);
    if (reason !== undefined) return false;
    drop();
    onTyped(input.current);
    return true;
  };
  // A draft ends with its field, or with the value that it was typed over.
  useLayoutEffect(() => drop, [value]);

  const type = (typed: string) => {
    drafts.add(draft);
    setText(typed);
    setObjection(undefined);
  };
  const key = (event: KeyboardEvent) => {
    const asked = historyKey(event);
    // The browser's own undo would type an older value anew, which does not bring back what the newer one removed.
    if (asked) event.preventDefault();
    if (!drafts.has(draft)) return;
    if (event.key === "Enter") draft.settle();
    // The work's history is out of reach until the draft is gone.
    if (asked) event.stopPropagation();
    if (asked === "undo" || event.key === "Escape") {
      event.preventDefault();
      drop();
    }
  };

  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...attributes}
        ref={input}
        id={id}
        value={text ?? value}
        aria-invalid={objection !== undefined}
        aria-describedby={objection && `${id}-objection`}
        onInput={(event) => type(event.currentTarget.value)}
        onChange={() => draft.settle()}
        onBlur={() => draft.settle()}
        onKeyDown={key}
      />
      {objection && (
        <p id={`${id}-objection`} class="objection" role="alert">
          {objection}
          {value && ` It was ${value}.`}
        </p>
      )}
    </div>
  );
}
