import { scoreRange } from "../../src/analysis/noise";
import { dominator } from "../../src/analysis/pareto";
import { rankIntervals, winShares } from "../../src/analysis/robustness";
import { finish } from "../../src/analysis/sampling";
import { tippingPoints } from "../../src/analysis/tipping";
import { fragileWinner } from "../../src/analysis/winner-warnings";
import type { Outcome } from "../../src/core/outcome";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

function analysed(outcome: Outcome, groups: number) {
  const { comparison } = outcome;
  const rows = [...comparison.rows.keys()];
  const drawn = [false, true].map((near) => ({ outcome, groups, near }));
  const changed = finish(fragileWinner(outcome));
  return {
    wins: drawn.map((drawing) => [...finish(winShares(drawing))]),
    ranks: finish(rankIntervals(drawn[0], rows)),
    front: rows.map((row) => dominator(outcome, row) < 0),
    ranges: rows.map((row) => scoreRange(outcome, row)),
    tippingPoints: finish(tippingPoints(outcome, "g0")).map(({ from, row }) => [
      from,
      comparison.method(row),
    ]),
    without: changed && comparison.method(changed.without),
  };
}

export default (store: Store) => analysed(outcomesOf(store)[0], store.catalog.value.groups.length);
