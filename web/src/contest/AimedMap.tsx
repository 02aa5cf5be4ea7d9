import { useState } from "preact/hooks";
import { download } from "../storage/files";
import { notify } from "../ui/notice";
import type { Contest } from "./contests";

/** The answer as text. It is only ever that of the map on the screen. */
export function AimedMap({ contest }: { contest: Contest }) {
  const rows = contest.answer.current.value?.json.map;
  const text = rows ? `${rows.join("\n")}\n` : "";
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
      <h3>The answer as text</h3>
      <p>{contest.notation}</p>
      <fieldset class="row" disabled={!rows}>
        <button onClick={() => void copy()}>Copy the answer</button>
        <button onClick={() => download(`${contest.kind}-aimed.txt`, text)}>Download it</button>
        <small role="status">{copied === text && "Copied."}</small>
      </fieldset>
    </>
  );
}
