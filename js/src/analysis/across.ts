/** Each method's standing across comparisons. The twin of `analysis/_across.py`. */
import type { Outcome } from "../core/outcome";
import { rounded, sum } from "../core/weighing";
import type { Work } from "./sampling";

export interface Entry {
  outcome: Outcome;
  score: number;
  /** The rank, from 0 for the first to 1 for the last. */
  place: number;
  won: boolean;
  failed?: true;
}

export interface Across {
  method: string;
  score: number;
  rank: number;
  wins: number;
  failures: number;
  coverage: number;
  entries: Entry[];
}

const ROUNDS = 200;
const mean = (values: number[]) => sum(values) / values.length;

/** Each method's expected value in an average comparison, by alternating least squares. */
function* fairMeans(methods: Entry[][], value: "score" | "place"): Work<number[]> {
  const sizes = new Map<Outcome, number>();
  for (const { outcome } of methods.flat()) sizes.set(outcome, (sizes.get(outcome) ?? 0) + 1);
  let ease = new Map<Outcome, number>();
  let merit: number[] = [];
  for (let round = 0, moved = 1; round < ROUNDS && moved >= 1e-13; round++) {
    const before = ease;
    merit = methods.map((own) => mean(own.map((e) => e[value] - (before.get(e.outcome) ?? 0))));
    ease = new Map();
    methods.forEach((own, m) => {
      for (const entry of own) {
        const part = (entry[value] - merit[m]) / (sizes.get(entry.outcome) ?? 1);
        ease.set(entry.outcome, (ease.get(entry.outcome) ?? 0) + part);
      }
    });
    moved = Math.max(...[...ease].map(([at, now]) => Math.abs(now - (before.get(at) ?? 0))));
    yield;
  }
  const usual = mean([...ease.values()]);
  return merit.map((own) => rounded(Math.min(Math.max(own + usual, 0), 1)));
}

export function* across(outcomes: Outcome[]): Work<Across[]> {
  const byMethod = new Map<string, Entry[]>();
  const scored = new Set<Outcome>();
  const entrants = new Set<string>();
  for (const outcome of outcomes) {
    for (const row of outcome.score().order) entrants.add(outcome.comparison.method(row));
    yield;
  }
  const failedIn = ({ comparison }: Outcome) => comparison.failed.filter((m) => entrants.has(m));
  for (const outcome of outcomes) {
    const { values, order } = outcome.score();
    const size = order.length + failedIn(outcome).length;
    for (const row of order.toSorted()) {
      const rank = outcome.standing.rank[row];
      const place = size > 1 ? ((rank || size) - 1) / (size - 1) : 0.5;
      const method = outcome.comparison.method(row);
      const entries = byMethod.get(method) ?? [];
      entries.push({ outcome, score: values[row], place, won: rank === 1 });
      byMethod.set(method, entries);
      scored.add(outcome);
    }
    yield;
  }
  for (const outcome of scored) {
    for (const method of failedIn(outcome)) {
      byMethod.get(method)?.push({ outcome, score: 0, place: 1, won: false, failed: true });
    }
  }
  const methods = [...byMethod.values()];
  const scores = yield* fairMeans(methods, "score");
  const places = yield* fairMeans(methods, "place");
  return [...byMethod]
    .map(([method, all], m) => {
      const entries = all.filter(({ failed }) => !failed);
      return {
        method,
        score: scores[m],
        rank: 1 + (methods.length - 1) * places[m],
        wins: entries.filter(({ won }) => won).length,
        failures: all.length - entries.length,
        coverage: entries.length / scored.size,
        entries,
      };
    })
    .sort((a, b) => b.score - a.score);
}
