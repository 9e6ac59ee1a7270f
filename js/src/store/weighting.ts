/** From sliders and presets to the weights mapping. */
import type { Column } from "../core/comparison";
import { ownWeights, sum } from "../core/weighing";
import { propertyOf } from "../wire/ids";
import type { Catalog, Weights } from "../wire/types";

const TOP_WEIGHT = 200;
const tidy = (weight: number) => Number(weight.toPrecision(6));

/**
 * A slider's position, from 0 to 100, is its share of the weight against one other weight of
 * `unit`. So 1 sits in the middle, and either end all but decides the ranking.
 */
export const positionOf = (weight: number, unit: number): number =>
  (100 * weight) / (weight + unit);

export const weightAt = (position: number, unit: number): number =>
  tidy(unit * Math.min(position / (100 - position), TOP_WEIGHT));

/** 1, unless weights as large or as small as these would crowd an end of the sliders. */
export function unitFor(totals: number[]): number {
  const top = Math.max(...totals);
  return top > 0 && (top > 20 || top < 0.05) ? tidy(top) : 1;
}

export function groupTotal(columns: Column[], weights: Weights, group: number): number {
  return sum(ownWeights(columns, weights).filter((_, j) => columns[j].property.group === group));
}

/** The entries of `weights` for a group and its properties, and the rest. */
export function parted(catalog: Catalog, weights: Weights, group: number): [Weights, Weights] {
  const inside = (id: string) =>
    id === `g${group}` || (id[0] === "p" && propertyOf(catalog, id).group === group);
  const entries = Object.entries(weights);
  const pick = (wanted: boolean) =>
    Object.fromEntries(entries.filter(([id]) => inside(id) === wanted));
  return [pick(true), pick(false)];
}

/** Give a group this total, its properties keeping the proportions that they have in `shape`. */
export function withGroup(
  catalog: Catalog,
  columns: Column[],
  weights: Weights,
  shape: Weights,
  group: number,
  total: number,
): Weights {
  const before = groupTotal(columns, shape, group);
  if (!before) return { ...parted(catalog, weights, group)[1], [`g${group}`]: total };
  const own = Object.entries(parted(catalog, shape, group)[0]);
  const scaled = own.map(([id, weight]) => [id, tidy((weight * total) / before)]);
  return { ...weights, ...Object.fromEntries(scaled) };
}

/** Give a property this weight. The rest of its group is named too, so that it stays put. */
export function withProperty(
  columns: Column[],
  weights: Weights,
  moved: Column,
  weight: number,
): Weights {
  const named = { ...weights };
  ownWeights(columns, weights).forEach((own, j) => {
    if (columns[j].property.group === moved.property.group) named[columns[j].id] ??= tidy(own);
  });
  return { ...named, [moved.id]: weight };
}

export function preset({ groups }: Catalog, counts: (group: string) => boolean): Weights {
  return Object.fromEntries(groups.map(({ name }, g) => [`g${g}`, Number(counts(name))]));
}
