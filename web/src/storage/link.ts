// A puzzle in a link: `#KIND=` and then its deflated JSON in base64. Browsers never send that part to a server.

import { show } from "../screen";
import { bytesOf } from "../solver/sketch";
import { notify } from "../ui/notice";
import type { Document } from "./Document";
import { base64Of } from "./files";
import { type Kind, Unreadable, unwrapText, wrap } from "./format";

const MOST_BYTES = 1 << 21;

export async function linkTo(kind: Kind, work: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(wrap(kind, work))]);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const code = (await base64Of(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${kind}=${code}`, location.href).href;
}

/** The screen and any code of an address. A mail program may have escaped its `=`, or taken in the mark after it. */
export function readAddress(hash: string): { name: string; code?: string } {
  const [name = "", code] = hash.slice(1).replaceAll(/%3D/gi, "=").split("=");
  const trimmed = (text: string) => text.replace(/(%[\dA-F]{2}|[.,;:!?)\]>'"…])+$/i, "");
  return { name: trimmed(name), code: code && trimmed(code) };
}

export async function openLink<Work>(document: Document<Work>, code: string): Promise<void> {
  let linked: Work;
  try {
    linked = unwrapText(await inflated(code), document.kind, document.schema, "This link");
  } catch (error) {
    const cause = error instanceof Unreadable ? error.message : "This link is damaged: perhaps its end was cut off.";
    const own = document.work.value;
    notify(`${cause} Your own work is as it was.`, { holds: () => document.work.value === own });
    return;
  }
  const own = document.work.value;
  document.open(linked);
  if (own === document.example) return;
  const bringBack = () => {
    document.open(own);
    show(document.kind);
  };
  notify("This is the link's puzzle. Yours is kept, and Undo leads back to it.", {
    holds: () => document.work.value !== own,
    action: { words: "Bring mine back", act: bringBack },
  });
}

async function inflated(code: string): Promise<string> {
  const bytes = bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"));
  let length = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      length += chunk.length;
      if (length > MOST_BYTES) throw new RangeError("no puzzle is this long");
      stream.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
  return new Response(stream).text();
}
