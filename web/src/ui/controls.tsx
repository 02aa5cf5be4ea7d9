// Labelled form controls. Each tells of a value only once it is complete.

import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Field } from "./Field";

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Each value with its words. */
export type Choices<Value> = readonly (readonly [Value, ComponentChildren])[];

interface TextControl extends Control<string> {
  hint?: string;
  /** Why a new text cannot be taken, if it cannot. */
  check?: (text: string) => string | undefined;
}

export function TextField({ label, value, onChange, hint, check }: TextControl) {
  const isNew = (input: HTMLInputElement) => input.value.trim() !== value;
  return (
    <Field
      label={label}
      value={value}
      attributes={{ type: "text", placeholder: hint, spellcheck: false }}
      check={(input) => (isNew(input) ? check?.(input.value.trim()) : undefined)}
      onTyped={(input) => isNew(input) && onChange(input.value.trim())}
    />
  );
}

export function NumberField({
  label,
  value,
  onChange,
  min,
  max,
  step = 1,
}: Control<number> & { min: number; max: number; step?: 1 | "any" }) {
  const advice = `Type a ${step === 1 ? "whole number" : "number"} from ${min} to ${max}.`;
  return (
    <Field
      label={label}
      value={String(value)}
      attributes={{ type: "number", required: true, min, max, step }}
      check={(input) => (input.validity.valid ? undefined : advice)}
      onTyped={(input) => input.valueAsNumber !== value && onChange(input.valueAsNumber)}
    />
  );
}

export function Select<Value extends string>({
  label,
  value,
  onChange,
  choices,
}: Control<Value> & { choices: Choices<Value> }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A list to pick an action from. It always shows its label. */
export function Menu({
  label,
  items,
  onPick,
}: {
  label: string;
  items: Choices<string>;
  onPick: (item: string) => void;
}) {
  const pick = (select: HTMLSelectElement) => {
    const item = select.value;
    select.value = "";
    onPick(item);
  };
  return (
    <select aria-label={label} onChange={(event) => pick(event.currentTarget)}>
      <option value="" hidden>
        {label}…
      </option>
      {items.map(([item, words]) => (
        <option key={item} value={item}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Radio buttons that look like a row of tools, or with `kind` like steps or tabs. */
export function Switch<Value extends string>(
  props: Control<Value> & { choices: Choices<Value>; kind?: "steps" | "tabs" },
) {
  const name = useId();
  return (
    <div class={`switch ${props.kind ?? "tools"}`} role="radiogroup" aria-label={props.label}>
      {props.choices.map(([choice, words]) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === props.value} onChange={() => props.onChange(choice)} />
          <span>{words}</span>
        </label>
      ))}
    </div>
  );
}

interface SliderControl {
  label: string;
  value: number;
  min: number;
  max: number;
  /** The `gesture` is the same until the slider is let go. */
  onChange: (value: number, gesture: object) => void;
}

export function Slider({ label, value, onChange, min, max }: SliderControl) {
  const gesture = useRef({});
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        step="any"
        {...{ min, max, value }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber, gesture.current)}
        onChange={() => (gesture.current = {})}
      />
    </label>
  );
}

export function FileButton({ label, onFiles }: { label: string; onFiles: (files: File[]) => void }) {
  const take = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    input.value = "";
    onFiles(files);
  };
  return (
    <label class="button">
      {label}
      <input type="file" multiple onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}
