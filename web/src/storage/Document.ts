import { computed, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import type { GenericSchema } from "valibot";
import { notify } from "../ui/notice";
import { type Kind, Unreadable, unwrap, wrap } from "./format";

const MOST_STEPS = 200;
const STEPS_KEPT = 10;

interface History<Work> {
  past: Work[];
  now: Work;
  future: Work[];
}

/** One tab's work, with undo and redo. It is kept in the browser as it changes, with its last few steps. */
export class Document<Work> {
  private readonly history;
  /** The gesture that made the latest change, and the history from before it. */
  private gesture: { own: object; before: History<Work> } | undefined;
  private isSaving = false;
  private isUnsaved = false;

  readonly work = computed(() => this.history.value.now);
  readonly canUndo = computed(() => this.history.value.past.length > 0);
  readonly canRedo = computed(() => this.history.value.future.length > 0);

  constructor(
    readonly kind: Kind,
    readonly schema: GenericSchema<Work>,
    readonly example: Work,
  ) {
    this.history = signal<History<Work>>({ past: [], now: example, future: [] });
  }

  /** Changes that name the same `gesture` are undone together. */
  change(change: Partial<Work>, gesture?: object): void {
    this.replace({ ...this.work.peek(), ...change }, gesture);
  }

  replace(work: Work, gesture?: object): void {
    const before = gesture && gesture === this.gesture?.own ? this.gesture.before : this.history.peek();
    this.move([...before.past.slice(1 - MOST_STEPS), before.now], work, []);
    this.gesture = gesture && { own: gesture, before };
  }

  /** Takes back a gesture that is not finished, as if it had never begun. */
  cancel(gesture: object): void {
    if (gesture !== this.gesture?.own) return;
    const { past, now, future } = this.gesture.before;
    this.move(past, now, future);
  }

  undo(): void {
    const { past, now, future } = this.history.peek();
    const before = past.at(-1);
    if (before) this.move(past.slice(0, -1), before, [now, ...future]);
  }

  redo(): void {
    const { past, now, future } = this.history.peek();
    if (future[0]) this.move([...past, now], future[0], future.slice(1));
  }

  /** Work that cannot be read is set aside under another key, so that nothing overwrites it. */
  async restore(): Promise<void> {
    const kept: unknown = await get(this.kind).catch(() => undefined);
    if (kept === undefined) return;
    try {
      const steps = (Array.isArray(kept) ? kept : [kept]).map((step) =>
        unwrap(step, this.kind, this.schema, "The work that this browser kept"),
      );
      this.history.value = { past: steps.slice(0, -1), now: steps.at(-1) ?? this.example, future: [] };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      await set(`${this.kind}, unreadable`, kept).catch(() => undefined);
      notify(`${error.message} It is set aside, and the example is shown instead.`);
    }
  }

  private move(past: Work[], now: Work, future: Work[]): void {
    this.gesture = undefined;
    this.history.value = { past, now, future };
    this.isUnsaved = true;
    if (!this.isSaving) void this.save();
  }

  private async save(): Promise<void> {
    this.isSaving = true;
    try {
      while (this.isUnsaved) {
        this.isUnsaved = false;
        const { past, now } = this.history.peek();
        await set(
          this.kind,
          [...past.slice(-STEPS_KEPT), now].map((work) => wrap(this.kind, work)),
        );
      }
      this.isSaving = false;
    } catch {
      // `isSaving` stays set, so this is said once.
      notify("This browser will not keep your work over a reload. Save it, or share it as a link.");
    }
  }
}
