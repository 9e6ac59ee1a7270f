/** Whether a lead is owed to rivals' gaps or a third method. See `core/winner_warnings.py`. */
import { type Column, rowsWhere, taken } from "../core/comparison";
import { extent, mapped } from "../core/indices";
import { among, rescaled } from "../core/narrowing";
import { leaderOf, Outcome } from "../core/outcome";
import { scoresOf } from "../core/weighing";
import type { Work } from "./sampling";

/** `count` ranked rivals would be ahead if they matched the winner in what they do not report. */
export interface GapLead {
  /** The strongest of them. */
  rival: number;
  count: number;
  /** What that one lacks. */
  columns: Column[];
}

export function leadOnGaps(outcome: Outcome): GapLead | null {
  const { comparison, rules, shares, indices, winner } = outcome;
  if (winner < 0 || rules.missing === "skip") return null;
  const gaps = comparison.columns.map((column, j) =>
    shares[j] > 0 && !Number.isNaN(indices[j][winner]) ? column.gaps : [],
  );
  const rows = Int32Array.from(new Set(gaps.flat()))
    .filter((row) => outcome.standing.rank[row] > 0)
    .sort();
  const filled = indices.map((index) =>
    taken(index, rows).map((own) => (Number.isNaN(own) ? index[winner] : own)),
  );
  const [scores, top] = [scoresOf(filled, shares, rules), outcome.score().values[winner]];
  const count = scores.filter((score) => score > top).length;
  if (!count) return null;
  const rival = rows[scores.indexOf(extent(scores)[1])];
  const columns = comparison.columns.filter((_, j) => gaps[j].includes(rival));
  return { rival, count, columns };
}

/** The rows alone at an end of a weighted scale, since only they can move others' indices. */
function anchors({ comparison, shares, standing }: Outcome): number[] {
  const found = new Set<number>();
  comparison.columns.forEach(({ values, property, best, scale }, j) => {
    // On these scales every row moves the others.
    if (!shares[j] || scale === "balanced" || scale === "percentile") return;
    const ends: [Float64Array, number][] = [[values, best]];
    const [low, high] = extent(values);
    if (scale !== "ratio" || low <= 0) {
      const sizes = mapped(values, (value) => Math.abs(value) || NaN);
      ends.push([values, property.higher ? low : high], [sizes, extent(sizes)[0]]);
    }
    for (const [among, end] of ends) {
      const row = among.indexOf(end);
      if (row >= 0 && row === among.lastIndexOf(end) && standing.rank[row] !== 1) found.add(row);
    }
  });
  return [...found].sort((a, b) => a - b);
}

export function* fragileWinner(outcome: Outcome): Work<{ without: number; heir: number } | null> {
  const { comparison, rules, standing } = outcome;
  for (const without of outcome.winner < 0 ? [] : anchors(outcome)) {
    const kept = rowsWhere(new Uint8Array(comparison.size).fill(1).with(without, 0));
    const rest = new Outcome(rescaled(among(comparison, kept), comparison.scale ?? "ratio"), rules);
    yield;
    if (!rest.shares.length) continue;
    const scores = rest.score().values;
    const top = scores[rest.winner];
    const holds = scores.some((score, row) => standing.rank[kept[row]] === 1 && score === top);
    if (rest.winner >= 0 && !holds) return { without, heir: kept[leaderOf(scores, rest.eligible)] };
  }
  return null;
}
