import { valueSpan, withinNoise } from "../../src/analysis/confidence";
import { finish } from "../../src/analysis/sampling";
import { KINDS, qualityKept, shortlist, timesCheaper } from "../../src/analysis/shortlist";
import { leadOnGaps } from "../../src/analysis/winner-warnings";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

export default (store: Store) =>
  outcomesOf(store).flatMap((outcome) => {
    const list = shortlist(outcome, store.settings.tolerance.value);
    if (!list) return [];
    const [{ method, size }, gaps] = [outcome.comparison, leadOnGaps(outcome)];
    return {
      picks: KINDS.flatMap((kind) =>
        list.picks
          .filter(({ kinds }) => kinds.includes(kind))
          .map(({ row }) => [kind, method(row), qualityKept(list, row), timesCheaper(list, row)]),
      ),
      firsts: [list.recommended.row, outcome.winner, outcome.standing.ranked[0]].map(method),
      gaps: gaps && [method(gaps.rival), gaps.count, gaps.columns.map((c) => c.property.name.text)],
      reasons: outcome.comparison.columns.map(({ reason }) => reason),
      span: valueSpan(list),
      withinNoise:
        size === 2 && KINDS.map((kind) => finish(withinNoise(list, Int32Array.of(0, 1), kind))),
    };
  });
