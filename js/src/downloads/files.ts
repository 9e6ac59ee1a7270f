/** Handing a file to the browser. */

const PNG_SCALE = 3;

export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name.replace(/[^\p{L}\p{N}._-]+/gu, "_").replace(/^(.{60}).+(\.\w+)$/u, "$1$2");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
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
