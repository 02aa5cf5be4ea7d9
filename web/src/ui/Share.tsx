import { useState } from "preact/hooks";
import type { Kind } from "../storage/format";
import { linkTo } from "../storage/link";
import { Dialog } from "./Dialog";
import { notify } from "./notice";

interface Props {
  kind: Kind;
  /** What the link carries, and that in words. */
  work: unknown;
  contents?: string;
}

export function Share({ kind, work, contents = "The whole puzzle is in the link." }: Props) {
  const [copied, setCopied] = useState<string | null>(null);
  const [link, setLink] = useState<string | null>(null);
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setLink(null);
      setCopied(JSON.stringify(work));
    } catch {
      notify("The browser did not allow copying. Select the link, and copy it yourself.");
    }
  };
  return (
    <>
      <button onClick={() => void linkTo(kind, work).then(setLink)}>Share a link</button>
      {copied !== null && copied === JSON.stringify(work) && <small role="status">The link is copied.</small>}
      {link && (
        <Dialog
          title="Share this puzzle"
          action="Copy the link"
          onAction={() => void copy(link)}
          onClose={() => setLink(null)}
        >
          <p>{contents} Nothing is uploaded.</p>
          <input
            type="text"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}
