/** Starts the explorer in the file that `export.to_html` writes. */
import { runProgram } from "./program";
import { bytesOf } from "./wire/bytes";

const stored = JSON.parse(document.getElementById("strep-data")?.textContent ?? "");
const host = document.getElementById("strep-host") as HTMLElement;
const program = await runProgram(bytesOf(stored.program));
host.replaceChildren();
program.report(host, stored, program.templates);
