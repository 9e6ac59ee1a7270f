/** Dominance. It compares measurements, and a missing one is worse than any reported one. */
import type { Outcome } from "../core/outcome";

/** The best-scoring row that is as good on every weighted property and better on one, or -1. */
export function dominator(outcome: Outcome, row: number): number {
  const { weighted } = outcome;
  const values = weighted.map((column) => column.values);
  const signs = weighted.map((column) => column.sign);
  const merit = (j: number, at: number) =>
    Number.isNaN(values[j][at]) ? -Infinity : signs[j] * values[j][at];
  const own = weighted.map((_, j) => merit(j, row));
  const { order, values: scores } = outcome.score();
  // A dominator never scores less, unless missing values are skipped.
  const least = outcome.rules.missing === "skip" ? -1 : scores[row];
  for (let i = 0; i < order.length && scores[order[i]] >= least; i++) {
    let [j, better] = [0, false];
    for (; j < own.length; j++) {
      const rival = merit(j, order[i]);
      if (rival < own[j]) break;
      better ||= rival > own[j];
    }
    if (j === own.length && better) return order[i];
  }
  return -1;
}

/** The undominated rows on two axes where more is better, from the best `x` down. */
export function frontOf(
  rows: number[],
  x: (row: number) => number,
  y: (row: number) => number,
): number[] {
  if (!rows.length) return [];
  // Whatever one good all-rounder dominates needs no sorting, and that is most of a large cloud.
  let anchor = rows[0];
  for (const row of rows) if (x(row) >= x(anchor) && y(row) >= y(anchor)) anchor = row;
  const open = rows.filter((row) => row === anchor || x(row) > x(anchor) || y(row) > y(anchor));
  let top = -Infinity;
  return open
    .sort((a, b) => x(b) - x(a) || y(b) - y(a))
    .filter((row) => {
      const rises = y(row) > top;
      if (rises) top = y(row);
      return rises;
    });
}
