/** Runs the gzipped bundle that Python sends. */

import type * as Bundle from "./main";
import type { Templates } from "./wire/types";

export type Program = typeof Bundle & { templates: Templates };

export async function runProgram(gzipped: ArrayBufferView<ArrayBuffer>): Promise<Program> {
  const source = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "text/javascript" };
  const url = URL.createObjectURL(await new Response(source, { headers }).blob());
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
