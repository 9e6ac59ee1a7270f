/** From sliders and presets to the weights mapping. */
import { type Column, type Comparison, columnOf } from "../core/comparison";
import { ownWeights, sum } from "../core/weighing";
import { propertyOf } from "../wire/naming";
import type { Catalog, Weights } from "../wire/types";

const TOP_WEIGHT = 200;
const tidy = (weight: number) => Number(weight.toPrecision(6));
const near = (a: number, b: number) => Math.abs(a - b) <= 2e-5 * Math.max(a, b);

/**
 * A slider's position, from 0 to 100, is its share of the weight against one other weight of 1.
 * So 1 sits in the middle, and either end all but decides the ranking.
 */
export const positionOf = (weight: number): number => (100 * weight) / (weight + 1);

export const weightAt = (position: number): number =>
  tidy(Math.min(position / (100 - position), TOP_WEIGHT));

const times = (weights: Weights, factor: number): Weights =>
  Object.fromEntries(Object.entries(weights).map(([id, own]) => [id, tidy(own * factor)]));

export function groupTotal(columns: Column[], weights: Weights, group: number): number {
  return sum(ownWeights(columns, weights).filter((_, j) => columns[j].property.group === group));
}

/**
 * Weights such as 70 and 30 would crowd an end of the sliders, so they are scaled to fit. Those
 * that a slider has put at an end stay there.
 */
export function fitted(columns: Column[], weights: Weights): Weights {
  const totals = columns.map(({ property }) => groupTotal(columns, weights, property.group));
  const top = Math.max(...totals);
  const atEnd = (weight: number) => weight > 20 || (top < 0.05 && weight > 0);
  const dragged = [...totals, ...Object.values(weights)].some(
    (weight) => atEnd(weight) && near(weight, weightAt(Math.round(positionOf(weight)))),
  );
  return atEnd(top) && !dragged ? times(weights, 1 / top) : weights;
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
  const inside = ([id]: [string, number]) =>
    id === `g${group}` || (id[0] === "p" && propertyOf(catalog, id).group === group);
  const before = groupTotal(columns, shape, group);
  if (!before) {
    const others = Object.entries(weights).filter((entry) => !inside(entry));
    return { ...Object.fromEntries(others), [`g${group}`]: total };
  }
  const own = Object.fromEntries(Object.entries(shape).filter(inside));
  return { ...weights, ...times(own, total / before) };
}

/**
 * Give a property this weight, and change nothing in the comparisons that lack it. A group's weight
 * goes to its unnamed properties, so the others stay put only if they are all named, here and
 * elsewhere. Where no such naming serves every comparison, this property alone is named.
 * `all` has the comparison on screen first, or is empty to name no other.
 */
export function withProperty(
  all: Comparison[],
  weights: Weights,
  moved: Column,
  weight: number,
): Weights {
  const named = { ...weights };
  for (const { columns } of all) {
    ownWeights(columns, weights).forEach((own, j) => {
      const { id, property } = columns[j];
      if (property.group === moved.property.group) named[id] ||= tidy(own);
    });
  }
  const kept = all.every((comparison) => {
    const [before, after] = [weights, named].map((own) => ownWeights(comparison.columns, own));
    const same = before.every((own, j) => near(own, after[j]));
    return same || (comparison !== all[0] && columnOf(comparison, moved.id));
  });
  return { ...(kept ? named : weights), [moved.id]: weight };
}

export function preset({ groups }: Catalog, counts: (group: string) => boolean): Weights {
  return Object.fromEntries(groups.map(({ name }, g) => [`g${g}`, Number(counts(name))]));
}
