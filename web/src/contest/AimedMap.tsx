import { useState } from "preact/hooks";
import { download } from "../storage/files";
import { notify } from "../ui/notice";
import type { Contest } from "./contests";

/** The answer as text. It is only ever that of the map on the screen. */
export function AimedMap({ contest }: { contest: Contest }) {
  const answer = contest.answer.current.value;
  const text = (answer && contest.forJudge(answer.json)) ?? "";
  const [copied, setCopied] = useState<string | null>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      notify("The browser did not allow copying. Download the answer instead.");
    }
  };
  return (
    <>
      <h3>The answer, as the judge takes it</h3>
      <p>{contest.notation}</p>
      <fieldset class="row" disabled={!text}>
        <button onClick={() => void copy()}>Copy the answer</button>
        <button onClick={() => download(`${contest.kind}-answer.txt`, text)}>Download it</button>
        {copied === text && <small role="status">Copied.</small>}
      </fieldset>
    </>
  );
}
