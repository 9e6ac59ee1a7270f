import { groupsOf } from "../../src/core/comparison";
import type { Outcome } from "../../src/core/outcome";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

function scored(outcome: Outcome) {
  const { comparison, standing } = outcome;
  return Array.from(comparison.rows, (position, row) => ({
    position,
    score: outcome.score().values[row],
    grade: outcome.score().grade(row),
    rank: standing.rank[row],
    indices: Object.fromEntries(
      comparison.columns.map((c) => [c.property.name.text, c.index[row]]),
    ),
    grades: Object.fromEntries(
      comparison.columns.map((c) => [c.property.name.text, outcome.index(c).grade(row)]),
    ),
    groups: Object.fromEntries(
      groupsOf(comparison).map((g) => [
        g,
        [outcome.score(`g${g}`).values[row], outcome.score(`g${g}`).grade(row)],
      ]),
    ),
  }));
}

export default (store: Store) => outcomesOf(store).flatMap(scored);
