/** Weights and aggregation. The twin of `core/weighing.py`, adding up in the same order. */
import type { Aggregate, Weights } from "../wire/types";
import type { Column, Counting } from "./comparison";

export const PRECISION = 1e12;
const HALF_TOLERANCE = 1e-9;

export interface Method {
  aggregate: Aggregate;
  missing: "zero" | "skip";
}

export const rounded = (value: number): number => Math.floor(value * PRECISION + 0.5) / PRECISION;
export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const clipped = (value: number, low = 0, high = 1) => Math.min(Math.max(value, low), high);

export function normalised(weights: readonly number[]): number[] {
  const total = sum(weights) || 1;
  return weights.map((weight) => weight / total);
}

/** For each: 1, 0 where it does not count, or its part of a family. */
export const partsOf = (all: readonly Counting[]): number[] =>
  all.map(({ counts, family }) =>
    family ? 1 / all.filter((other) => other.family === family).length : Number(counts),
  );

/** Each property's weight: its own if named, or else its part of its group's. */
export function ownWeights(columns: readonly Column[], weights: Weights, unit = 1): number[] {
  const unnamed = columns.filter(({ id }) => !(id in weights));
  const split = (parts: number[]) => {
    const totals: number[] = [];
    for (const [i, { property }] of unnamed.entries()) {
      totals[property.group] = (totals[property.group] ?? 0) + parts[i];
    }
    let next = 0;
    return columns.map(({ id, property: { group } }) =>
      id in weights
        ? weights[id] / unit
        : (((weights[`g${group}`] ?? 0) / unit) * parts[next++]) / (totals[group] || 1),
    );
  };
  const own = split(partsOf(unnamed));
  // Where every group would drop out, none does.
  return sum(own) ? own : split(unnamed.map(() => 1));
}

export const sharesOf = (columns: readonly Column[], weights: Weights): number[] =>
  normalised(ownWeights(columns, weights, Math.max(0, ...Object.values(weights)) || 1));

type Numbers = Float64Array;

function addThree(total: Numbers, [a, b, c]: Numbers[], [p, q, r]: number[]) {
  for (let i = 0; i < total.length; i++) {
    total[i] = total[i] + (a[i] || 0) * p + (b[i] || 0) * q + (c[i] || 0) * r;
  }
}

/** Each row's weighted sum, with a missing index as 0, and not rounded. */
export function weightedSum(
  indices: readonly Float64Array[],
  shares: readonly number[],
  total: Float64Array = new Float64Array(indices[0].length),
): Float64Array {
  const used = [...shares.keys()].filter((j) => shares[j] !== 0);
  total.fill(0);
  // Three at a time, in the same order, spares two thirds of the trips through `total`.
  for (let k = 0; k < used.length; k += 3) {
    const three = [0, 1, 2].map((i) => indices[used[k + i] ?? used[k]]);
    const factors = [0, 1, 2].map((i) => shares[used[k + i]] ?? 0);
    addThree(total, three, factors);
  }
  return total;
}

/** The share of the weight that one row reports. */
export function coverage(indices: readonly Numbers[], shares: readonly number[], row: number) {
  let covered = 0;
  for (let j = 0; j < shares.length; j++) if (!Number.isNaN(indices[j][row])) covered += shares[j];
  return covered;
}

/** Each row's rounded score; NaN where nothing that has weight is there to score. */
export function scoresOf(
  indices: readonly Float64Array[],
  shares: readonly number[],
  { aggregate, missing }: Method,
  scores: Float64Array = new Float64Array(indices[0].length),
): Float64Array {
  if (!shares.some((share) => share > 0)) return scores.fill(NaN);
  const skip = missing === "skip";
  if (aggregate === "mean") {
    weightedSum(indices, shares, scores);
    for (let i = 0; i < scores.length; i++) {
      scores[i] = rounded(skip ? scores[i] / coverage(indices, shares, i) : scores[i]);
    }
    return scores;
  }
  const values = new Float64Array(shares.length);
  const weights = new Float64Array(shares.length);
  for (let i = 0; i < scores.length; i++) {
    let [count, total] = [0, 0];
    for (let j = 0; j < shares.length; j++) {
      const absent = Number.isNaN(indices[j][i]);
      if (shares[j] === 0 || (absent && skip)) continue;
      const value = absent ? 0 : indices[j][i];
      let at = count++;
      for (; at > 0 && values[at - 1] > value; at--) {
        values[at] = values[at - 1];
        weights[at] = weights[at - 1];
      }
      values[at] = value;
      weights[at] = shares[j];
      total += shares[j];
    }
    scores[i] = count ? rounded(ofSorted(aggregate, values, weights, count, total)) : NaN;
  }
  return scores;
}

function ofSorted(how: Aggregate, values: Numbers, weights: Numbers, count: number, total: number) {
  if (how === "min") return values[0];
  if (how === "max") return values[count - 1];
  let reached = 0;
  if (how === "geometric") {
    for (let j = 0; j < count; j++) reached += Math.log(values[j]) * weights[j];
    return Math.exp(reached / total);
  }
  let lower = NaN;
  for (let j = 0; j < count; j++) {
    reached += weights[j] / total;
    if (Number.isNaN(lower) && reached > 0.5 - HALF_TOLERANCE) lower = values[j];
    if (reached > 0.5 + HALF_TOLERANCE) return (lower + values[j]) / 2;
  }
  return lower;
}
