/** Each method's standing across comparisons. The twin of `analysis/_across.py`. */
import { rank as ranksOf } from "d3-array";
import { rowsWhere } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { clipped, mean, rounded } from "../core/weighing";
import type { Work } from "./sampling";
import { measureOf, methodsWith, toTwelveDigits } from "./subject";

export interface Entry {
  outcome: Outcome;
  /** The score or measurement; NaN where all runs failed. */
  value: number;
  /** The same from 0 to 1. */
  score: number;
  /** The last place for a failure, and outside the limits. */
  rank: number;
  /** How many entered that comparison. */
  size: number;
  won: boolean;
  outside: boolean;
}

export interface Across {
  method: string;
  score: number;
  rank: number;
  /** NaN where too few methods link the datasets. */
  estimatedRank: number;
  wins: number;
  failures: number;
  coverage: number;
  outside: number;
  /** Failures too. */
  entries: Entry[];
}

const ROUNDS = 200;

/** Each method's expected value in an average comparison, by alternating least squares. */
function* fairMeans(methods: Entry[][], value: (entry: Entry) => number): Work<number[]> {
  let ease = new Map<Outcome, number>();
  let merit: number[] = [];
  for (let round = 0, moved = 1; round < ROUNDS && moved >= 1e-13; round++) {
    const before = ease;
    merit = methods.map((own) => mean(own.map((e) => value(e) - (before.get(e.outcome) ?? 0))));
    ease = new Map();
    methods.forEach((own, m) => {
      for (const entry of own) {
        const part = (value(entry) - merit[m]) / entry.size;
        ease.set(entry.outcome, (ease.get(entry.outcome) ?? 0) + part);
      }
    });
    moved = Math.max(...[...ease].map(([at, now]) => Math.abs(now - (before.get(at) ?? 0))));
    yield;
  }
  const usual = mean([...ease.values()]);
  return merit.map((own) => rounded(own + usual));
}

/** Whether all comparisons can be reached from the largest by methods that they share. */
function linked(methods: Entry[][], sizes: Map<Outcome, number>): boolean {
  const reached = new Set([[...sizes].reduce((a, b) => (b[1] > a[1] ? b : a))[0]]);
  for (let before = 0; before < reached.size && reached.size < sizes.size; ) {
    before = reached.size;
    const shared = new Map<Outcome, number>();
    const known = methods.filter((own) => own.some(({ outcome }) => reached.has(outcome)));
    for (const { outcome } of known.flat()) shared.set(outcome, (shared.get(outcome) ?? 0) + 1);
    for (const [outcome, size] of sizes) {
      if ((shared.get(outcome) ?? 0) >= Math.max(Math.min(size, 2), size / 3)) reached.add(outcome);
    }
  }
  return reached.size === sizes.size;
}

function entriesOf(outcome: Outcome, id: string, entrants: Set<string>): [string, Entry][] {
  const { comparison, eligible } = outcome;
  const { values, sign, indices } = measureOf(outcome, id);
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row]));
  const unscored = [...rowsWhere(comparison.unscored ?? new Uint8Array())].map(comparison.method);
  const failed = [...comparison.failed, ...unscored].filter((n) => rows.length && entrants.has(n));
  const size = rows.length + failed.length;
  const demerit = (row: number) => (eligible[row] ? -sign * toTwelveDigits(values[row]) : NaN);
  const ahead = ranksOf(rows.map(demerit));
  const last = { outcome, size, value: NaN, score: 0, rank: size, won: false, outside: false };
  const someWithin = ahead.includes(0);
  const scored = rows.map((row, i): [string, Entry] => {
    const own = { value: values[row], score: indices[row], rank: ahead[i] + 1 || size };
    const [won, outside] = [ahead[i] === 0, someWithin && !eligible[row]];
    return [comparison.method(row), { ...last, ...own, won, outside }];
  });
  return scored.concat(failed.map((name) => [name, last]));
}

/** Best first, by the score, a group's such as "g0", or a property. */
export function* across(all: Outcome[], id = "score"): Work<Across[]> {
  // Where a limit cannot be checked, nobody has a rank, and nobody has failed.
  const outcomes = all.filter(({ unreportedLimits }) => !unreportedLimits.length);
  const byMethod = new Map((yield* methodsWith(outcomes, id)).map((name) => [name, [] as Entry[]]));
  const [entrants, sizes] = [new Set(byMethod.keys()), new Map<Outcome, number>()];
  for (const outcome of outcomes) {
    for (const [name, entry] of entriesOf(outcome, id, entrants)) {
      byMethod.get(name)?.push(entry);
      sizes.set(outcome, entry.size);
    }
    yield;
  }
  if (!sizes.size) return [];
  const methods = [...byMethod.values()];
  const fits = linked(methods, sizes);
  const place = ({ rank, size }: Entry) => (size > 1 ? (rank - 1) / (size - 1) : 0.5);
  const places = fits ? yield* fairMeans(methods, place) : methods.map(() => NaN);
  const merits = fits
    ? yield* fairMeans(methods, ({ score }) => score)
    : methods.map((own) => rounded(mean(own.map(({ score }) => score))));
  const standings = [...byMethod].map(([method, entries], m): Across => {
    const failures = entries.filter(({ value }) => Number.isNaN(value)).length;
    return {
      method,
      score: clipped(merits[m]),
      rank: mean(entries.map(({ rank }) => rank)),
      estimatedRank: 1 + (methods.length - 1) * clipped(places[m]),
      wins: entries.filter(({ won }) => won).length,
      failures,
      coverage: (entries.length - failures) / sizes.size,
      outside: entries.filter(({ outside }) => outside).length,
      entries,
    };
  });
  const breaks = standings.map((own) => own.outside / (own.entries.length - own.failures));
  const order = [...methods.keys()].sort((a, b) => breaks[a] - breaks[b] || merits[b] - merits[a]);
  return order.map((m) => standings[m]);
}
