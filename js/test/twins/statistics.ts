import { across } from "../../src/analysis/across";
import { isNoisy, noise } from "../../src/analysis/noise";
import { finish } from "../../src/analysis/sampling";
import { acrossComparisons, allPairs, amongRuns, meanRanks } from "../../src/analysis/significance";
import { gapsOf } from "../../src/card/gap";
import type { Outcome } from "../../src/core/outcome";
import { laidOut } from "../../src/datasets/layout";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

function inOne(outcome: Outcome, id: string) {
  const drawn = isNoisy(outcome) ? finish(noise(outcome)) : null;
  const entrants = amongRuns(outcome, id);
  return {
    intervals: drawn && Object.fromEntries(drawn.intervals),
    rivals: drawn && [...drawn.rivals],
    pairs: entrants && finish(allPairs(entrants)),
    gaps: gapsOf(outcome, 0, 1).map(({ column, gap }) => [column.property.name.text, gap]),
  };
}

function overAll(outcomes: Outcome[], id: string) {
  const [standings, field] = [finish(across(outcomes, id)), acrossComparisons(outcomes, id)];
  const ranks = finish(meanRanks(field, "dataset"));
  return {
    standings: standings.map(({ entries: _, ...standing }) => standing),
    pairs: finish(allPairs(field)),
    ranks,
    layout: ranks && laidOut(ranks, [field.methods[1]], 320),
  };
}

export default (store: Store, ids: string[]) => {
  const outcomes = outcomesOf(store);
  return ids.map((id) => (outcomes.length > 1 ? overAll(outcomes, id) : inOne(outcomes[0], id)));
};
