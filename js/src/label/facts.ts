/** Everything that a label says, before any layout. The twin of `label/facts.py`, which explains it. */
import { type Evaluation, groupsOf } from "../core/comparison";
import { nameAndUnit } from "../core/figure-names";
import { significant } from "../core/format";
import type { Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { style } from "../style";
import { digestSoFar } from "./digest";
import { REPORTED, template } from "./template";
import { termsOf } from "./terms";

export type LabelFacts = ReturnType<typeof factsOf>;
export type PropertyFacts = LabelFacts["properties"][number];
/** A letter from A to E. */
export type Rating = string | null;

const numberOrNull = (value: number) => (Number.isNaN(value) ? null : value);
const rating = (grade: number): Rating => style.letters[grade] ?? null;

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The groups take turns to give their weightiest property; those with no weight come last. */
function defaultBadges(outcome: Outcome): number[] {
  const groups = outcome.comparison.columns.map(({ property }) => property.group);
  const shares = outcome.shares.map((share) => Math.floor(share * 1e9 + 0.5));
  const order = [...shares.keys()].sort((a, b) => shares[b] - shares[a]);
  const [turn, taken]: number[][] = [[], []];
  for (const j of order) {
    turn[j] = taken[groups[j]] ?? 0;
    taken[groups[j]] = turn[j] + 1;
  }
  return order
    .sort((a, b) => Number(shares[a] === 0) - Number(shares[b] === 0) || turn[a] - turn[b])
    .slice(0, template.badges)
    .sort((a, b) => groups[a] - groups[b] || a - b);
}

function badgesOf(store: Store, outcome: Outcome): number[] {
  const chosen = (store.settings.badges.value ?? [])
    .map((id) => outcome.comparison.columns.findIndex((column) => column.id === id))
    .filter((place) => place >= 0);
  return chosen.length ? chosen : defaultBadges(outcome);
}

function propertiesOf(store: Store, outcome: Outcome, row: number, badges: number[]) {
  return outcome.comparison.columns.map((column, j) => {
    const { name, group, higher, icon, origin } = column.property;
    const [label, unit] = nameAndUnit(column.property.label, column.display.unit);
    const peak = Boolean(origin) && icon === "memory" && column.property.unit === "B";
    return {
      column: name.text,
      label,
      group: store.catalog.value.groups[group].name,
      higher,
      icon,
      origin: origin || REPORTED,
      factor: column.display.factor,
      unit,
      value: numberOrNull(column.values[row]),
      best: badges.includes(j) ? significant(column.best * column.display.factor) : null,
      under: [column.values[row], column.best].map((own) => peak && own <= 1e6),
      rating: rating(outcome.index(column).grade(row)),
      share: outcome.shares[j],
    };
  });
}

export function factsOf(store: Store, { comparison, row }: Evaluation) {
  const outcome = store.outcomeOf(comparison);
  const { roles, benchmarks, groups, caveat } = store.catalog.value;
  const setting = (role: "dataset" | "task") =>
    roles[role] ? benchmarks[role][comparison.benchmark] : null;
  const badges = badgesOf(store, outcome);
  const properties = propertiesOf(store, outcome, row, badges);
  return {
    method: comparison.method(row),
    dataset: setting("dataset"),
    task: setting("task"),
    environment: roles.environment ? comparison.environment : null,
    score: numberOrNull(outcome.score().values[row]),
    rating: rating(outcome.score().grade(row)),
    cuts: outcome.rules.cuts.score ?? null,
    rank: outcome.standing.rank[row] || null,
    ranked: outcome.standing.ranked.length,
    compared: comparison.size,
    aggregate: outcome.rules.aggregate,
    terms: termsOf(store, comparison),
    groups: groupsOf(comparison).map((group) => ({
      name: groups[group].name,
      rating: rating(outcome.score(`g${group}`).grade(row)),
      share: outcome.shareOf(`g${group}`),
    })),
    properties,
    badges,
    url: comparison.link(row) || null,
    issuer: store.settings.issuer.value?.trim() || null,
    date: today(),
    failure: comparison.failure(row),
    caveat,
    digest: digestSoFar(comparison).value?.sha256 ?? "…",
  };
}
