/** A settings file of format 1, as `widgets/settings.py` writes and reads it. */
import { benchmarkOf } from "../store/places";
import type { Store } from "../store/store";
import { groupOf, propertyOf } from "../wire/ids";

export function settingsOf(store: Store): string {
  const catalog = store.catalog.value;
  const { weights, limits, aggregate, missing, baseline, shown, show, issuer, x, y, badges } =
    store.settings;
  const column = (id: string) => propertyOf(catalog, id).name.text;
  const group = (id: string) => groupOf(catalog, id);
  const axis = (id: string) =>
    id === "score" ? catalog.score : id[0] === "p" ? column(id) : group(id).score;
  const byName = (values: object) =>
    Object.fromEntries(
      Object.entries(values).map(([id, value]) => [
        id[0] === "p" ? column(id) : group(id).weight.text,
        value,
      ]),
    );
  const document = {
    ...catalog.settings,
    weights: byName(weights.value),
    aggregate: aggregate.value,
    boundaries: store.boundaries.value.given,
    missing: missing.value,
    limits: byName(limits.value),
    baseline: baseline.value,
    view: {
      current_dataset: catalog.benchmarks.dataset[benchmarkOf(store)],
      current_task: catalog.benchmarks.task[benchmarkOf(store)],
      current_environments: shown.value.map((id) => catalog.comparisons.environment[id]),
      show: show.value,
      issuer: issuer.value,
      x: axis(x.value),
      y: axis(y.value),
      badges: badges.value?.map(column) ?? null,
    },
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
