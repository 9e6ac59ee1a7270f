/** What the details say of one method, above its measurements and below them. */

import { scoreRange } from "../analysis/noise";
import { dominator } from "../analysis/pareto";
import { cellsOf } from "../analysis/robustness";
import { type Needed, toWin, toWinCost } from "../analysis/to-win";
import { difference, ratio } from "../answer/cards";
import { showWords } from "../answer/parts";
import { inSentence, method } from "../answer/words";
import { digitsFor, takes, yearOf } from "../answer/yearly";
import { columnOf, type Evaluation } from "../core/comparison";
import { capitalised, decimals, measurement, percentInText, thousands } from "../core/format";
import { reach } from "../core/outcome";
import { deferred } from "../store/deferred";
import type { Store } from "../store/store";
import { h } from "../ui/dom";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/naming";

const MOST = 3;

/** The smallest change to a quality and to a cost, and then the next smallest. */
function waysToWin(all: Needed[]): string {
  const size = ({ now, needed }: Needed) => Math.abs(Math.log(Math.abs(needed / now))) || Infinity;
  const isMerit = ({ column }: Needed) => column.property.quality;
  const ways = all.filter(({ needed }) => !Number.isNaN(needed)).sort((a, b) => size(a) - size(b));
  if (!ways.length) return "No change to a single measurement would make it first.";
  const firsts = [ways.find(isMerit) ?? [], ways.find((way) => !isMerit(way)) ?? []].flat();
  const texts = [...new Set([...firsts, ...ways])]
    .slice(0, MOST)
    .sort((a, b) => +isMerit(b) - +isMerit(a))
    .map((way) => {
      const { column, now, needed } = way;
      if (Number.isNaN(now))
        return `${inSentence(column.property.label)} reported as ${measurement(needed, column.display)}`;
      return (isMerit(way) ? difference : ratio)({ column, own: needed, other: now });
    });
  return `It would be first with ${texts.join(", or ")}.`;
}

function yearlyCost(store: Store): string {
  const [workload, focus] = [store.settings.workload.value, store.focus.value];
  if (!workload || !focus) return "";
  const year = yearOf(store.catalog.value, workload, focus);
  const digits = digitsFor(store.catalog.value, workload, store.insights.shortlist.value);
  return `${capitalised(takes(year, workload, digits, true))}, counting busy time only.`;
}

export const standing: View = (store, scope) => {
  const ways = deferred(() => {
    const focus = store.focus.value;
    // It scores the table many times over, which is too much for a passing pointer.
    if (!focus || !store.marks.value.get(focus.comparison)?.[focus.row]) return null;
    const outcome = store.outcomeOf(focus.comparison);
    if (outcome.standing.rank[focus.row] === 1 || Number.isNaN(outcome.score().values[focus.row]))
      return null;
    return {
      cost: toWinCost(outcome),
      *work() {
        return waysToWin(yield* toWin(outcome, focus.row));
      },
    };
  });
  const line = (name: string, read: () => string | undefined) =>
    showWords(scope, h("p", { class: name }), () => [read() ?? ""]);
  return h(
    "div",
    { class: "strep-standing" },
    line("strep-caveat", () => store.focus.value?.comparison.failure(store.focus.value.row)),
    line("strep-to-win", () => ways.value),
    line("strep-year", () => yearlyCost(store)),
  );
};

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
    if (!focus || focus.comparison.size < 2 || focus.comparison.unscored?.[focus.row]) return null;
    const outcome = store.outcomeOf(focus.comparison);
    if (!outcome.shares.some(Boolean)) return null;
    return {
      cost: cellsOf(outcome),
      *work() {
        yield;
        const better = dominator(outcome, focus.row);
        if (better < 0) return "On the Pareto front: no method beats it on everything.";
        const outside = outcome.eligible[better] ? "" : ", which is outside the limits,";
        return `${method(focus.comparison, better).short}${outside} matches or beats it on everything that has weight.`;
      },
    };
  });
  return showWords(scope, h("p", { class: "strep-note strep-remarks" }), () => {
    const focus = store.focus.value;
    if (!focus) return [];
    const all = [
      limitsMissed(store, focus),
      dominance.value,
      uncertainty(store, focus),
      uncounted(store, focus),
    ];
    return [all.flat().filter(Boolean).join(" ")];
  });
};
