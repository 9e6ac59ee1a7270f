/** The ranking, with its search field and the key to its bars. */
import { groupsOf } from "../core/comparison";
import { capitalised, counted, thousands } from "../core/format";
import { grid } from "../leaderboard/grid";
import { Listing } from "../leaderboard/listing";
import { groupColour } from "../style";
import { button, dot, fill, h, heading, name, setText } from "../ui/dom";
import type { View } from "../ui/scope";

export const leaderboard: View = (store, scope) => {
  const listing = new Listing(store);
  const search = h("input", {
    type: "search",
    class: "strep-input",
    placeholder: "Search",
    "aria-label": "Search the leaderboard",
    oninput: () => {
      listing.query.value = search.value;
    },
  });
  const [count, key] = [h("span", { role: "status" }), h("span", { class: "strep-entries" })];
  const clear = button("", () => store.change({ selection: new Int32Array() }));
  scope.watch(() => {
    const shown = store.shown.value;
    const [listed, total] = [
      listing.entries.value.length,
      shown.reduce((n, { size }) => n + size, 0),
    ];
    const all = counted(total, shown.length > 1 ? "evaluation" : "method");
    setText(count, listed < total ? `${thousands(listed)} of ${all}` : all);
  });
  scope.watch(() => {
    clear.hidden = !store.selection.value.length;
    setText(clear, `Clear ${thousands(store.selection.value.length)} selected`);
  });
  scope.watch(() => {
    const entry = (group: number) => {
      const label = capitalised(store.catalog.value.groups[group].name);
      return h("span", { class: "strep-entry" }, dot(groupColour(group)), name(label));
    };
    fill(key, ...[...new Set(store.shown.value.flatMap(groupsOf))].map(entry));
  });
  return h(
    "div",
    { class: "strep-panel strep-leaderboard" },
    heading("Leaderboard", clear, search),
    grid(store, scope, listing),
    h("div", { class: "strep-legend" }, count, key),
  );
};
