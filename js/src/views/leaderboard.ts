/** The ranking, with its search field, its choice of columns, and the key to its bars. */

import { computed } from "@preact/signals-core";
import { sum } from "d3-array";
import { groupsOf } from "../core/comparison";
import { capitalised, counted, thousands } from "../core/format";
import { grid } from "../leaderboard/grid";
import { Listing } from "../leaderboard/listing";
import { lastUnsure } from "../leaderboard/row";
import { attributeOptions } from "../scatter/colour-key";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { checklist } from "../ui/checklist";
import { dot, entry, h, heading, name } from "../ui/dom";
import { searchField } from "../ui/picker";
import type { Scope, View } from "../ui/scope";

/** One button, until it is pressed or the listing is searched or sorted another way. */
function tools(store: Store, scope: Scope, { unfolded, sort }: Listing): HTMLElement[] {
  const { listed, search } = store.settings;
  const field = searchField("Search the leaderboard", (typed) => store.change({ search: typed }));
  scope.bind(field, { value: () => search.value });
  const attributes = checklist(scope, {
    label: "Attributes",
    options: () => attributeOptions(store, ...listed.value),
    ticked: () => listed.value,
    toggle: (id, ticked) =>
      store.change({
        listed: ticked ? [...listed.value, id] : listed.value.filter((o) => o !== id),
      }),
    foot: ["Each becomes a column here, and goes into saved notebooks and reports."],
  });
  const unfold = () => {
    unfolded.value = true;
    field.focus();
  };
  scope.watch(() => {
    if (search.value || sort.value.key !== "rank" || sort.value.turned) unfolded.value = true;
  });
  const hidden = () => unfolded.value || store.shown.value.every(({ size }) => size < 2);
  const opener = { class: "strep-disclosure", "aria-expanded": false, hidden };
  return [
    scope.button("Search and sort", unfold, opener),
    scope.h("div", { class: "strep-field", hidden: () => !unfolded.value }, attributes, field),
  ];
}

/** The count of the rows, then the key to the bars or, in its place, what acts on a selection. */
function foot(store: Store, scope: Scope, listing: Listing): HTMLElement {
  const { shown, selected, narrowedTo } = store;
  const listed = computed(() => listing.entries.value.length);
  const count = () => {
    const total = sum(shown.value, ({ size }) => size);
    const all = counted(total, shown.value.length > 1 ? "evaluation" : "method");
    return listed.value < total ? `${thousands(listed.value)} of ${all}` : all;
  };
  const unsure = computed(() => lastUnsure(store) > 0);
  const failures = computed(() =>
    shown.value.some(({ rows, failure }) => rows.some((_, row) => failure(row))),
  );
  const key = () => [
    unsure.value && entry(name("≈ order not certain")),
    failures.value && entry(h("span", { class: "strep-failed" }), name("failed runs")),
    ...[...new Set(shown.value.flatMap(groupsOf))].map((group) =>
      entry(dot(groupColour(group)), name(capitalised(store.catalog.value.groups[group].name))),
    ),
  ];
  const narrowed = () => narrowedTo.value.length > 0;
  const narrows = () => selected.value.length > 1 || narrowed();
  const only = () =>
    narrowed() && narrowedTo.value.length !== selected.value.length
      ? `Only selected (${thousands(narrowedTo.value.length)} before)`
      : "Only selected";
  return h(
    "div",
    { class: "strep-legend" },
    scope.h("span", { role: "status" }, count),
    scope.h("span", { class: "strep-bar-key", hidden: narrows }, key),
    scope.button(only, () => store.change({ selected_only: !narrowed() }), {
      hidden: () => !narrows(),
      "aria-pressed": narrowed,
    }),
    scope.button(
      () => `Clear ${thousands(selected.value.length)} selected`,
      () => store.change({ selection: new Int32Array(), selected_only: false }),
      { hidden: () => !selected.value.length },
    ),
  );
}

export const leaderboard: View = (store, scope) => {
  const listing = new Listing(store);
  return h(
    "div",
    { class: "strep-panel strep-leaderboard" },
    heading("Leaderboard", ...tools(store, scope, listing)),
    grid(store, scope, listing),
    foot(store, scope, listing),
  );
};
