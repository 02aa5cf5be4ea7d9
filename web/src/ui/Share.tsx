import { useState } from "preact/hooks";
import type { Document } from "../storage/Document";
import { linkTo } from "../storage/link";
import { Dialog } from "./Dialog";
import { notify } from "./notice";

export function Share<Work>({ document }: { document: Document<Work> }) {
  const [link, setLink] = useState<string | null>(null);
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setLink(null);
    } catch {
      notify("The browser did not allow copying. Select the link, and copy it yourself.");
    }
  };
  return (
    <>
      <button onClick={() => void linkTo(document).then(setLink)}>Share a link</button>
      {link && (
        <Dialog
          title="Share this puzzle"
          action="Copy the link"
          onAction={() => void copy(link)}
          onClose={() => setLink(null)}
        >
          <p>The whole puzzle is in the link. Nothing is uploaded.</p>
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
