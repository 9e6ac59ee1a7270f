/** A filter as a list of names or values with a tick each, which a search narrows. */
import { computed, signal } from "@preact/signals-core";
import { counted, thousands } from "../core/format";
import { testOf, valuesOf } from "../core/narrowing";
import type { Store } from "../store/store";
import { button, fill, h, setText, shortName } from "../ui/dom";
import { shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";
import type { Filter, Value } from "../wire/types";
import { amended, attributesIn, setFilter, unfilteredOf } from "./editing";

const LISTED = 100;
const SEARCHED_FROM = 9;
const order = new Intl.Collator("en", { numeric: true }).compare;

function valuesHere(store: Store, id: string): Value[] {
  const found = new Set<Value | null>();
  for (const whole of unfilteredOf(store)) {
    const value = valuesOf(whole, id, attributesIn(store, whole));
    for (let row = 0; row < whole.size; row++) found.add(value(row));
  }
  const values = [...found].filter(
    (value): value is Value => value !== null && !Number.isNaN(value),
  );
  if (values.length > 100 * LISTED) return values;
  return values.sort((a, b) =>
    typeof a === "number" ? a - Number(b) : order(String(a), String(b)),
  );
}

export function checklist(store: Store, scope: Scope, id: string, label: string): HTMLElement[] {
  const query = signal("");
  const all = computed(() => valuesHere(store, id));
  const found = computed(() =>
    all.value.filter((value) => String(value).toLowerCase().includes(query.value)),
  );
  const filter = computed((): Filter | undefined => store.settings.filters.value[id]);
  const passes = computed(() => (filter.value ? testOf(filter.value) : () => true));
  const problem = h("span", { class: "strep-problem", role: "alert" });
  const set = (rule: Filter) => setText(problem, setFilter(store, id, rule) ?? "");

  function item(value: Value, short: string, inner: Scope): HTMLElement {
    const onchange = () => {
      set(amended(filter.value, [value], box.checked));
      box.checked = passes.value(value);
    };
    const box = h("input", { type: "checkbox", onchange });
    inner.watch(() => {
      box.checked = passes.value(value);
    });
    const only = button("only", () => set({ keep: [value] }), { "aria-label": `Only ${value}` });
    return h(
      "div",
      { class: "strep-option" },
      h("label", {}, box, shortName(short, String(value))),
      only,
    );
  }

  const list = h("div", { class: "strep-options" });
  scope.rebuild(found, (values, inner) => {
    const first = values.slice(0, LISTED);
    const shorts = shortNames(first.map(String), 32);
    const more = values.length - first.length;
    const note = more
      ? `${counted(more, "more", "more")}; type to narrow`
      : !first.length && "No match";
    fill(
      list,
      ...first.map((value, i) => item(value, shorts[i], inner)),
      note && h("p", { class: "strep-note" }, note),
    );
  });
  const search: HTMLInputElement = h("input", {
    type: "search",
    class: "strep-input",
    placeholder: "Search",
    "aria-label": `Search: ${label}`,
    oninput: () => {
      query.value = search.value.trim().toLowerCase();
    },
  });
  const keep = button("", () => set({ keep: found.value }));
  const remove = button("", () => set(amended(filter.value, found.value, false)));
  const matches = h("div", { class: "strep-controls" }, keep, remove);
  scope.watch(() => {
    const count = found.value.length;
    const these = count === 1 ? "this" : `these ${thousands(count)}`;
    search.hidden = all.value.length < SEARCHED_FROM;
    matches.hidden = !query.value || !count;
    setText(keep, `Keep only ${these}`);
    setText(remove, `Remove ${these}`);
  });
  return [search, list, matches, problem];
}
