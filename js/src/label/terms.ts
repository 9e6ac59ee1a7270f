/** The rules that a label states. The twin of `label/terms.py`. */
import { computed } from "@preact/signals-core";
import { type Column, type Comparison, columnOf, groupsOf } from "../core/comparison";
import { nameAndUnit } from "../core/figure-names";
import { counted, exactly, measurement } from "../core/format";
import { once } from "../core/memo";
import { DEFAULT_SCALE, SCALES } from "../core/scales";
import type { Store } from "../store/store";
import { nameOf, propertyOf } from "../wire/naming";
import type { Catalog, Filter, Limit, Value } from "../wire/types";
import { amount, filterText, rangeText, some } from "./rule-words";
import { word } from "./template";

/** Each end of a limit, as in "Latency ≤ 50.0 ms". */
export function limitsOf(
  catalog: Catalog,
  comparison: Comparison,
  limits: Record<string, Limit>,
): string[] {
  const ids = Object.keys(limits).sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)));
  return ids.flatMap((id) => {
    const { label, unit: own } = propertyOf(catalog, id);
    const column = columnOf(comparison, id);
    if (!column) return `${label} ${rangeText(limits[id], own)}, not reported here`;
    const [name, unit] = nameAndUnit(label, column.display.unit);
    return limits[id].flatMap((end, i) =>
      end === null ? [] : `${name} ${"≥≤"[i]} ${measurement(end, { ...column.display, unit })}`,
    );
  });
}

/** A filter on methods also lists what the user wrote, which need not be any whole name. */
function ofPresent(store: Store, filter: Filter): Filter {
  if ("range" in filter || !store.catalog.value.whole) return filter;
  const absent = new Set("keep" in filter ? filter.keep : filter.without);
  for (const comparison of store.unfiltered.value.values()) {
    for (let row = 0; row < comparison.size; row++) absent.delete(comparison.method(row));
  }
  const present = (names: Value[]) => names.filter((name) => !absent.has(name));
  return "keep" in filter ? { keep: present(filter.keep) } : { without: present(filter.without) };
}

/** `tellsWho`: it lists methods, and so may name those that it removes. */
type Stated = { filter: Filter & { column: string }; text: string; tellsWho: boolean };

function asPublished(store: Store, id: string, given: Filter): Stated {
  const [catalog, own] = [store.catalog.value, id === "method" ? ofPresent(store, given) : given];
  const filter = { column: nameOf(catalog, id), ...own };
  const parts = (catalog.settings.schema as Record<string, unknown[]>).method.map(String);
  const whole = id === "method";
  if (!("without" in filter && (whole || parts.includes(filter.column))))
    return { filter, text: filterText(catalog, id, own), tellsWho: whole };
  const noun = whole ? "method" : `chosen ${filter.column} value`;
  return { filter, text: `without ${counted(filter.without.length, noun)}`, tellsWho: true };
}

/** Kept, since a filter may list many thousands of names. */
const statedIn = once((store: Store) =>
  computed(() =>
    Object.entries(store.settings.filters.value).map(([id, own]) => asPublished(store, id, own)),
  ),
);
export const filtersOf = (store: Store): Stated[] => statedIn(store).value;

const without = (count = 0) => (count ? [`without ${counted(count, "method")}`] : []);

/** The twin of `scale_and_filters`, with what a report's author left out. */
export function rulesInWords(store: Store, defaultToo = false): string[] {
  const [scale, { filtered = [], removed }] = [store.settings.scale.value, store.catalog.value];
  const own = filtersOf(store).map(({ text }) => text);
  const before = without(removed).map((text) => (own.length ? `published ${text}` : text));
  const named = defaultToo || scale !== DEFAULT_SCALE ? [SCALES[scale].words] : [];
  return [...named, ...filtered, ...before, ...own];
}

/** How many methods the filters took out of a comparison, those of a report's author included. */
export function removedFrom(store: Store, { id, size }: Comparison): number {
  const { comparisons } = store.catalog.value;
  return comparisons.size[id] - size + (comparisons.removed?.[id] ?? 0);
}

/** The scale, and whatever else is not the default. */
export function termsOf(store: Store, comparison: Comparison) {
  const { limits, missing } = store.settings;
  const usual = store.settings.scale.value;
  const scales = comparison.columns.map((column) => [column.property.label, scale(column)]);
  const texts = {
    filter: [
      ...(store.catalog.value.filtered ?? []),
      ...filtersOf(store).flatMap(({ text, tellsWho }) => (tellsWho ? [] : text)),
      ...without(removedFrom(store, comparison)),
    ],
    limit: limitsOf(store.catalog.value, comparison, limits.value),
    scale: [word(usual), ...gathered(scales.filter(([, text]) => text !== usual))],
    boundaries: boundaries(store, comparison),
    missing: missing.value === "skip" ? ["skipped, not counted as 0"] : [],
  };
  return Object.entries(texts).flatMap(([kind, all]) => all.map((text) => ({ kind, text })));
}

function scale({ property, scale }: Column): string {
  const fixed = (["best", "worst"] as const).flatMap((name) => {
    const end = property[name];
    return end === null ? [] : `${name} ${amount(end, property.unit)}`;
  });
  return [scale === "log" ? "logarithmic" : scale, ...fixed].join(", ");
}

const fixed = (cuts: number[]) => `fixed at ${cuts.map(exactly).join(", ")}`;

function boundaries(store: Store, comparison: Comparison): string[] {
  const [given, cuts] = [store.settings.boundaries.value, store.cuts.value];
  if (typeof given === "string") {
    return given === "database" ? ["properties: from all comparisons"] : [];
  }
  if (Array.isArray(given)) return [fixed(given)];
  const names = [
    ["score", "score"],
    ...groupsOf(comparison).map((g) => [`g${g}`, store.catalog.value.groups[g].name]),
    ...comparison.columns.map(({ id, property }) => [id, property.label]),
  ];
  return gathered(names.flatMap(([id, name]) => (cuts[id] ? [[name, fixed(cuts[id])]] : [])));
}

/** One line for all the names that have the same text. */
const gathered = (pairs: string[][]): string[] =>
  [...new Set(pairs.map(([, text]) => text))].map(
    (text) => `${some(pairs.flatMap(([name, own]) => (own === text ? [name] : [])))}: ${text}`,
  );
