/** The rules that a label states, since they are not the defaults. The twin of `label/terms.py`. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { type Column, type Comparison, columnOf, groupsOf } from "../core/comparison";
import { measurement } from "../core/format";
import type { Store } from "../store/store";
import { propertyOf } from "../wire/ids";
import type { Catalog, Filter, Limit, Value } from "../wire/types";
import type { Term } from "./facts";
import {
  amount,
  exactly,
  filterText,
  rangeText,
  type StatedFilter,
  scaleAndFilters,
  some,
  statedFilter,
  unitOf,
} from "./rule-words";

const SCALES = { ratio: "ratio", log: "logarithmic", range: "range", percentile: "percentile" };

/** Each end of a limit, as in "Latency ≤ 50.0 ms". */
export function limitsOf(
  catalog: Catalog,
  comparison: Comparison,
  limits: Record<string, Limit>,
): string[] {
  const ids = Object.keys(limits).sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)));
  return ids.flatMap((id) => {
    const { label } = propertyOf(catalog, id);
    const column = columnOf(comparison, id);
    if (!column) return `${label} ${rangeText(limits[id], unitOf(catalog, id))}, not reported here`;
    return limits[id].flatMap((end, i) =>
      end === null ? [] : `${label} ${"≥≤"[i]} ${measurement(end, column.display)}`,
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

type Stated = { filter: StatedFilter; text: string }[];
const stated = new WeakMap<Store, ReadonlySignal<Stated>>();

/** Kept, since a filter may list many thousands of names. */
export function filtersOf(store: Store): Stated {
  const state = () =>
    Object.entries(store.settings.filters.value).map(([id, given]) => {
      const [catalog, own] = [
        store.catalog.value,
        id === "method" ? ofPresent(store, given) : given,
      ];
      return { filter: statedFilter(catalog, id, own), text: filterText(catalog, id, own) };
    });
  const known = stated.get(store) ?? computed(state);
  stated.set(store, known);
  return known.value;
}

/** As `scaleAndFilters`, for the settings on screen. */
export const rulesInWords = (store: Store): string[] => [
  ...scaleAndFilters(store.catalog.value, store.settings.scale.value, {}),
  ...filtersOf(store).map(({ text }) => text),
];

export function termsOf(store: Store, comparison: Comparison): Term[] {
  const { limits, missing } = store.settings;
  const texts = {
    filter: filtersOf(store).map(({ text }) => text),
    limit: limitsOf(store.catalog.value, comparison, limits.value),
    scale: scales(store, comparison),
    boundaries: boundaries(store, comparison),
    missing: missing.value === "skip" ? ["skipped, not counted as 0"] : [],
  };
  return Object.entries(texts).flatMap(([kind, all]) => all.map((text) => ({ kind, text })));
}

function scales(store: Store, { columns }: Comparison): string[] {
  const usual = store.settings.scale.value;
  const own = columns.map((c): [string, string] => [c.property.label, scale(store, c)]);
  return [
    ...(usual === "percentile" ? ["percentile: by place, not by lead"] : []),
    ...gathered(own.filter(([, text]) => text !== usual)),
  ];
}

function scale(store: Store, { id, property }: Column): string {
  const fixed = (["best", "worst"] as const).flatMap((name) => {
    const end = property[name];
    return end === null ? [] : `${name} ${amount(end, unitOf(store.catalog.value, id))}`;
  });
  return [SCALES[property.scale], ...fixed].join(", ");
}

const fixed = (cuts: number[]) => `fixed at ${cuts.map(exactly).join(", ")}`;

function boundaries(store: Store, comparison: Comparison): string[] {
  const { given, cuts } = store.boundaries.value;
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
const gathered = (pairs: [string, string][]): string[] =>
  [...new Set(pairs.map(([, text]) => text))].map(
    (text) => `${some(pairs.flatMap(([name, own]) => (own === text ? [name] : [])))}: ${text}`,
  );
