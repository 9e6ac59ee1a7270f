/** How sure the picks are: against other weights, and against the noise. */
import type { Column, Comparison } from "../core/comparison";
import { extent } from "../core/indices";
import { keyOf, lastBy, once } from "../core/memo";
import { rounded, sum, weightedSum } from "../core/weighing";
import { isNoisy, redraws } from "./noise";
import { SAMPLES, TAIL, type Work } from "./sampling";
import { type Kind, type Shortlist, type Tolerance, tolerates } from "./shortlist";
import { lineThrough } from "./subject";

/** So many runners-up are held against each pick. */
const RUNNERS_UP = 5;
const TIE = 1e-12;

/** A pick, and the rows from which noise leaves it open whether it leads. */
interface Doubt {
  row: number;
  kind: Kind;
  rivals: number[];
}

/**
 * Quality's shares of the weight between which the best value stays what it is, while the weights
 * within quality and within cost keep their proportions. Null where nothing is traded, or
 * missing values are skipped.
 */
export function valueSpan({ outcome, merits, costs }: Shortlist): [number, number] | null {
  const { comparison, indices, eligible, rules, winner } = outcome;
  if (!sum(merits) || !sum(costs)) return null;
  const parts = keyOf([...merits, ...costs]);
  const key = JSON.stringify([parts, rules.limits, rules.missing, winner]);
  const isMerit = merits.map(Boolean);
  const now = sum(outcome.shares.filter((_, j) => isMerit[j]));
  const [low, high] = lastSpan(comparison, key, () => {
    const sums = () => [merits, costs].map((own) => weightedSum(indices, own));
    const [merit, thrift] = lastSums(comparison, parts, sums);
    let [low, high] = [0, 1];
    for (let row = 0; row < merit.length; row++) {
      if (!eligible[row]) continue;
      const atNone = thrift[winner] - thrift[row];
      const atAll = merit[winner] - merit[row];
      const level = atNone / (atNone - atAll);
      if (atNone < -TIE) low = Math.max(low, level);
      if (atAll < -TIE) high = Math.min(high, level);
    }
    return [low, high];
  });
  return !outcome.skipsGaps && low <= now + 1e-9 && now <= high + 1e-9 ? [low, high] : null;
}

const lastSums = lastBy<Comparison, Float64Array[]>();
const lastSpan = lastBy<Comparison, [number, number]>();

/** The places of the highest values, highest first, but for those that are NaN. */
function top(values: Float64Array, count: number): number[] {
  const found: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i]) || values[i] <= values[found[count - 1]]) continue;
    const at = found.findIndex((other) => values[other] < values[i]);
    found.splice(at < 0 ? found.length : at, 0, i);
    found.length = Math.min(found.length, count);
  }
  return found;
}

/** The rows that come nearest to being this pick, the pick itself among them. */
function nearest(list: Shortlist, kind: Kind, tolerance: Tolerance): number[] {
  const { outcome, merits, thrift } = list;
  const { ranked, rank } = outcome.standing;
  if (kind === "best_value") return [...ranked.subarray(0, RUNNERS_UP + 1)];
  const admits = kind === "cheapest" ? tolerates(list, tolerance) : () => true;
  const figure = kind === "cheapest" ? thrift : weightedSum(outcome.indices, merits);
  const admitted = figure.map((value, row) => (rank[row] && admits(row) ? value : NaN));
  return top(admitted, RUNNERS_UP + 1);
}

/** What a measurement adds to a score, and to the logarithm of thrift, for each unit of weight. */
const indexOf = once(({ values, index, scale }: Column) => {
  const line = lineThrough(values, index, scale === "percentile");
  return (value: number) => line(value) || 0;
});
const thriftOf = once(({ values, ratio }: Column) => {
  const [line, [least]] = [lineThrough(values, ratio, false), extent(ratio.filter(Boolean))];
  return (value: number) => Math.log(line(value) > 0 ? line(value) : least);
});

/**
 * Whether the first of two rows fails to beat the second, in what makes this kind of pick, in more
 * than 2.5 % of the draws. False where nothing in that has noise.
 */
export function* withinNoise(list: Shortlist, both: Int32Array, kind: Kind): Work<boolean> {
  const { comparison, shares: all } = list.outcome;
  const shares = { best_quality: list.merits, cheapest: list.costs, best_value: all }[kind];
  const pair: Comparison = {
    ...comparison,
    size: 2,
    method: (row) => comparison.method(both[row]),
    columns: comparison.columns.map((column) => column.take(both)),
  };
  const varies = ({ errors }: Column, j: number) => shares[j] > 0 && errors?.some(Boolean);
  if (!pair.columns.some(varies)) return false;
  const termOf = kind === "cheapest" ? thriftOf : indexOf;
  const terms = comparison.columns.map((column, j) => shares[j] > 0 && termOf(column));
  let [level, sample] = [0, 0];
  for (const draw of redraws(pair, SAMPLES, shares)) {
    const leads = terms.map((term, j) => {
      const [one, other] = draw(j);
      return term ? term(one) - term(other) : 0;
    });
    if (rounded(leads.reduce((total, lead, j) => total + lead * shares[j], 0)) <= 0) level++;
    if (++sample % 100 === 0) yield;
  }
  return level > TAIL * SAMPLES;
}

export function* doubts(list: Shortlist, tolerance: Tolerance): Work<Doubt[]> {
  const found: Doubt[] = [];
  for (const { row, kinds } of isNoisy(list.outcome) ? list.picks : []) {
    for (const kind of kinds) {
      const rivals: number[] = [];
      for (const rival of nearest(list, kind, tolerance)) {
        const both = Int32Array.of(row, rival);
        if (rival !== row && (yield* withinNoise(list, both, kind))) rivals.push(rival);
      }
      if (rivals.length) found.push({ row, kind, rivals });
    }
  }
  return found;
}
