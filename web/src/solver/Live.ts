import { type ReadonlySignal, computed, effect, signal, untracked } from "@preact/signals";
import type { Solver } from "./Solver";
import { Task } from "./Task";

/** Work on an input that has changed may go on for this long. Ending it costs a new worker. */
const MILLISECONDS_OF_PATIENCE = 400;

/**
 * An answer that follows its input. While the input is null, nothing is asked. A change during the work waits for that to
 * end, or for the patience to run out, so a drag is followed as fast as the answers come.
 */
export class Live<Input, Value> {
  readonly task = new Task();
  /** It may be for the input of a moment ago, so it serves to follow a drag, and never to claim a proof. */
  readonly latest = signal<{ input: Input; value: Value } | null>(null);
  readonly current = computed(() =>
    this.latest.value?.input === this.input.value ? this.latest.value?.value : undefined,
  );
  private patience: number | undefined;

  constructor(
    private readonly label: string,
    private readonly input: ReadonlySignal<Input | null>,
    private readonly work: (solver: Solver, input: Input) => Promise<Value>,
  ) {
    effect(() => {
      if (input.value !== null) untracked(() => this.follow());
    });
  }

  /** Asks now, even if the input is the same as before. */
  async refresh(): Promise<void> {
    clearTimeout(this.patience);
    this.patience = undefined;
    const input = this.input.peek();
    if (input === null) return;
    await this.task.run(
      this.label,
      (solver) => this.work(solver, input),
      (value) => (this.latest.value = { input, value }),
    );
    if (this.input.peek() !== input && !this.task.activity.peek()) this.follow();
  }

  private follow(): void {
    if (this.current.peek() !== undefined) this.task.dismiss();
    else if (!this.task.activity.peek()) void this.refresh();
    else this.patience ??= setTimeout(() => this.hurry(), MILLISECONDS_OF_PATIENCE);
  }

  private hurry(): void {
    this.patience = undefined;
    if (this.current.peek() === undefined) void this.refresh();
  }
}

/** What `pick` gives, as the same object for as long as its fields stay the same. */
export function steady<Fields extends object>(pick: () => Fields | null): ReadonlySignal<Fields | null> {
  let last: Fields | null = null;
  return computed(() => {
    const next = pick();
    if (next && last && !isAlike(next, last)) last = null;
    return next && (last ??= next);
  });
}

export function isAlike<Fields extends object>(first: Fields, second: Fields): boolean {
  return (Object.keys(first) as (keyof Fields)[]).every((key) => first[key] === second[key]);
}
