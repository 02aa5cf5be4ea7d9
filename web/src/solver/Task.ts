import { batch, computed, signal } from "@preact/signals";
import type { Failure, News } from "./protocol";
import { Solver, SolverError } from "./Solver";

export interface Activity extends News {
  label: string;
  since: number;
  isStopping?: boolean;
}

/** Work on a solver of its own, as the page shows it. New work takes the place of old. */
export class Task {
  readonly activity = signal<Activity | null>(null);
  readonly failure = signal<Failure | null>(null);
  /** Whether the work has found an answer that Stop would keep. */
  readonly hasBest = computed(() => "best" in (this.activity.value?.figures ?? {}));
  /** Settles when the latest work has been used, has failed or was dismissed. */
  ended: Promise<void> = Promise.resolve();
  private solver = this.newSolver();

  /**
   * A failure is kept in `failure`, and never thrown. `use` gets the result, unless the work was dismissed. The work has
   * ended by then, so `use` may change the document whose changes dismiss it.
   */
  run<Result>(label: string, work: (solver: Solver) => Promise<Result>, use: (result: Result) => void): Promise<void> {
    this.ended = this.perform(label, work, use);
    return this.ended;
  }

  private async perform<Result>(
    label: string,
    work: (solver: Solver) => Promise<Result>,
    use: (result: Result) => void,
  ): Promise<void> {
    this.dismiss();
    const solver = this.solver;
    this.activity.value = { label, since: Date.now() };
    try {
      const result = await work(solver);
      if (solver.isClosed) return;
      batch(() => {
        this.activity.value = null;
        use(result);
      });
    } catch (error) {
      if (solver.isClosed) return;
      this.failure.value = error instanceof SolverError ? error.failure : { kind: "fault", cause: String(error) };
      this.activity.value = null;
    }
  }

  stop(): void {
    this.update({ isStopping: true });
    this.solver.stop();
  }

  /** Forgets the work and its failure, since its question no longer stands. */
  dismiss(): void {
    if (this.activity.peek()) {
      this.solver.close();
      this.solver = this.newSolver();
    }
    this.activity.value = null;
    this.failure.value = null;
  }

  private newSolver(): Solver {
    return new Solver((news) => this.update(news));
  }

  private update(change: Partial<Activity>): void {
    const activity = this.activity.peek();
    if (activity) this.activity.value = { ...activity, ...change };
  }
}
