// The projects that the browser keeps by name, so that opening one never costs another.
//
// A project lies under `KIND, project ID`, and its entry in the list under `KIND, entry ID`.

import { signal } from "@preact/signals";
import { delMany, get, getMany, keys, setMany } from "idb-keyval";
import * as v from "valibot";
import { type Kind, wrap } from "./format";

const Entry = v.object({ format: v.literal(1), id: v.string(), name: v.string(), changed: v.number() });
export type Entry = v.InferOutput<typeof Entry>;

export class Library<Work> {
  /** The latest first. */
  readonly entries = signal<Entry[]>([]);

  constructor(
    private readonly kind: Kind,
    private readonly nameOf: (work: Work) => string,
  ) {}

  /** Another window may have added some. */
  async refresh(): Promise<void> {
    const own = (await keys()).filter((key) => typeof key === "string" && key.startsWith(this.key("entry", "")));
    const entries: unknown[] = await getMany(own);
    this.entries.value = entries.filter((entry) => v.is(Entry, entry)).toSorted((a, b) => b.changed - a.changed);
  }

  async keep(id: string, work: Work): Promise<void> {
    const entry: Entry = { format: 1, id, name: this.nameOf(work), changed: Date.now() };
    this.entries.value = [entry, ...this.entries.peek().filter((other) => other.id !== id)];
    await setMany([
      [this.key("project", id), wrap(this.kind, work)],
      [this.key("entry", id), entry],
    ]);
  }

  read(id: string): Promise<unknown> {
    return get(this.key("project", id));
  }

  async remove(id: string): Promise<void> {
    await delMany([this.key("project", id), this.key("entry", id)]);
    await this.refresh();
  }

  private key(part: "project" | "entry", id: string): string {
    return `${this.kind}, ${part} ${id}`;
  }
}
