/** Whether a lead rests on what rivals do not report. The twin of `core/winner_warnings.py`. */
import { type Column, taken } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { scoresOf } from "../core/weighing";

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
  const ahead = scores.filter((score) => score > top);
  if (!ahead.length) return null;
  const rival = rows[scores.indexOf(ahead.reduce((a, b) => Math.max(a, b)))];
  const columns = comparison.columns.filter((_, j) => gaps[j].includes(rival));
  return { rival, count: ahead.length, columns };
}
