/** Whether the winner owes its lead to a third method. The twin of `core/winner_warnings.py`. */
import { Column } from "../core/comparison";
import { extent, mapped } from "../core/indices";
import { leaderOf, type Outcome } from "../core/outcome";
import { scoresOf, sharesOf } from "../core/weighing";
import type { Work } from "./sampling";

export interface Upset {
  without: number;
  heir: number;
}

/** The rows alone at an end of a weighted scale, since only they can move others' indices. */
function anchors({ comparison, shares, standing }: Outcome): number[] {
  const found = new Set<number>();
  comparison.columns.forEach(({ values, property, best }, j) => {
    // On the percentile scale every row moves the others alike.
    if (!shares[j] || property.scale === "percentile") return;
    const ends: [Float64Array, number][] = [[values, best]];
    const [low, high] = extent(values);
    if (property.scale !== "ratio" || low <= 0) {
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

export function* upset(outcome: Outcome): Work<Upset | null> {
  const { comparison, rules, standing } = outcome;
  for (const without of outcome.winner < 0 ? [] : anchors(outcome)) {
    const columns: Column[] = [];
    const indices: Float64Array[] = [];
    for (const { id, property, display, values } of comparison.columns) {
      const rest = new Column(id, property, display, values.with(without, NaN), null);
      if (Number.isFinite(rest.best)) {
        columns.push(rest);
        indices.push(rest.index);
      }
      yield;
    }
    if (!columns.length) continue;
    const scores = scoresOf(indices, sharesOf(columns, rules.weights), rules);
    const heir = leaderOf(scores, outcome.eligible.with(without, 0));
    const holds = scores.some((score, row) => standing.rank[row] === 1 && score === scores[heir]);
    if (heir >= 0 && !holds) return { without, heir };
  }
  return null;
}
