/** What the numbers leave open about one method: limits, dominance, noise and missing values. */
import { scoreRange } from "../analysis/noise";
import { dominator } from "../analysis/pareto";
import { cellsOf } from "../analysis/robustness";
import { inSentence } from "../answer/words";
import { columnOf, type Evaluation } from "../core/comparison";
import { decimals, percentInText, thousands } from "../core/format";
import { reach } from "../core/outcome";
import { deferred } from "../store/deferred";
import type { Store } from "../store/store";
import { h, setText } from "../ui/dom";
import { shortMethods } from "../ui/names";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/ids";

function limitsMissed(store: Store, { comparison, row }: Evaluation): string[] {
  return Object.entries(store.settings.limits.value).flatMap(([id, limit]) => {
    const label = inSentence(propertyOf(store.catalog.value, id).label);
    const [value, [low, high]] = [columnOf(comparison, id)?.values[row] ?? NaN, reach(limit)];
    if (Number.isNaN(value)) return `It does not report ${label}, which has a limit.`;
    return value >= low && value <= high ? [] : `Outside the limit on ${label}.`;
  });
}

function uncertainty(store: Store, { comparison, row }: Evaluation): string[] {
  const outcome = store.outcomeOf(comparison);
  const span = (ends: number[], text: (end: number) => string) =>
    [...new Set(ends.map(text))].join(" to ");
  const noise = outcome === store.lead.value ? store.insights.noise.value : undefined;
  const interval = noise?.intervals.get(row);
  const coverage = outcome.coverage(row);
  return [
    noise && interval
      ? `Under noise: score ${span(interval.score, (end) => decimals(end))}, rank ` +
        `${span(interval.rank, thousands)} (95 % of ${thousands(noise.samples)} draws).`
      : "",
    interval && comparison.repeats?.count === 0
      ? "The page cannot hold this many single runs, so it takes their errors as independent."
      : "",
    coverage < 1 - 1e-9 && outcome.shares.some(Boolean)
      ? `It reports ${percentInText(coverage)} of the weight; with the rest it could score ` +
        `${span(scoreRange(outcome, row), (end) => decimals(end))}.`
      : "",
  ];
}

/** Why properties have no weight, unless the user gave them none. */
function uncounted(store: Store, { comparison }: Evaluation): string[] {
  const { shares, rules } = store.outcomeOf(comparison);
  return comparison.columns.flatMap(({ id, property, reason }, j) =>
    reason && !shares[j] && !(id in rules.weights)
      ? `${property.label} has no weight: ${reason[0].toLowerCase()}${reason.slice(1)}.`
      : [],
  );
}

export const remarks: View = (store, scope) => {
  const dominance = deferred(() => {
    const focus = store.focus.value;
    if (!focus || focus.comparison.size < 2) return null;
    const outcome = store.outcomeOf(focus.comparison);
    if (!outcome.shares.some(Boolean)) return null;
    return {
      cost: cellsOf(outcome),
      *work() {
        yield;
        const better = dominator(outcome, focus.row);
        if (better < 0) return "On the Pareto front: no method beats it on everything.";
        const outside = outcome.eligible[better] ? "" : ", which is outside the limits,";
        return `${shortMethods(focus.comparison, [better], 60)[0]}${outside} matches or beats it on everything that has weight.`;
      },
    };
  });
  const element = h("p", { class: "strep-note strep-remarks" });
  scope.watch(() => {
    const focus = store.focus.value;
    const sentences = focus
      ? [
          ...limitsMissed(store, focus),
          dominance.value,
          ...uncertainty(store, focus),
          ...uncounted(store, focus),
        ]
      : [];
    setText(element, sentences.filter(Boolean).join(" "));
  });
  return element;
};
