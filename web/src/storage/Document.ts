import { computed, signal } from "@preact/signals";
import { set } from "idb-keyval";
import type { GenericSchema } from "valibot";
import { notify } from "../ui/notice";
import { Copies, type Stamp, newId } from "./Copies";
import { type Kind, Unreadable, unwrap, wrap } from "./format";
import type { Library } from "./Library";

const MOST_STEPS = 200;
const STEPS_KEPT = 10;
const MOST_DISPLACED = 5;

interface Step<Work> {
  work: Work;
  /** `opened` work is just as it came from elsewhere. `displaced` work is the user's own, which such work replaced. */
  role?: "opened" | "displaced";
  /** The project of the library that it is a version of. The example is none until it is changed. */
  id?: string;
}

interface History<Work> {
  past: Step<Work>[];
  now: Step<Work>;
  future: Step<Work>[];
}

/** One tab's work, with undo and redo. It is kept in the browser as it changes, with its last few steps. */
export class Document<Work> {
  private readonly history;
  readonly copies;
  /** The gesture that made the latest change, and the history from before it. */
  private gesture: { own: object; before: History<Work> } | undefined;
  private isSaving = false;
  private isUnsaved = false;
  /** The projects whose latest version is not yet in the library. */
  private readonly unkept = new Map<string, Work>();

  readonly work = computed(() => this.history.value.now.work);
  readonly id = computed(() => this.history.value.now.id);
  readonly canUndo = computed(() => this.history.value.past.length > 0 && !this.isLocked());
  readonly isUndone = computed(() => this.history.value.future.length > 0);
  readonly canRedo = computed(() => this.isUndone.value && !this.isLocked());

  /** While `isLocked`, as during a search that a change would throw away, the work is neither edited nor undone. */
  constructor(
    readonly kind: Kind,
    readonly schema: GenericSchema<Work>,
    readonly example: Work,
    readonly isLocked: () => boolean = () => false,
    readonly library?: Library<Work>,
  ) {
    this.history = signal<History<Work>>({ past: [], now: { work: example, role: "opened" }, future: [] });
    this.copies = new Copies(kind);
  }

  /** Changes that name the same `gesture` are undone together. */
  change(change: Partial<Work>, gesture?: object): void {
    this.replace({ ...this.work.peek(), ...change }, gesture);
  }

  replace(work: Work, gesture?: object): void {
    if (this.isLocked()) return;
    const before = gesture && gesture === this.gesture?.own ? this.gesture.before : this.history.peek();
    this.move(
      trimmed([...before.past, before.now], MOST_STEPS),
      { work, id: before.now.id ?? this.id.peek() ?? newId() },
      [],
    );
    this.gesture = gesture && { own: gesture, before };
  }

  /** Takes other work: a link's, a file's or an example. Undo still leads to the user's own after any number of edits. */
  open(work: Work, id = work === this.example ? undefined : newId()): void {
    const { past, now } = this.history.peek();
    const left: Step<Work> = { ...now, role: now.role ?? "displaced" };
    this.move(trimmed([...past, left], MOST_STEPS), { work, role: "opened", id }, []);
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
    if (before && !this.isLocked()) this.move(past.slice(0, -1), before, [now, ...future]);
  }

  redo(): void {
    const { past, now, future } = this.history.peek();
    if (future[0] && !this.isLocked()) this.move([...past, now], future[0], future.slice(1));
  }

  /** Work that cannot be read is set aside under another key, so that nothing overwrites it. */
  async restore(): Promise<void> {
    const kept = await this.copies.load().catch(() => undefined);
    if (kept === undefined) return;
    try {
      const steps = this.stepsOf(kept, "The work that this browser kept");
      this.history.value = { past: steps.slice(0, -1), now: steps.at(-1) ?? this.history.peek().now, future: [] };
      if (this.library) await this.enter(steps, this.library);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      await set(`${this.kind}, unreadable`, kept).catch(() => undefined);
      notify(`${error.message} It is set aside, and the example is shown instead.`);
    }
  }

  /** Work of format 1 has no id. The last version of each such project joins the library. */
  private async enter(steps: Step<Work>[], library: Library<Work>): Promise<void> {
    const isLastVersion = (step: Step<Work>) => step.role === "displaced" || (!step.role && step === steps.at(-1));
    const strays = steps.filter((step) => !step.id && isLastVersion(step));
    try {
      for (const step of strays) await library.keep((step.id = newId()), step.work);
      await library.refresh();
    } catch {
      // The work is open all the same, and a browser that keeps nothing says so at the next change.
    }
    if (strays.length > 0) this.move(steps.slice(0, -1), steps.at(-1) ?? this.history.peek().now, []);
  }

  async openProject(id: string): Promise<void> {
    try {
      this.open(unwrap(await this.library?.read(id), this.kind, this.schema, "That project"), id);
    } catch (error) {
      notify(error instanceof Unreadable ? error.message : "That project could not be read.");
    }
  }

  /** Opens the work that another window left. */
  async openCopy(stamp: Stamp): Promise<void> {
    try {
      const last = this.stepsOf(await this.copies.read(stamp), "That window's copy").at(-1);
      if (last) this.open(last.work);
    } catch (error) {
      notify(error instanceof Unreadable ? error.message : "That window's copy could not be read.");
    }
  }

  private stepsOf(kept: unknown, what: string): Step<Work>[] {
    return (Array.isArray(kept) ? kept : [kept]).map((step) => ({
      work: unwrap(step, this.kind, this.schema, what),
      role: (step as Step<Work>).role,
      id: (step as Step<Work>).id,
    }));
  }

  private move(past: Step<Work>[], now: Step<Work>, future: Step<Work>[]): void {
    this.gesture = undefined;
    this.history.value = { past, now, future };
    this.isUnsaved = true;
    if (now.id && this.library) this.unkept.set(now.id, now.work);
    if (!this.isSaving) void this.save();
  }

  private async save(): Promise<void> {
    this.isSaving = true;
    try {
      while (this.isUnsaved) {
        this.isUnsaved = false;
        const { past, now } = this.history.peek();
        const steps = [...trimmed(past, STEPS_KEPT), now];
        const projects = [...this.unkept].map(([id, work]) => this.library?.keep(id, work));
        this.unkept.clear();
        const copy = steps.map(({ work, role, id }) => ({ ...wrap(this.kind, work), role, id }));
        await Promise.all([this.copies.save(copy), ...projects]);
      }
      this.isSaving = false;
    } catch {
      // `isSaving` stays set, so this is said once.
      notify("This browser will not keep your work over a reload. Save it, or share it as a link.");
    }
  }
}

/** The `most` latest steps, after the latest displaced ones of those before them. */
function trimmed<Work>(past: Step<Work>[], most: number): Step<Work>[] {
  const displaced = past.slice(0, -most).filter(({ role }) => role === "displaced");
  return [...displaced.slice(-MOST_DISPLACED), ...past.slice(-most)];
}
