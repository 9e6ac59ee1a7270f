/** Starts the explorer in the file that `export.to_html` writes. */
import { runProgram } from "./program";

function bytes(base64: string): DataView<ArrayBuffer> {
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) decoded[i] = text.charCodeAt(i);
  return new DataView(decoded.buffer);
}

const stored = JSON.parse(document.getElementById("strep-data")?.textContent ?? "");
const host = document.getElementById("strep-host") as HTMLElement;
const program = await runProgram(bytes(stored.program));
host.replaceChildren();
program.report(host, stored, program.templates);
