/** Which links count, and their QR codes. The twin of `label/link.py`. */
import { encode } from "uqr";
import { template } from "./template";

const [CHARACTERS, LINK] = [template.patterns.linkCharacters, template.patterns.link].map(
  (pattern) => new RegExp(`^${pattern}$`, "u"),
);

/** The host and the rest of an http or https link that a small QR code can hold. */
export function destination(url: string | null): [string, string] | null {
  const found = url && CHARACTERS.test(url) && LINK.exec(url);
  return found ? [found[1], found[2].replace(/\/$/, "")] : null;
}

const MOST_CACHED = 256;
const codes = new Map<string, [string, number]>();

/** The dark modules as an SVG path, and how many modules make a side. */
export function codeOf(url: string): [string, number] {
  const cached = codes.get(url);
  if (cached) return cached;
  const { data, size } = encode(url, { ecc: "L", border: 0 });
  let path = "";
  data.forEach((row, y) => {
    for (const run of row.map(Number).join("").matchAll(/1+/g)) {
      path += `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`;
    }
  });
  if (codes.size >= MOST_CACHED) codes.clear();
  codes.set(url, [path, size]);
  return [path, size];
}
