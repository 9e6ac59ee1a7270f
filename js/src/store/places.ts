/** Moving to another benchmark or environment, as `widgets/view.py` does for Python. */
import { type Comparison, columnsIn, groupsOf } from "../core/comparison";
import { rounded, sharesOf } from "../core/weighing";
import { isAttribute } from "../wire/naming";
import type { Patch } from "../wire/types";
import { positionsOf } from "./rows";
import { PAST_AXES, type Store } from "./store";

const SIDE_BY_SIDE = 3;
const FEW = 5;
const MANY_QUALITIES = 5;

export const benchmarkOf = (store: Store): number =>
  store.catalog.value.comparisons.benchmark[store.settings.shown.value[0]];

/** The ids of a benchmark's comparisons, one for each environment. */
export const comparisonsOf = (store: Store, benchmark = benchmarkOf(store)): number[] =>
  store.catalog.value.comparisons.benchmark.flatMap((own, id) => (own === benchmark ? [id] : []));

/** The ids of the axes that have values in these comparisons. */
export function axesIn(shown: Comparison[]): string[] {
  const properties = columnsIn(shown).map(({ id }) => id);
  const groups = new Set(shown.flatMap(groupsOf));
  return [...properties, "score", ...[...groups].map((group) => `g${group}`)];
}

/** The twin of `default_axes` in `core/axes.py`. */
function defaultAxes(store: Store, { columns }: Comparison): string[] {
  const shares = sharesOf(columns, store.settings.weights.value).map(rounded);
  const spent = (j: number) => Number(["energy", "time"].includes(columns[j].property.icon));
  const mostlyMissing = columns.map(({ gaps, values }) => Number(gaps.length > values.length / 2));
  const order = [...columns.keys()].sort(
    (a, b) => shares[b] - shares[a] || mostlyMissing[a] - mostlyMissing[b] || spent(b) - spent(a),
  );
  const group = (j: number) => store.catalog.value.groups[columns[j].property.group].name;
  const up = order.find((j) => group(j) === "quality");
  const fitness = (j: number) => ({ resources: 0, quality: 2 })[group(j)] ?? 1;
  const rest = order.filter((j) => j !== up).sort((a, b) => fitness(a) - fitness(b));
  const chosen = up === undefined ? rest.slice(0, 2) : [...rest.slice(0, 1), up];
  const ids = chosen.map((j) => columns[j].id);
  const qualities = order.filter((j) => group(j) === "quality" && shares[j] > 0);
  if (qualities.length > MANY_QUALITIES) ids[1] = `g${columns[qualities[0]].property.group}`;
  return [...ids, "score"];
}

/** Show these comparisons, on the latest axes that have values there. */
export function showComparisons(store: Store, ids: number[]): void {
  const shown = ids.flatMap((id) => store.unfiltered.value.get(id) ?? []);
  const staying = store.selected.value.filter(({ comparison }) => ids.includes(comparison.id));
  const selection = positionsOf(staying);
  if (shown.length < ids.length) {
    store.change({ shown: ids, selection }); // the kernel sends them, and settles the axes
    return;
  }
  const first = store.compared.value(ids[0]);
  const [present, fallback] = [axesIn(shown), defaultAxes(store, first?.size ? first : shown[0])];
  const patch: Patch = { shown: ids, selection };
  (["x", "y"] as const).forEach((axis, i) => {
    const past = store.settings[`past_${axis}`].value;
    const id = past.find((own) => isAttribute(own) || present.includes(own)) ?? fallback[i];
    patch[axis] = id;
    patch[`past_${axis}`] = [...new Set([...past.slice(0, PAST_AXES - 1), id])];
  });
  store.change(patch);
}

export function showBenchmark(store: Store, benchmark: number): void {
  const { environment, size } = store.catalog.value.comparisons;
  const present = comparisonsOf(store, benchmark);
  const kept = store.settings.shown.value.flatMap((old) =>
    present.filter((id) => environment[id] === environment[old]),
  );
  const crowded = present.length > SIDE_BY_SIDE && size[present[0]] >= FEW;
  showComparisons(store, kept.length ? kept : crowded ? present.slice(0, 1) : present);
}
