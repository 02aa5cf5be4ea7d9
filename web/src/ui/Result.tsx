// The bar that says what is known, or what is being worked on, beside the screen's one main action.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Json } from "../solver/json";
import type { Failure } from "../solver/protocol";
import type { Activity, Task } from "../solver/Task";

/** Work that ends sooner than this is never shown, so that the bar does not flicker. */
const MILLISECONDS_UNSEEN = 250;

const BADGES = { solved: "", optimal: "Proven best", feasible: "Not proven best", infeasible: "Impossible" };

type WordGap = (best: number, bound: number) => string;

interface Props {
  /** The first that is at work, or has failed, is shown in place of the children. */
  tasks: Task[];
  wordGap?: WordGap;
  wordFailure?: (failure: Failure) => Failure;
  action: ComponentChildren;
  children: ComponentChildren;
}

export function Result({ tasks, wordGap, wordFailure, action, children }: Props) {
  const busy = tasks.find((task) => task.activity.value);
  const activity = busy?.activity.value;
  const elapsed = useElapsed(activity?.since);
  const failure = tasks.find((task) => task.failure.value)?.failure.value;
  const isShown = activity && elapsed >= MILLISECONDS_UNSEEN;
  return (
    <section class="result" aria-label="Answer" aria-busy={busy !== undefined}>
      <div class="words" aria-live="polite">
        {isShown ? (
          <Working activity={activity} elapsed={elapsed} wordGap={wordGap} />
        ) : failure ? (
          <Trouble failure={wordFailure?.(failure) ?? failure} />
        ) : (
          children
        )}
      </div>
      {isShown ? (
        <button class="primary" formNoValidate disabled={activity.isStopping} onClick={() => busy?.stop()}>
          Stop
        </button>
      ) : (
        action
      )}
    </section>
  );
}

function useElapsed(since: number | undefined): number {
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (since === undefined) return undefined;
    const clock = setInterval(() => setNow(Date.now()), MILLISECONDS_UNSEEN + 10);
    return () => clearInterval(clock);
  }, [since]);
  return since === undefined ? 0 : now - since;
}

function Working({ activity, elapsed, wordGap }: { activity: Activity; elapsed: number; wordGap?: WordGap }) {
  const { label, figures, isStopping } = activity;
  const gap = figures && "best" in figures ? figures : null;
  const done = figures && "done" in figures ? figures.done : null;
  const share = gap ? Math.min(gap.best, gap.bound) / Math.max(gap.best, gap.bound, 1) : done;
  return (
    <>
      <h2>
        {isStopping ? "Stopping" : label}… <small aria-hidden="true">{Math.floor(elapsed / 1000)} s</small>
      </h2>
      {share === null ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress key="known" aria-label={label} value={share} />
      )}
      {gap && wordGap && <p>{wordGap(gap.best, gap.bound)}</p>}
    </>
  );
}

export function Trouble({ failure: { kind, cause, excerpt, help } }: { failure: Failure }) {
  return (
    <div class="trouble" role="alert">
      <h2>{kind === "interrupted" ? "Stopped before there was an answer" : capitalised(cause)}</h2>
      {excerpt && <pre>{excerpt}</pre>}
      {help && <p>{capitalised(help)}.</p>}
    </div>
  );
}

export function capitalised(text: string): string {
  // A file's name keeps its case.
  return /^\S+\.\w+[:,]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function Headline({ status, children }: { status?: Json["status"]; children: ComponentChildren }) {
  return (
    <h2>
      {status && BADGES[status] && <span class={`badge ${status}`}>{BADGES[status]}</span>} {children}
    </h2>
  );
}

/** What is worse than anything that the headline says. */
export function Alarm({ badge, children }: { badge: string; children: ComponentChildren }) {
  return (
    <h2 class="alarm">
      <span class="badge infeasible">{badge}</span> {children}
    </h2>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {capitalised(warning)}
        </p>
      ))}
    </>
  );
}
