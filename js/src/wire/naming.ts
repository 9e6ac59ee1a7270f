/**
 * Between the page's ids and the user's names. Ids are places in one catalog; names survive a
 * change of data, so they are what the wire and settings files hold.
 *
 * "p3" is the catalog's fourth property, "g0" its first group or that group's score, and "a:depth"
 * the attribute depth. "score" and "method" are themselves.
 */
import { once } from "../core/memo";
import { DECLARED, type Declared } from "./declared";
import type { Catalog, Place, Settings } from "./types";
import type { Declaration } from "./values";

export const placeOf = (id: string): number => Number(id.slice(1));
export const propertyOf = ({ properties }: Catalog, id: string) => properties[placeOf(id)];
const groupOf = ({ groups }: Catalog, id: string) => groups[placeOf(id)];
export const isAttribute = (id: string): boolean => id.startsWith("a:");

type Among = NonNullable<Declaration["among"]>;
type Rename = (name: string) => string | undefined;

/** Entries that `rename` does not know are left out; such a lone value is undefined. */
function renamed(value: unknown, at: Declaration["at"], rename: Rename): unknown {
  if (at === "value") return rename(value as string);
  if (at === "items" && Array.isArray(value)) return value.flatMap((own) => rename(own) ?? []);
  if (at !== "keys" || typeof value !== "object" || Array.isArray(value)) return value;
  const entries = Object.entries(value as object).map(([key, own]) => [rename(key), own]);
  return Object.fromEntries(entries.filter(([key]) => key !== undefined));
}

function translated(values: object, rename: (name: string, among: Among) => string | undefined) {
  const entries = Object.entries(values).flatMap(([key, value]) => {
    const { at, among = "axes" } = DECLARED[key as keyof Declared] ?? {};
    const own = renamed(value, at, (name) => rename(name, among));
    return own === undefined ? [] : [[key, own]];
  });
  return Object.fromEntries(entries);
}

export function nameOf(catalog: Catalog, id: string, among: Among = "axes"): string {
  if (isAttribute(id)) return id.slice(2);
  if (id === "score" || id === "method") return catalog[id];
  if (id[0] === "p") return propertyOf(catalog, id).name.text;
  if (id[0] !== "g") return id;
  return among === "weights" ? groupOf(catalog, id).weight.text : groupOf(catalog, id).score;
}

export function placeOfShown(catalog: Catalog, shown: number[]): Place {
  const { benchmarks, comparisons } = catalog;
  const benchmark = comparisons.benchmark[shown[0]];
  return {
    current_dataset: benchmarks.dataset[benchmark],
    current_task: benchmarks.task[benchmark],
    current_environments: shown.map((id) => comparisons.environment[id]),
  };
}

export function byName(catalog: Catalog, settings: Partial<Settings>): Partial<Declared> {
  const { shown, ...rest } = settings;
  const named = translated(rest, (id, among) => nameOf(catalog, id, among));
  return shown ? { ...named, ...placeOfShown(catalog, shown) } : named;
}

const idsIn = once((catalog: Catalog): Record<Among, Map<string, string>> => {
  const properties = catalog.properties.map(({ name }, p) => [name.text, `p${p}`] as const);
  const groups = (name: (group: Catalog["groups"][0]) => string) =>
    catalog.groups.map((group, g) => [name(group), `g${g}`] as const);
  return {
    properties: new Map(properties),
    weights: new Map([...groups(({ weight }) => weight.text), ...properties]),
    axes: new Map([[catalog.score, "score"], ...groups(({ score }) => score), ...properties]),
    filters: new Map([[catalog.method, "method"], ...properties]),
    attributes: new Map([["rating", "rating"]]),
  };
});

/** The comparisons at a place, as far as the catalog has them. */
export function shownAt({ benchmarks, comparisons }: Catalog, place: Place): number[] {
  const benchmark = benchmarks.dataset.findIndex(
    (name, b) => name === place.current_dataset && benchmarks.task[b] === place.current_task,
  );
  const there = comparisons.benchmark.flatMap((own, id) => (own === benchmark ? [id] : []));
  return place.current_environments.flatMap((name) =>
    there.filter((id) => comparisons.environment[id] === name),
  );
}

/** Whatever this catalog lacks is left out. `hasAttribute` says which attributes there are. */
export function byId(
  catalog: Catalog,
  named: Partial<Declared>,
  hasAttribute: (id: string) => boolean = () => true,
): Partial<Settings> {
  const { current_dataset, current_task: _, current_environments: __, ...rest } = named;
  const settings = translated(rest, (name, among) => {
    const mayBe = among !== "weights" && among !== "properties" && hasAttribute(`a:${name}`);
    return idsIn(catalog)[among].get(name) ?? (mayBe ? `a:${name}` : undefined);
  });
  const shown = current_dataset === undefined ? [] : shownAt(catalog, named as Place);
  return shown.length ? { ...settings, shown } : settings;
}
