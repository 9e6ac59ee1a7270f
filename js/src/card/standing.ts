/** What comes first in the details: failed runs, what it takes to win, and a year's cost. */

import { type Needed, toWin, toWinCost } from "../analysis/to-win";
import { showWords } from "../answer/parts";
import { difference, ratio } from "../answer/trade-offs";
import { inSentence } from "../answer/words";
import { takes, yearOf } from "../answer/yearly";
import { capitalised, measurement } from "../core/format";
import { deferred } from "../store/deferred";
import type { Store } from "../store/store";
import { h } from "../ui/dom";
import type { View } from "../ui/scope";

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
  return `First with ${texts.join(", or ")}.`;
}

function yearlyCost(store: Store): string {
  const [workload, focus] = [store.settings.workload.value, store.focus.value];
  if (!workload || !focus) return "";
  const year = yearOf(store.catalog.value, workload, focus);
  return `${capitalised(takes(year, workload, true))}, counting busy time only.`;
}

export const standing: View = (store, scope) => {
  const ways = deferred(() => {
    const focus = store.focus.value;
    const outcome = focus && store.outcomeOf(focus.comparison);
    if (!focus || !outcome || outcome.winner < 0 || outcome.standing.rank[focus.row] === 1)
      return null;
    if (Number.isNaN(outcome.score().values[focus.row])) return null;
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
