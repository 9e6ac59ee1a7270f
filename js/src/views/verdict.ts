/** The explorer's first lines: which method to take, and how sure that is. */

import { computed } from "@preact/signals-core";
import { isNoisy } from "../analysis/noise";
import type { Shortlist } from "../analysis/shortlist";
import { showWords } from "../answer/parts";
import { placeOnScreen } from "../answer/places";
import {
  caveats,
  chance,
  otherLeader,
  sentence,
  underOtherWeights,
  whyNoRanking,
} from "../answer/verdict";
import type { Words } from "../answer/words";
import type { Outcome } from "../core/outcome";
import { DEFAULT_SCALE } from "../core/scales";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { type Child, h, link } from "../ui/dom";
import type { Scope, View } from "../ui/scope";

/** What weakens the recommendation, over which weights it holds, and whether it may be chance. */
export function howSure(store: Store, scope: Scope, offer?: () => Child): Child[] {
  const { shortlist, noise, gaps } = store.insights;
  const part = (
    name: string,
    words: (list: Shortlist, shown: Outcome) => Words,
    after?: () => Child,
  ) => {
    const read = () =>
      shortlist.value && store.lead.value ? words(shortlist.value, store.lead.value) : [];
    return [showWords(scope, h("span", { class: `strep-${name}` }), read, after), " "];
  };
  return [
    part(
      "other-rules",
      (list, shown) => otherLeader(list, shown, store.settings.scale.value),
      offer,
    ),
    part("caveat", (list) => caveats(list, gaps.value)),
    part("span", underOtherWeights),
    part("chance", (list, shown) => chance(list, shown, noise.value)),
  ].flat();
}

/** The way back from the user's own scale or aggregate. */
function backToDefaults(store: Store, left: () => void): HTMLElement {
  const { scale, aggregate } = store.settings;
  const rules = [
    scale.value !== DEFAULT_SCALE && "balanced scale",
    aggregate.value !== "mean" && "mean",
  ];
  const text = `Back to the ${rules.filter(Boolean).join(" and the ")}`;
  return link(text, () => {
    left();
    store.change({ scale: DEFAULT_SCALE, aggregate: "mean" });
  });
}

export const verdict: View = (store, scope) => {
  const { shortlist, noise, gaps } = store.insights;
  const element = h("div", { class: "strep-verdict", "aria-live": "polite", tabindex: -1 });
  // An offer goes once it is taken, and the keyboard stays here.
  const stay = () => element.focus({ preventScroll: true });
  const lesser = scope.waitingWhile(store.sliding);
  const place = computed(() => placeOnScreen(store));
  const said = (): Words => {
    if (shortlist.value) return sentence(shortlist.value);
    return store.arrived.value ? [whyNoRanking(store.catalog.value, store.lead.value)] : [];
  };
  const unchecked = steady(() => store.lead.value?.unreportedLimits ?? []);
  const lift = () => {
    const limits = Object.entries(store.settings.limits.value);
    stay();
    store.change({
      limits: Object.fromEntries(limits.filter(([id]) => !unchecked.value.includes(id))),
    });
  };
  const offer = () => {
    const text = unchecked.value.length > 1 ? "Lift these limits" : "Lift the limit";
    return unchecked.value.length > 0 && link(text, lift);
  };
  const where = showWords(scope, h("span", { class: "strep-where" }), () => [
    place.value && `${place.value}: `,
  ]);
  element.append(
    h("p", { class: "strep-sentence" }, where, showWords(scope, h("span"), said, offer)),
    " ",
    h("p", { class: "strep-sure" }, ...howSure(store, lesser, () => backToDefaults(store, stay))),
  );
  const busy = computed(() => {
    const outcome = shortlist.value?.outcome;
    return Boolean(outcome && (gaps.value === undefined || (isNoisy(outcome) && !noise.value)));
  });
  return scope.keepHeight(
    scope.bind(element, { "aria-busy": () => store.sliding.value || busy.value }),
    store.shown,
  );
};
