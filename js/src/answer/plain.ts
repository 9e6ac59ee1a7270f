/** A message for a reader who has no Python: its sentences that hold no code. */

const QUOTED = /(?<![\p{L}\p{N}])('[^']*'|"[^"]*")/gu;
/** A keyword argument, a call, or a name in one of the library's modules. */
const CODE = /[a-z_]=|[a-z_]\(|\b(analysis|charts|export|model|scores|datasets)\.[a-z]/;

export function withoutCode(message: string): string {
  // Users' own names may look like anything, and may hold full stops.
  const masked = message.replace(QUOTED, (quoted) => "’".repeat(quoted.length));
  const starts = [0, ...Array.from(masked.matchAll(/[.?] (?=\S)/g), ({ index }) => index + 2)];
  const sentences = starts.map((start, i) =>
    [masked, message].map((text) => text.slice(start, starts[i + 1])),
  );
  return sentences
    .filter(([own]) => !CODE.test(own))
    .map(([, sentence]) => sentence)
    .join("")
    .trim();
}
