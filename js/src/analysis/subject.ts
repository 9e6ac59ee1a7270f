/** The score, a group's score such as "g0", or a property. The twin of `analysis/_subject.py`. */
import { bisectRight } from "d3-array";
import { columnOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import type { Runs } from "../core/repeats";
import { clipped, scoresOf } from "../core/weighing";
import type { Work } from "./sampling";

/** For each row, NaN where it has none. */
interface Measure {
  values: Float64Array;
  /** 1 where higher is better and -1 where lower is. */
  sign: number;
  /** The values on the scale from 0 to 1. */
  indices: Float64Array;
}

export function measureOf(outcome: Outcome, id: string): Measure {
  const [column, { unscored, size }] = [columnOf(outcome.comparison, id), outcome.comparison];
  if (column) {
    const sound = unscored && column.values.map((value, row) => (unscored[row] ? NaN : value));
    return { values: sound ?? column.values, sign: column.sign, indices: column.index };
  }
  const values = id.startsWith("p") ? new Float64Array(size).fill(NaN) : outcome.score(id).values;
  return { values, sign: 1, indices: values };
}

/** The methods that have a value somewhere, in the order of the table's rows. */
export function* methodsWith(outcomes: Outcome[], id: string): Work<string[]> {
  const firstAt = new Map<string, number>();
  for (const outcome of outcomes) {
    const { method, rows } = outcome.comparison;
    measureOf(outcome, id).values.forEach((value, row) => {
      const earlier = firstAt.get(method(row)) ?? Infinity;
      if (!Number.isNaN(value)) firstAt.set(method(row), Math.min(earlier, rows[row]));
    });
    yield;
  }
  return [...firstAt].sort((a, b) => a[1] - b[1]).map(([name]) => name);
}

/** To about 12 digits, so that means that are equal on paper tie when they are ranked. */
export function toTwelveDigits(value: number): number {
  const step = 2 ** (Math.floor(Math.log2(Math.abs(value))) - 39);
  return step > 0 ? Math.round(value / step) * step : value;
}

/**
 * From a measurement to an index, along the line through the means and their indices. Beyond the
 * outer means it goes on, unless it `ends`.
 */
export function lineThrough(means: Float64Array, indices: Float64Array, ends: boolean) {
  const rows = new Map<number, number>();
  for (let row = means.length - 1; row >= 0; row--) rows.set(toTwelveDigits(means[row]), row);
  rows.delete(NaN);
  const points = Array.from(Float64Array.from(rows.keys()).sort(), (key) => rows.get(key) ?? 0);
  const [steps, levels] = [means, indices].map((own) => points.map((row) => own[row]));
  const last = steps.length - 1;
  return (given: number): number => {
    const value = ends ? clipped(given, steps[0], steps[last]) : given;
    const low = last && bisectRight(steps, value, 1, last) - 1;
    const slope = last ? (levels[low + 1] - levels[low]) / (steps[low + 1] - steps[low]) : 0;
    return levels[low] + slope * (value - steps[low]);
  };
}

/** The merit of each run, signed so that higher is better, or NaN. */
export function meritsOfRuns(outcome: Outcome, id: string, runs: Runs): Float64Array {
  const { comparison, rules } = outcome;
  const own = columnOf(comparison, id);
  if (own) return runs.values(id).map((value) => own.sign * value);
  const shares = id === "score" ? outcome.shares : outcome.sharesWithin(id);
  const least = rules.aggregate === "geometric" ? 0 : -Infinity;
  const indices = comparison.columns.map(({ id, values, index, scale }) => {
    const line = lineThrough(values, index, scale === "percentile");
    const orMean = (value: number, run: number) =>
      Number.isNaN(value) ? values[runs.row[run]] : value;
    return runs.values(id).map((value, run) => Math.max(line(orMean(value, run)), least));
  });
  return scoresOf(indices, shares, rules);
}
