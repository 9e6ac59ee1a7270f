/** The menu in which a filter is made: by name, by a property or by an attribute. */
import { computed, signal } from "@preact/signals-core";
import { columnOf, columnsIn } from "../core/comparison";
import { thousands, trimmed } from "../core/format";
import { extent } from "../core/indices";
import { testOf, valuesOf } from "../core/narrowing";
import { labelOf } from "../scatter/quantity";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { tickable } from "../ui/checklist";
import { h, problemNote, setText, shortName } from "../ui/dom";
import { menu } from "../ui/menu";
import { shortNames } from "../ui/names";
import { rangeFields } from "../ui/numbers";
import { caption, firstFound, matching, type Option, searchField, select } from "../ui/picker";
import type { Scope } from "../ui/scope";
import { displayOf } from "../weights/limits";
import { isAttribute } from "../wire/naming";
import type { Filter, Value } from "../wire/types";
import { amended, setFilter } from "./editing";

/** A number that has no more values than this is ticked, like a name. */
const FEW_VALUES = 8;
const EXPLAINED =
  "A filter takes methods out of the comparison, and the rest are scored among themselves. " +
  "A limit only rules them out, and changes no score.";

function isRange(store: Store, id: string): boolean {
  const filter = store.settings.filters.peek()[id];
  if (filter || id === "method") return Boolean(filter) && "range" in filter;
  const attribute = isAttribute(id) && store.attributes.get(id);
  return !attribute || (attribute.kind === "number" && attribute.distinct > FEW_VALUES);
}

function range(store: Store, scope: Scope, id: string, label: string): HTMLElement[] {
  const display = () => (isAttribute(id) ? { factor: 1, unit: "" } : displayOf(store, id));
  const { inputs, problem } = rangeFields(scope, {
    label: `Keep ${label}`,
    display,
    value: () => {
      const filter = store.settings.filters.value[id];
      return filter && "range" in filter ? filter.range : undefined;
    },
    choose: (ends) => setFilter(store, id, { range: ends }),
  });
  const hint = scope.h("p", { class: "strep-note" }, () => {
    const ends = store.asked.value.flatMap((whole) => {
      const column = isAttribute(id) ? store.attributes.column(whole, id) : columnOf(whole, id);
      return column ? extent(column.values).filter(Number.isFinite) : [];
    });
    const { factor, unit } = display();
    const [low, high] = [Math.min(...ends), Math.max(...ends)].map((end) =>
      trimmed(end * factor, 4),
    );
    return ends.length ? `Here from ${low} to ${high} ${unit}`.trimEnd() : "";
  });
  const unit = h("span", { class: "strep-caption" }, display().unit);
  return [h("div", { class: "strep-ends" }, ...inputs, unit), hint, problem];
}

/** `open(id)` shows the filter on that column. */
export function filterEditor(store: Store, scope: Scope) {
  const [column, opened] = [signal("method"), signal(0)];
  const options = steady(() => {
    const ids = [
      "method",
      ...columnsIn(store.asked.value).map(({ id }) => id),
      ...store.attributes.all.value.map(({ id }) => id),
      ...Object.keys(store.settings.filters.value),
    ];
    return [...new Set(ids)].map(
      (id): Option => [id, id === "method" ? "Name" : labelOf(store, id)],
    );
  });
  const { element, trigger, panel } = menu(scope, "strep-filter-menu", () => opened.value++);
  const choose = (id: string) => {
    column.value = id;
  };
  const current = computed(
    () => options.value.find(([id]) => id === column.value) ?? options.value[0],
  );
  const head = scope.render(h("div", { class: "strep-field" }), options, (all, inner) => [
    caption("By"),
    inner.bind(select("Filter by", all, choose), { value: () => current.value[0] }),
  ]);
  const body = h("div", { class: "strep-filter-body" });
  const subject = computed(() => [...current.value, opened.value] as const);
  scope.render(body, subject, ([id, label], inner) =>
    panel.hidden ? [] : (isRange(store, id) ? range : checklist)(store, inner, id, label),
  );
  trigger.textContent = "Filter";
  panel.append(head, body, h("p", { class: "strep-note" }, EXPLAINED));
  const open = (id: string) => {
    choose(id);
    if (panel.hidden) trigger.click();
    head.querySelector("select")?.focus();
  };
  return { element, trigger, open };
}

const MOST_SORTED = 10_000;
const SEARCHED_FROM = 9;
const order = new Intl.Collator("en", { numeric: true }).compare;

function valuesHere(store: Store, id: string): Value[] {
  const found = new Set<Value | null>();
  for (const whole of store.asked.value) {
    const value = valuesOf(whole, id, store.attributes);
    for (let row = 0; row < whole.size; row++) found.add(value(row));
  }
  const values = [...found].filter(
    (value): value is Value => value !== null && !Number.isNaN(value),
  );
  if (values.length > MOST_SORTED) return values;
  return values.sort((a, b) =>
    typeof a === "number" ? a - Number(b) : order(String(a), String(b)),
  );
}

function checklist(store: Store, scope: Scope, id: string, label: string): HTMLElement[] {
  const query = signal("");
  const all = computed(() => valuesHere(store, id));
  const found = computed(() => matching(all.value, query.value, String));
  const filter = computed((): Filter | undefined => store.settings.filters.value[id]);
  const passes = computed(() => (filter.value ? testOf(filter.value) : () => true));
  const problem = problemNote();
  const set = (rule: Filter) => setText(problem, setFilter(store, id, rule) ?? "");

  function item(value: Value, short: string, inner: Scope): HTMLElement {
    const ticked = () => passes.value(value);
    const toggle = (to: boolean) => set(amended(filter.value, [value], to));
    const line = { text: String(value), ticked, toggle, only: () => set({ keep: [value] }) };
    return tickable(inner, line, shortName(short, line.text));
  }

  const list = scope.render(h("div", { class: "strep-options" }), found, (values, inner) =>
    firstFound(values, (first) =>
      shortNames(first.map(String), 32).map((short, i) => item(first[i], short, inner)),
    ),
  );
  const search = searchField(`Search: ${label}`, (typed) => {
    query.value = typed.trim();
  });
  scope.bind(search, { hidden: () => all.value.length < SEARCHED_FROM });
  const these = () =>
    found.value.length === 1 ? "this" : `these ${thousands(found.value.length)}`;
  const keep = () => set({ keep: found.value });
  const remove = () => set(amended(filter.value, found.value, false));
  const matches = scope.h(
    "div",
    { class: "strep-controls", hidden: () => !query.value || !found.value.length },
    scope.button(() => `Keep only ${these()}`, keep),
    scope.button(() => `Remove ${these()}`, remove),
  );
  return [search, list, matches, problem];
}
