/** A quantity laid along one of the scatter's axes. The twin of `charts/_scatter.py`. */
import type { Store } from "../store/store";
import { shortNames } from "../ui/names";
import { type Domain, type Quantity, quantityAlong } from "./quantity";

export interface Axis extends Quantity {
  /** Where each row is drawn: at its value, or somewhere about its category. */
  at: Float64Array[];
  domain: Domain;
  /** The worst values that earn A to D in the first environment; empty where nothing is rated. */
  cuts: number[];
}

const MARGIN = 0.06;
/** Multiples of these fill an interval evenly, so they spread a category's points with no chance. */
const STRIDES = { x: 0.6180339887, y: 0.7548776662 };
const SPREAD = 0.5;
const MOST_TICKS = 20;

function cutsOf({ rated, higher, values: [values] }: Quantity): number[] {
  if (!rated) return [];
  const sign = higher ? 1 : -1;
  const least = new Float64Array(5).fill(Infinity);
  for (let row = 0; row < values.length; row++) {
    const grade = rated.grade(row);
    if (grade >= 0 && sign * values[row] < least[grade]) least[grade] = sign * values[row];
  }
  if (!least.some(Number.isFinite)) return [];
  return [1, 2, 3, 4].map((count) => sign * Math.min(...least.subarray(0, count)));
}

function padded([low, high]: Domain, log: boolean): Domain {
  if (log) return [low / (high / low) ** MARGIN, high * (high / low) ** MARGIN];
  const margin = (high - low) * MARGIN || Math.abs(high) * 0.1 || 1;
  return [low - margin, high + margin];
}

export function axisOf(store: Store, name: "x" | "y"): Axis {
  const quantity = quantityAlong(store, name);
  const { values, categories, extent, log } = quantity;
  if (!categories.length)
    return { ...quantity, at: values, domain: padded(extent, log), cuts: cutsOf(quantity) };
  const at = store.shown.value.map(({ rows }, c) =>
    values[c].map((value, row) => value + (((rows[row] * STRIDES[name]) % 1) - 0.5) * SPREAD),
  );
  return { ...quantity, at, domain: [-0.5, categories.length - 0.5], cuts: [] };
}

/** The categories that get a label, and their texts; `room` is given their number. */
export function categoryTicks(
  { categories }: Quantity,
  room: (count: number) => number,
): [number[], string[]] {
  const stride = Math.ceil(categories.length / MOST_TICKS);
  const ticks = [...categories.keys()].filter((place) => place % stride === 0);
  const texts = ticks.map((place) => categories[place]);
  return [ticks, shortNames(texts, room(ticks.length))];
}
