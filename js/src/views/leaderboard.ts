/** The ranking, with its search field, its choice of columns, and the key to its bars. */
import { computed } from "@preact/signals-core";
import { groupsOf } from "../core/comparison";
import { capitalised, counted, thousands } from "../core/format";
import { grid } from "../leaderboard/grid";
import { Listing } from "../leaderboard/listing";
import { attributeOptions } from "../scatter/colour-key";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { checklist } from "../ui/checklist";
import { button, type Child, dot, fill, h, heading, name, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";

function searchField(store: Store, scope: Scope): HTMLElement {
  const search: HTMLInputElement = h("input", {
    type: "search",
    class: "strep-input",
    placeholder: "Search",
    "aria-label": "Search the leaderboard",
    oninput: () => store.change({ search: search.value }),
  });
  scope.watch(() => {
    if (search.value !== store.settings.search.value) search.value = store.settings.search.value;
  });
  return search;
}

function attributeMenu(store: Store, scope: Scope): HTMLElement {
  const { listed } = store.settings;
  return checklist(scope, {
    label: "Attributes",
    options: () => attributeOptions(store, ...listed.value),
    ticked: () => listed.value,
    toggle: (id, ticked) =>
      store.change({
        listed: ticked ? [...listed.value, id] : listed.value.filter((o) => o !== id),
      }),
    foot: ["Each becomes a column here, and goes into saved notebooks and reports."],
  });
}

/** One button, until it is pressed or the listing is searched or sorted another way. */
function tools(store: Store, scope: Scope, { unfolded, sort }: Listing): HTMLElement[] {
  const search = searchField(store, scope);
  const inside = h("div", { class: "strep-field" }, attributeMenu(store, scope), search);
  const unfold = () => {
    unfolded.value = true;
    search.focus();
  };
  const opener = button("Search and sort", unfold, {
    class: "strep-disclosure",
    "aria-expanded": "false",
  });
  scope.watch(() => {
    if (store.settings.search.value || sort.value.key !== "rank" || sort.value.turned)
      unfolded.value = true;
    inside.hidden = !unfolded.value;
    opener.hidden = unfolded.value || store.shown.value.every(({ size }) => size < 2);
  });
  return [opener, inside];
}

/** In place of the key, while there is a selection to act on. */
function selectionButtons(store: Store, scope: Scope, key: HTMLElement): HTMLElement[] {
  const narrow = button("", () => store.change({ selected_only: !store.narrowedTo.value.length }));
  const clear = button("", () =>
    store.change({ selection: new Int32Array(), selected_only: false }),
  );
  scope.watch(() => {
    const [count, listed] = [store.selected.value.length, store.narrowedTo.value.length];
    clear.hidden = !count;
    narrow.hidden = count < 2 && !listed;
    setText(
      narrow,
      listed && listed !== count ? `Only selected (${thousands(listed)} before)` : "Only selected",
    );
    key.hidden = !narrow.hidden;
    narrow.setAttribute("aria-pressed", String(listed > 0));
    setText(clear, `Clear ${thousands(count)} selected`);
  });
  return [narrow, clear];
}

export const leaderboard: View = (store, scope) => {
  const listing = new Listing(store);
  const listed = computed(() => listing.entries.value.length);
  const [count, key] = [h("span", { role: "status" }), h("span", { class: "strep-bar-key" })];
  scope.watch(() => {
    const shown = store.shown.value;
    const total = shown.reduce((n, { size }) => n + size, 0);
    const all = counted(total, shown.length > 1 ? "evaluation" : "method");
    setText(count, listed.value < total ? `${thousands(listed.value)} of ${all}` : all);
  });
  const unsure = computed(() => Boolean(store.insights.noise.value?.rivals.size));
  const failures = computed(() =>
    store.shown.value.some(({ rows, failure }) => rows.some((_, row) => failure(row))),
  );
  scope.watch(() => {
    const entry = (...parts: Child[]) => h("span", { class: "strep-entry" }, ...parts);
    const groups = [...new Set(store.shown.value.flatMap(groupsOf))].map((group) =>
      entry(dot(groupColour(group)), name(capitalised(store.catalog.value.groups[group].name))),
    );
    const failed =
      failures.value && entry(h("span", { class: "strep-failed" }), name("failed runs"));
    fill(key, unsure.value && entry(name("≈ order not certain")), failed, ...groups);
  });
  return h(
    "div",
    { class: "strep-panel strep-leaderboard" },
    heading("Leaderboard", ...tools(store, scope, listing)),
    grid(store, scope, listing),
    h("div", { class: "strep-legend" }, count, key, ...selectionButtons(store, scope, key)),
  );
};
