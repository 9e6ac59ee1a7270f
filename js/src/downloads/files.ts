/** Handing a file to the browser. */

const PNG_SCALE = 3;

export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name.replace(/[^\p{L}\p{N}._-]+/gu, "_").replace(/^(.{60}).+(\.\w+)$/u, "$1$2");
  document.body.append(link); // VS Code hears only of clicks that reach the body.
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** A sandbox drops downloads without a word, and a page cannot ask whether it has done so. */
export function isSandboxed(): boolean {
  const sandbox = frameElement?.getAttribute("sandbox");
  if (typeof sandbox === "string") return !sandbox.includes("allow-downloads");
  return origin === "null" && location.protocol !== "file:";
}

/** The older way, since a sandboxed page may not use `navigator.clipboard`. */
export function copy(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export const svgBlob = (markup: string): Blob => new Blob([markup], { type: "image/svg+xml" });

export async function pngBlob(markup: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(markup));
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
