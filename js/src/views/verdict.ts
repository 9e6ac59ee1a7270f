/** The explorer's first line: which method to take, and how firm the top score is. */
import { computed } from "@preact/signals-core";
import { type Claims, claims } from "../answer/claims";
import { unreportedLimits, whyNoRanking } from "../answer/no-ranking";
import { placesOf } from "../answer/places";
import { written } from "../answer/words";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h } from "../ui/dom";
import { keepHeight } from "../ui/height";
import { shortNames } from "../ui/names";
import type { View } from "../ui/scope";

interface Said extends Claims {
  /** The dataset, task and environment, as far as the table has several. */
  where?: string;
  /** The limits that may be lifted, since nobody here reports their properties. */
  lift?: string[];
}

function said(store: Store, where: string): Said {
  const [lead, list] = [store.lead.value, store.insights.shortlist.value];
  if (!lead) return { words: [] };
  if (!list) {
    return {
      where,
      words: [whyNoRanking(store.catalog.value, lead)],
      lift: unreportedLimits(lead),
    };
  }
  const { cheap, ...rest } = claims(store, list);
  return { where, ...rest, cheap: cheap && store.settings.scale.value === "ratio" };
}

function offer(store: Store, { cheap, lift = [] }: Said): HTMLElement | null {
  const link = { class: "strep-link" };
  if (lift.length) {
    const limits = () =>
      Object.entries(store.settings.limits.value).filter(([id]) => !lift.includes(id));
    const text = lift.length > 1 ? "Lift these limits" : "Lift the limit";
    return button(text, () => store.change({ limits: Object.fromEntries(limits()) }), link);
  }
  if (!cheap) return null;
  const title =
    "Score each measurement by its place among the others, so that no single one decides";
  return button("Use the percentile scale", () => store.change({ scale: "percentile" }), {
    ...link,
    title,
  });
}

export const verdict: View = (store, scope) => {
  const element = h("p", { class: "strep-verdict", "aria-live": "polite", tabindex: -1 });
  const place = computed(() => {
    const [first] = store.shown.value;
    return first ? shortNames([placesOf(store.catalog.value).nameOf(first)], 56)[0] : "";
  });
  const now = steady(() => said(store, place.value), sameJson);
  scope.watch(() => {
    const { where, words, busy } = now.value;
    const action = offer(store, now.value);
    // The offer goes once it is taken, and the keyboard stays here.
    action?.addEventListener("click", () => element.focus({ preventScroll: true }));
    element.setAttribute("aria-busy", String(busy === true));
    fill(
      element,
      where && h("span", { class: "strep-where" }, `${where}: `),
      ...written(words),
      action && " ",
      action,
    );
  });
  keepHeight(element, scope, () => store.shown.value);
  return element;
};
