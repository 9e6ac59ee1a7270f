/** What the label says of one evaluation, as `facts_of` in `label/facts.py`. */
import { type Evaluation, groupsOf } from "../core/comparison";
import { measurement } from "../core/format";
import type { LabelFacts } from "../label/facts";
import { benchmarkOf } from "../store/places";
import type { Store } from "../store/store";

const numberOrNull = (value: number) => (Number.isNaN(value) ? null : value);

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function factsOf(store: Store, { comparison, row }: Evaluation): LabelFacts {
  const outcome = store.outcomeOf(comparison);
  const { roles, benchmarks, groups, caveat } = store.catalog.value;
  const { columns } = comparison;
  const setting = (role: "dataset" | "task") =>
    roles[role] ? benchmarks[role][benchmarkOf(store)] : null;
  const badges = (store.settings.badges.value ?? [])
    .map((id) => columns.findIndex((column) => column.id === id))
    .filter((place) => place >= 0);
  return {
    method: comparison.method(row),
    dataset: setting("dataset"),
    task: setting("task"),
    environment: roles.environment ? comparison.environment : null,
    score: numberOrNull(outcome.score().values[row]),
    grade: outcome.score().grade(row),
    rank: outcome.standing.rank[row] || null,
    ranked: outcome.standing.ranked.length,
    compared: comparison.size,
    aggregate: outcome.rules.aggregate,
    limits: columns.flatMap(({ id, property, display }) =>
      (outcome.rules.limits[id] ?? []).flatMap((end, i) =>
        end === null ? [] : `${property.label} ${"≥≤"[i]} ${measurement(end, display)}`,
      ),
    ),
    groups: groupsOf(comparison).map((group) => ({
      name: groups[group].name,
      grade: outcome.score(`g${group}`).grade(row),
      share: outcome.shareOf(`g${group}`),
    })),
    properties: columns.map((column, j) => ({
      label: column.property.label,
      group: groups[column.property.group].name,
      higher: column.property.higher,
      icon: column.property.icon,
      ...column.display,
      value: numberOrNull(column.values[row]),
      best: column.best,
      grade: outcome.index(column).grade(row),
      share: outcome.shares[j],
    })),
    badges: badges.length ? badges : null,
    url: comparison.link(row) || null,
    issuer: store.settings.issuer.value?.trim() || null,
    date: today(),
    caveat,
  };
}
