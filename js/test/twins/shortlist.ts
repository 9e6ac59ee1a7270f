import { valueSpan } from "../../src/analysis/firmness";
import { qualityGroup } from "../../src/analysis/shortlist";
import { tradeOff } from "../../src/analysis/trade-offs";
import { joined } from "../../src/answer/cards";
import { betterHalf } from "../../src/answer/offers";
import { meeting } from "../../src/core/outcome";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

export default (store: Store) => {
  const quality = qualityGroup(store.catalog.value);
  return outcomesOf(store).flatMap((outcome) => {
    const list = store.insights.shortlistOf(outcome);
    if (!list) return [];
    const { comparison } = outcome;
    const [best] = list.picks;
    const half = best.kinds.includes("best_quality") && betterHalf(outcome, quality);
    return {
      picks: list.picks.flatMap(({ row, kinds }) =>
        kinds.map((kind) => [kind, comparison.method(row)]),
      ),
      tradeOffs: list.picks.map(({ row }) => joined(tradeOff(outcome, quality, row, best.row))),
      span: valueSpan(list),
      half: half && [...meeting(comparison, half.column.id, half.limit)],
    };
  });
};
