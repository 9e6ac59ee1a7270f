/** From the comparisons that the kernel sent to those that are compared. */
import type { Comparison } from "../core/comparison";
import { type Narrowing, narrowed } from "../core/narrowing";
import { Rated } from "../core/ranking";
import { rounded } from "../core/weighing";
import { isAttribute } from "../wire/ids";
import type { Attributes } from "./attributes";

/**
 * Gives a comparison after the filters and under the scale, each worked out when first asked for.
 * It is undefined while it, or an attribute that a filter names, is on its way.
 */
export function narrower(
  wholes: Map<number, Comparison>,
  narrowing: Narrowing,
  attributes: Attributes,
): (id: number) => Comparison | undefined {
  const [any] = wholes.values();
  const needed = any ? Object.keys(narrowing.filters).filter(isAttribute) : [];
  const ready = needed.every((id) => attributes.column(any, id));
  const made = new Map<number, Comparison>();
  return (id) => {
    const whole = ready && !made.has(id) && wholes.get(id);
    if (whole) {
      const values = (own: string) => attributes.valuesIn(whole, own);
      made.set(id, narrowed(whole, narrowing, values));
    }
    return made.get(id);
  };
}

/** Each property's cuts over all comparisons. The twin of `Outcome.index_cuts`. */
export function databaseCuts(comparisons: Iterable<Comparison>): Record<string, number[]> {
  const indices = new Map<string, number[]>();
  for (const { columns } of comparisons) {
    for (const { id, index } of columns) {
      const all = indices.get(id) ?? [];
      for (const value of index) all.push(rounded(value));
      indices.set(id, all);
    }
  }
  const cuts = [...indices].map(([id, all]) => [id, new Rated(Float64Array.from(all)).cuts]);
  return Object.fromEntries(cuts);
}
