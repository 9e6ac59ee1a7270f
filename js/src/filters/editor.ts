/** The menu in which a filter is made: by name, by a property or by an attribute. */
import { computed, signal } from "@preact/signals-core";
import { columnsIn } from "../core/comparison";
import { significant } from "../core/format";
import { extent } from "../core/indices";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { fill, h, setText } from "../ui/dom";
import { menu } from "../ui/menu";
import { type Option, select } from "../ui/picker";
import { rangeFields } from "../ui/range";
import type { Scope } from "../ui/scope";
import { displayOf } from "../weights/limits";
import { isAttribute, propertyOf } from "../wire/ids";
import { checklist } from "./checklist";
import { setFilter, unfilteredOf } from "./editing";

/** A number that has no more values than this is ticked, like a name. */
const FEW_VALUES = 8;
const EXPLAINED =
  "A filter takes methods out of the comparison, and the rest are scored among themselves. " +
  "A limit only rules them out, and changes no score.";

function labelOf(store: Store, id: string): string {
  if (id === "method") return "Name";
  return isAttribute(id)
    ? (store.attributes.get(id)?.label ?? "")
    : propertyOf(store.catalog.value, id).label;
}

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
  const hint = h("p", { class: "strep-note" });
  scope.watch(() => {
    const ends = unfilteredOf(store).flatMap((whole) => {
      const column = isAttribute(id)
        ? store.attributes.column(whole, id)
        : whole.columns.find((c) => c.id === id);
      return column ? extent(column.values).filter(Number.isFinite) : [];
    });
    const { factor, unit } = display();
    const [low, high] = [Math.min(...ends), Math.max(...ends)].map((end) =>
      significant(end * factor, 4).replace(/\.0+$|(\.\d*?[1-9])0+$/, "$1"),
    );
    setText(hint, ends.length ? `Here from ${low} to ${high} ${unit}`.trimEnd() : "");
  });
  return [
    h(
      "div",
      { class: "strep-ends" },
      ...inputs,
      h("span", { class: "strep-caption" }, display().unit),
    ),
    hint,
    problem,
  ];
}

/** `open(id)` shows the filter on that column. */
export function filterEditor(store: Store, scope: Scope) {
  const [column, opened] = [signal("method"), signal(0)];
  const options = steady(() => {
    const ids = [
      "method",
      ...columnsIn(unfilteredOf(store)).map(({ id }) => id),
      ...store.attributes.all.value.map(({ id }) => id),
      ...Object.keys(store.settings.filters.value),
    ];
    return [...new Set(ids)].map((id): Option => [id, labelOf(store, id)]);
  }, sameJson);
  const { element, trigger, panel } = menu(scope, "strep-filter-menu", () => {
    opened.value++;
  });
  const subject = computed(() => ({
    opened: opened.value,
    options: options.value,
    id: column.value,
  }));
  const [head, body] = [
    h("div", { class: "strep-field" }),
    h("div", { class: "strep-filter-body" }),
  ];
  let chooser: HTMLSelectElement;
  scope.rebuild(options, (all) => {
    chooser = select("Filter by", all, (id) => {
      column.value = id;
    });
    fill(head, h("span", { class: "strep-caption", "aria-hidden": "true" }, "By"), chooser);
  });
  scope.rebuild(subject, ({ options: all, id: asked }, inner) => {
    const [id, label] = all.find(([own]) => own === asked) ?? all[0];
    chooser.value = id;
    if (panel.hidden) fill(body);
    else fill(body, ...(isRange(store, id) ? range : checklist)(store, inner, id, label));
  });
  trigger.textContent = "Filter";
  panel.append(head, body, h("p", { class: "strep-note" }, EXPLAINED));
  const open = (id: string) => {
    column.value = id;
    if (panel.hidden) trigger.click();
    chooser.focus();
  };
  return { element, trigger, open };
}
