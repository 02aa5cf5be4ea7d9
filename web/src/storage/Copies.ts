// The copies of one tab's work that the browser keeps. A window writes only to a copy of its own, which it starts at its
// first change and comes back to after a reload. A new window reads the copy that was changed last.
//
// A copy lies under `KIND, copy ID`, and its stamp under `KIND, stamp ID`. Before there were stamps, every window wrote to
// `KIND` itself.

import { signal } from "@preact/signals";
import { del, delMany, get, getMany, keys, setMany } from "idb-keyval";
import * as v from "valibot";
import type { Kind } from "./format";

/** So many copies are kept that another went on from, and as many again that none did. */
const MOST_COPIES = 8;

const Version = v.object({ id: v.string(), changed: v.number() });

/** `from` is the copy that this one went on from, as it was then. */
const Stamp = v.object({ format: v.literal(1), ...Version.entries, from: v.nullable(Version) });
export type Stamp = v.InferOutput<typeof Stamp>;

/** What a window remembers over a reload. */
const Bookmark = v.object({ id: v.string(), isOwn: v.boolean() });
type Bookmark = v.InferOutput<typeof Bookmark>;

export class Copies {
  /** Work of other windows that no copy has gone on from, the latest first. */
  readonly others = signal<Stamp[]>([]);
  private stamp: Stamp | undefined;
  private isOwn = false;

  constructor(private readonly kind: Kind) {}

  /** What this window should show, if anything is kept. */
  async load(): Promise<unknown> {
    await this.migrate();
    const stamps = await this.stamps();
    const bookmark = this.readBookmark();
    const marked = stamps.find(({ id }) => id === bookmark?.id);
    this.stamp = marked ?? stamps[0];
    if (!this.stamp) return undefined;
    // A duplicated window inherits the bookmark, and must not write where the first one does.
    this.isOwn = marked !== undefined && bookmark?.isOwn === true && isReloaded();
    this.writeBookmark({ id: this.stamp.id, isOwn: this.isOwn });

    const rest = stamps.filter((stamp) => stamp !== this.stamp);
    const isContinued = ({ id, changed }: Stamp) =>
      stamps.some(({ from }) => from?.id === id && from.changed === changed);
    const others = rest.filter((stamp) => !isContinued(stamp));
    const surplus = [...others.slice(MOST_COPIES), ...rest.filter(isContinued).slice(MOST_COPIES)];
    this.others.value = others.slice(0, MOST_COPIES);
    const kept = await this.read(this.stamp);
    await delMany(surplus.flatMap(({ id }) => [this.key("copy", id), this.key("stamp", id)]));
    return kept;
  }

  read({ id }: Stamp): Promise<unknown> {
    return get(this.key("copy", id));
  }

  save(kept: unknown): Promise<void> {
    const last = this.stamp;
    const own = this.isOwn && last ? last : newStamp(last);
    // A clock can stand still or be put back, and a later change must still count as later.
    this.stamp = { ...own, changed: Math.max(Date.now(), (last?.changed ?? 0) + 1) };
    this.isOwn = true;
    this.writeBookmark({ id: own.id, isOwn: true });
    return this.write(this.stamp, kept);
  }

  private write(stamp: Stamp, kept: unknown): Promise<void> {
    return setMany([
      [this.key("copy", stamp.id), kept],
      [this.key("stamp", stamp.id), stamp],
    ]);
  }

  private async migrate(): Promise<void> {
    const unstamped: unknown = await get(this.kind);
    if (unstamped === undefined) return;
    await this.write(newStamp(undefined), unstamped);
    await del(this.kind);
  }

  /** The latest first. */
  private async stamps(): Promise<Stamp[]> {
    const own = (await keys()).filter((key) => typeof key === "string" && key.startsWith(this.key("stamp", "")));
    const stamps: unknown[] = await getMany(own);
    return stamps.filter((stamp) => v.is(Stamp, stamp)).toSorted((a, b) => b.changed - a.changed);
  }

  private key(part: "copy" | "stamp", id: string): string {
    return `${this.kind}, ${part} ${id}`;
  }

  private readBookmark(): Bookmark | undefined {
    try {
      return v.parse(Bookmark, JSON.parse(sessionStorage.getItem(`gridcover ${this.kind}`) ?? ""));
    } catch {
      return undefined;
    }
  }

  private writeBookmark(bookmark: Bookmark): void {
    try {
      sessionStorage.setItem(`gridcover ${this.kind}`, JSON.stringify(bookmark));
    } catch {
      // Without it, a reload is a new window, and its work is among the others.
    }
  }
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function newStamp(from: Stamp | undefined): Stamp {
  return { format: 1, id: newId(), changed: Date.now(), from: from ? { id: from.id, changed: from.changed } : null };
}

function isReloaded(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload";
}
