/** Runs the gzipped bundle that Python sends. */

export async function runProgram<Exports>(gzipped: DataView<ArrayBuffer>): Promise<Exports> {
  const source = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "text/javascript" };
  const url = URL.createObjectURL(await new Response(source, { headers }).blob());
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
