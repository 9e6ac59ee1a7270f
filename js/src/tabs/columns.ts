/** How each column was read and why, with the means to correct it. */
import { signal } from "@preact/signals-core";
import { capitalised, counted } from "../core/format";
import type { Store } from "../store/store";
import { button, type Child, fill, h, keepingFocus, name, scroller, setText } from "../ui/dom";
import { type Option, select } from "../ui/picker";
import type { View } from "../ui/scope";
import { placeOf, propertyOf } from "../wire/ids";
import type { Catalog } from "../wire/types";
import { codeOf } from "./code";

const LISTED = 120;
const USES: Option[] = [
  ["higher", "Higher is better"],
  ["lower", "Lower is better"],
  ["", "Not scored"],
];

function controls(store: Store, catalog: Catalog, place: number): Child[] {
  const column = catalog.columns[place];
  if (column.role !== "property" && column.role !== "ignored") return [capitalised(column.role)];
  const property = column.property ? propertyOf(catalog, column.property) : null;
  const use = select(`Use of ${column.name}`, USES, (better) =>
    store.change({ column: better ? { place, better } : { place } }),
  );
  use.value = property ? USES[property.higher ? 0 : 1][0] : "";
  use.disabled = !catalog.live;
  if (!property) return [use];
  const names = new Set(["quality", "resources", ...catalog.groups.map((own) => own.name)]);
  const options = [...names].map((own): Option => [own, capitalised(own)]);
  const group = select(`Group of ${column.name}`, options, (groups) =>
    store.change({ column: { place, groups } }),
  );
  group.value = catalog.groups[property.group].name;
  group.disabled = !catalog.live;
  const keep = () => store.change({ column: { place, better: use.value } });
  const confirm = button("Keep", keep, { "aria-label": `Keep the direction of ${column.name}` });
  return [property.guessed && catalog.live && confirm, use, group];
}

const isGuessed = ({ properties }: Catalog, id: string | null): boolean =>
  id !== null && properties[placeOf(id)].guessed;

export const columns: View = (store, scope) => {
  const query = signal("");
  const list = h("ul", { class: "strep-columns" });
  scope.watch(() => {
    const catalog = store.catalog.value;
    // A refused edit leaves the catalog as it was, and the controls must show that again.
    void store.error.value;
    const guessed = (place: number) => isGuessed(catalog, catalog.columns[place].property);
    const found = [...catalog.columns.keys()]
      .filter((place) => catalog.columns[place].name.toLowerCase().includes(query.value))
      .sort((a, b) => Number(guessed(b)) - Number(guessed(a)));
    const items = found.slice(0, LISTED).map((place) => {
      const column = catalog.columns[place];
      const flag = guessed(place) && h("span", { class: "strep-flag" }, "guessed");
      const head = h("span", { class: "strep-entry" }, name(column.name, "b"), flag);
      const reason = h("p", { class: "strep-note" }, capitalised(column.reason));
      return h(
        "li",
        {},
        head,
        h("span", { class: "strep-entry" }, ...controls(store, catalog, place)),
        reason,
      );
    });
    const rest = found.length - items.length;
    const more =
      rest > 0 &&
      h("li", { class: "strep-note" }, `${counted(rest, "more column")}; search to narrow.`);
    keepingFocus(list, () => fill(list, ...items, more));
  });
  const search = h("input", {
    type: "search",
    class: "strep-input",
    placeholder: "Search",
    "aria-label": "Search the columns",
    oninput: () => {
      query.value = search.value.trim().toLowerCase();
    },
  });
  const { live } = store.catalog.value;
  const code = h("pre", {
    class: "strep-code",
    tabindex: 0,
    role: "group",
    "aria-label": "Python for this result",
  });
  scope.watch(() => setText(code, codeOf(store)));
  const note = live
    ? "Changes here are made by the kernel."
    : "How the columns were read. Changing that takes a notebook.";
  const head = h("div", { class: "strep-controls" }, h("p", { class: "strep-note" }, note), search);
  return h("div", { class: "strep-tab" }, head, scroller("Columns", list), live && code);
};
