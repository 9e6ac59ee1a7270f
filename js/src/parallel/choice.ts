/** Which axes the Parallel tab has. The default is the twin of `charts/_parallel.py`'s. */
import { columnsIn } from "../core/comparison";
import { sum } from "../core/weighing";
import { attributeOptions } from "../scatter/colour-key";
import { FEW, labelOf } from "../scatter/quantity";
import { axesIn } from "../store/places";
import type { Store } from "../store/store";
import type { Option } from "../ui/picker";
import type { Attribute } from "../wire/types";

const [MOST_ATTRIBUTES, MOST_PROPERTIES] = [5, 3];
/** How trackers name the settings that they log, which come before other attributes. */
export const LOGGED = /^(params?|config|hparams?)[._/]/;

export const hasParallel = (store: Store): boolean =>
  store.shown.value.length > 0 && attributeOptions(store).length > 0;

/** Not constant, and neither a note nor a running number. */
function isSetting({ kind, distinct, whole }: Attribute, rows: number): boolean {
  if (kind === "category") return distinct > 1 && distinct <= FEW;
  return distinct > 1 && !(whole && distinct === rows && rows > FEW);
}

/** The first attributes that tell of settings, a property of each group, and the score. */
function defaultAxes(store: Store): string[] {
  const rows = sum(store.catalog.value.comparisons.size);
  const logged = ({ name }: Attribute) => Number(LOGGED.test(name.text));
  const attributes = store.attributes.all.value
    .filter((own) => isSetting(own, rows))
    .sort((a, b) => logged(b) - logged(a));
  const columns = columnsIn(store.shown.value);
  const groups = columns.map(({ property }) => property.group);
  const turns = groups.map((group, j) => groups.slice(0, j).filter((own) => own === group).length);
  const chosen = [...columns.keys()].sort((a, b) => turns[a] - turns[b]).slice(0, MOST_PROPERTIES);
  const properties = columns.filter((_, j) => chosen.includes(j));
  return [...[...attributes.slice(0, MOST_ATTRIBUTES), ...properties].map(({ id }) => id), "score"];
}

/** Every axis on offer, in the order in which they stand. */
export function axisOptions(store: Store): Option[] {
  const others = axesIn(store.shown.value).filter((id) => id !== "score");
  return [
    ...attributeOptions(store, ...(store.settings.parallel.value ?? [])),
    ...[...others, "score"].map((id): Option => [id, labelOf(store, id)]),
  ];
}

/** The default is never written to the settings, since it would put its attributes in reports. */
export function chosenAxes(store: Store): string[] {
  const offered = new Set(axisOptions(store).map(([id]) => id));
  const axes = store.settings.parallel.value?.filter((id) => offered.has(id)) ?? defaultAxes(store);
  // New results may change the default, which must not hide a range.
  const brushed = Object.keys(store.settings.ranges.value).filter((id) => !axes.includes(id));
  return [...brushed, ...axes];
}

/** Adds an axis at its usual place, or takes it away. Those that another dataset has are kept. */
export function toggleAxis(store: Store, id: string, shown: boolean): void {
  const axes = (store.settings.parallel.value ?? defaultAxes(store)).filter((own) => own !== id);
  const order = axisOptions(store).map(([own]) => own);
  const before = axes.findIndex((own) => order.indexOf(own) > order.indexOf(id));
  if (shown) axes.splice(before < 0 ? axes.length : before, 0, id);
  const { [id]: _, ...ranges } = store.settings.ranges.value;
  store.change({ parallel: axes, ranges });
}
