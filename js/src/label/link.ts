/** Which links count, and their QR codes. The twin of `label/link.py`. */
import { encode } from "uqr";
import { memory } from "../core/memo";
import { template } from "./template";

const [CHARACTERS, LINK] = [template.patterns.linkCharacters, template.patterns.link].map(
  (pattern) => new RegExp(`^${pattern}$`, "u"),
);

/** The host and the rest of an http or https link that a small QR code can hold. */
export function destination(url: string | null): [string, string] | null {
  const found = url && CHARACTERS.test(url) && LINK.exec(url);
  return found ? [found[1], found[2].replace(/\/$/, "")] : null;
}

const remembered = memory<[string, number]>();

/** The dark modules as an SVG path, and how many modules make a side. */
export const codeOf = (url: string) => remembered("code", url, () => drawCode(url));

function drawCode(url: string): [string, number] {
  const { data, size } = encode(url, { ecc: "L", border: 0 });
  let path = "";
  data.forEach((row, y) => {
    for (const run of row.map(Number).join("").matchAll(/1+/g)) {
      path += `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`;
    }
  });
  return [path, size];
}
