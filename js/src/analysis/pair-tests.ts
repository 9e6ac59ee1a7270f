/** Two-sided tests of two methods' merits. The twin of `analysis/_pair_tests.py`. */
import { rank } from "d3-array";
import jStat from "jstat";
import { mean, sum } from "../core/weighing";

export const WILCOXON = "Wilcoxon signed-rank";
export const CORRECTED = "corrected resampled t-test";
const WELCH = "Welch's t-test";

export interface Result {
  /** Null where the pair cannot be tested; p is then 1. */
  test: string | null;
  n: number;
  difference: number;
  p: number;
}

const SAME = 1e-12;
const SAME_SIZE = 1e-8;
/** Up to these many differences that are not 0, signs are counted exactly. */
const EXACT = 50;
/** More folds than these are usually repeated or shuffled splits. */
const MOST_FOLDS = 10;

export const chiSquaredTail = (statistic: number, freedom: number): number =>
  statistic > 0 ? 1 - jStat.lowRegGamma(freedom / 2, statistic / 2) : 1;

/** The difference, which is 0 where it is only a rounding error. */
const less = (a: number, b: number): number =>
  Math.abs(a - b) <= SAME * Math.max(Math.abs(a), Math.abs(b)) ? 0 : a - b;

function varianceOf(values: number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => less(value, centre) ** 2)) / (values.length - 1);
}

/** First less second, wherever both have a merit. */
export const differencesOf = (first: number[], second: number[]): number[] =>
  first.map((merit, i) => less(merit, second[i])).filter((own) => !Number.isNaN(own));

/** Ranks from 1 for the lowest; equal values share the mean of their places. */
export function midranks(values: number[]): number[] {
  const [below, above] = [rank(values), rank(values, (value: number) => -value)];
  return values.map((_, i) => (below[i] + values.length + 1 - above[i]) / 2);
}

/** The chance of so uneven a split, from the number of subsets of ranks with each sum. */
function exactly(ranks: number[], positive: number): number {
  const least = 2 * Math.min(positive, sum(ranks) - positive);
  const ways = new Float64Array(least + 1).fill(1, 0, 1);
  for (const own of ranks) {
    for (let total = least; total >= 2 * own; total--) ways[total] += ways[total - 2 * own];
  }
  return Math.min((2 * ways.reduce((a, b) => a + b)) / 2 ** ranks.length, 1);
}

export function signedRank(differences: number[]): Result {
  const n = differences.length;
  const found = { test: n ? WILCOXON : null, n, difference: mean(differences) };
  const ordered = differences.filter(Boolean).sort((a, b) => Math.abs(a) - Math.abs(b));
  if (!ordered.length) return { ...found, p: 1 };
  let step = -1;
  const steps = ordered.map(Math.abs).map((size, i, all) => {
    if (size - (all[i - 1] ?? 0) > SAME_SIZE * size) step++;
    return step;
  });
  const ranks = midranks(steps);
  const positive = sum(ranks.filter((_, i) => ordered[i] > 0));
  if (ranks.length <= EXACT) return { ...found, p: exactly(ranks, positive) };
  const variance = sum(ranks.map((own) => own * own)) / 4;
  return { ...found, p: chiSquaredTail((positive - sum(ranks) / 2) ** 2 / variance, 1) };
}

const tails = (difference: number, variance: number, freedom: number): number =>
  variance > 0 && variance < Infinity
    ? jStat.ibeta(freedom / (freedom + difference ** 2 / variance), freedom / 2, 0.5)
    : Number(!difference || variance > 0);

export function welch(first: number[], second: number[]): Result {
  const n = Math.min(first.length, second.length);
  const difference = less(mean(first), mean(second));
  if (n < 2) return { test: null, n, difference, p: 1 };
  const [a, b] = [first, second].map((own) => varianceOf(own) / own.length);
  const freedom =
    1 / ((a / (a + b)) ** 2 / (first.length - 1) + (b / (a + b)) ** 2 / (second.length - 1));
  return { test: WELCH, n, difference, p: tails(difference, a + b, freedom) };
}

/** Nadeau and Bengio's test. `known` is a fold's test size over its training size, if stated. */
export function corrected(differences: number[], folds: number, known: number | null): Result {
  const ratio = known ?? (folds <= MOST_FOLDS ? 1 / (folds - 1) : 1 / 4);
  const [n, difference] = [differences.length, mean(differences)];
  const variance = varianceOf(differences) * (1 / n + ratio);
  const size = `test/training size 1/${Number((1 / ratio).toFixed(2))}`;
  const test = `${CORRECTED}, ${known ? "with" : "assuming"} ${size}`;
  return { test, n, difference, p: tails(difference, variance, n - 1) };
}

export function holm(ps: number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  for (const [i, pair] of [...ps.keys()].sort((a, b) => ps[a] - ps[b]).entries()) {
    highest = Math.max(highest, ps[pair] * (ps.length - i));
    adjusted[pair] = Math.min(highest, 1);
  }
  return adjusted;
}
