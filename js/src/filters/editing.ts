/** Changing the filters. None may leave the screen empty. */
import type { Comparison } from "../core/comparison";
import { passing } from "../core/narrowing";
import { plotOf } from "../parallel/plot";
import { asFilter } from "../parallel/ranges";
import type { Store } from "../store/store";
import type { Filter, Value } from "../wire/types";

function isIdle(filter: Filter): boolean {
  if ("range" in filter) return filter.range.every((end) => end === null);
  return "without" in filter && !filter.without.length;
}

/** Sets a filter, or with null lifts it. Returns why not, if it is refused. */
export function setFilter(store: Store, id: string, filter: Filter | null): string | undefined {
  const { [id]: _, ...filters } = store.settings.filters.value;
  if (filter && !isIdle(filter)) {
    filters[id] = filter;
    const leaves = (whole: Comparison) => passing(whole, filters, store.attributes).length;
    if (!store.asked.value.some(leaves)) return "That would leave no method to compare.";
  }
  store.change({ filters });
}

/** A list filter after `values` are let in, or taken out. */
export function amended(filter: Filter | undefined, values: Value[], inside: boolean): Filter {
  const keeps = filter !== undefined && "keep" in filter;
  const before = keeps ? filter.keep : filter && "without" in filter ? filter.without : [];
  const changed = new Set(values);
  const after =
    keeps === inside
      ? [...new Set([...before, ...values])]
      : before.filter((value) => !changed.has(value));
  return keeps ? { keep: after } : { without: after };
}

/** Keeps the selected rows: by the Parallel tab's ranges, which let new results in, or by name. */
export function keepSelected(store: Store, names: string[]): void {
  const filters = { ...store.settings.filters.value };
  const kept = [...plotOf(store).brushes.value].map(([ruler, brush]) => {
    const filter = asFilter(ruler, brush, filters[ruler.id]);
    if (filter && !isIdle(filter)) filters[ruler.id] = filter;
    return filter;
  });
  if (!kept.length || !kept.every(Boolean)) filters.method = { keep: names };
  store.change({ filters, selection: new Int32Array() });
}
