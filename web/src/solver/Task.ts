import { signal } from "@preact/signals";
import type { Failure, Figures } from "./protocol";
import { Solver, SolverError } from "./Solver";

export interface Activity {
  label: string;
  since: number;
  figures?: Figures;
  isStopping?: boolean;
}

/** Work on a solver of its own, as the page shows it. New work takes the place of old. */
export class Task {
  readonly activity = signal<Activity | null>(null);
  readonly failure = signal<Failure | null>(null);
  private readonly solver = new Solver((figures) => this.update({ figures }));
  private latest = 0;

  /** A failure is kept in `failure`, and never thrown. */
  async run(label: string, work: (solver: Solver) => Promise<void>): Promise<void> {
    this.dismiss();
    const turn = this.latest;
    this.activity.value = { label, since: Date.now() };
    try {
      await work(this.solver);
    } catch (error) {
      const failure: Failure = error instanceof SolverError ? error.failure : { kind: "fault", message: String(error) };
      if (turn === this.latest) this.failure.value = failure;
    } finally {
      if (turn === this.latest) this.activity.value = null;
    }
  }

  stop(): void {
    this.update({ isStopping: true });
    this.solver.stop();
  }

  /** Forgets the work and its failure, since its question no longer stands. */
  dismiss(): void {
    this.latest++;
    if (this.activity.peek()) this.solver.abandon();
    this.activity.value = null;
    this.failure.value = null;
  }

  private update(change: Partial<Activity>): void {
    const activity = this.activity.peek();
    if (activity) this.activity.value = { ...activity, ...change };
  }
}
