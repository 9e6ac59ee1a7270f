/** The leaderboard's rows in order. Each is a number: its place among all rows on screen. */
import { cumsum } from "d3-array";
import type { Comparison, Evaluation } from "../core/comparison";
import type { Outcome } from "../core/outcome";

const collator = new Intl.Collator(undefined, { numeric: true });

/** Where each comparison's rows start, and after them the total. */
export const startsOf = (shown: Comparison[]): number[] => [
  0,
  ...cumsum(shown, ({ size }) => size),
];

export function evaluationAt(shown: Comparison[], entry: number): Evaluation {
  let [c, row] = [0, entry];
  while (row >= shown[c].size) row -= shown[c++].size;
  return { comparison: shown[c], row };
}

/** The ranked rows of each environment in turn, then those without a rank, by score. */
export function byRank(outcomes: Outcome[]): Uint32Array {
  const starts = startsOf(outcomes.map(({ comparison }) => comparison));
  const total = starts[outcomes.length];
  const ranked = outcomes.map(({ standing }) => standing.ranked);
  if (ranked[0]?.length === total) return ranked[0];
  const [entries, most] = [new Uint32Array(total), Math.max(...ranked.map((own) => own.length))];
  let count = 0;
  for (let place = 0; place < most; place++) {
    for (let c = 0; c < ranked.length; c++) {
      if (place < ranked[c].length) entries[count++] = starts[c] + ranked[c][place];
    }
  }
  outcomes.forEach((outcome, c) => {
    const { rank } = outcome.standing;
    for (const row of outcome.score().everyRow) if (!rank[row]) entries[count++] = starts[c] + row;
  });
  return entries;
}

export const byName = (methods: string[]): Uint32Array =>
  Uint32Array.from(methods.keys()).sort((a, b) => collator.compare(methods[a], methods[b]));

/** Highest first if `sign` is 1, lowest first if it is -1, and missing values last either way. */
export function byValue(values: Float64Array[], sign: number): Uint32Array {
  const merit = values.flatMap((own) =>
    Array.from(own, (v) => (Number.isNaN(v) ? -Infinity : sign * v)),
  );
  return Uint32Array.from(merit.keys()).sort((a, b) => merit[b] - merit[a] || a - b);
}

/** Each comparison's array in turn, so that an entry is a place in it. */
export function joined<T extends Uint8Array | Int32Array | Float64Array>(
  parts: ArrayLike<number>[],
  Whole: new (length: number) => T,
): T {
  const whole = new Whole(parts.reduce((count, { length }) => count + length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

/** The entries that `kept` marks, in their order. A typed array's own `filter` is far slower. */
export function among(entries: Uint32Array, kept: ArrayLike<number | boolean>): Uint32Array {
  const found = new Uint32Array(entries.length);
  let count = 0;
  for (let i = 0; i < entries.length; i++) if (kept[entries[i]]) found[count++] = entries[i];
  return found.subarray(0, count);
}
