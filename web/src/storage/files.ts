// Files to and from the user's disk.

import { refusal } from "../solver/Solver";

export function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).split("base64,")[1] ?? ""));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}

/** The most that the page takes. */
const MOST_MEGABYTES = 100;

export async function namedFileOf(file: File): Promise<{ name: string; base64: string }> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw refusal(`the page takes files of up to ${MOST_MEGABYTES} MB`, "use the gridcover command for this one");
  }
  return { name: file.name, base64: await base64Of(file) };
}

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  // The download has begun long before then.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** As an image, an SVG can run nothing and fetch nothing. */
async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = `data:image/svg+xml;base64,${await base64Of(new Blob([svg]))}`;
  await image.decode();
  return image;
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = await imageOf(svg);
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** Prints the picture alone, at its own size. */
export async function printPicture(svg: string): Promise<void> {
  const sheet = await imageOf(svg);
  sheet.className = "sheet";
  document.querySelector(".sheet")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}
