/** Index scaling within one comparison. The twin of `core/indices.py`; NaN stays NaN. */
import type { Property } from "../wire/types";

export function extent(values: Float64Array): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

/** Like `map`, which is slow on typed arrays, and leaving NaN alone. */
export function mapped(values: Float64Array, turn: (value: number) => number): Float64Array {
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    result[i] = Number.isNaN(values[i]) ? NaN : turn(values[i]);
  }
  return result;
}

const negated = (values: Float64Array) => mapped(values, (value) => -value);
const leastPositive = (values: Float64Array) =>
  extent(mapped(values, (value) => (value > 0 ? value : NaN)))[0];

export function scale(values: Float64Array, property: Property): Float64Array {
  if (property.scale === "percentile") return percentiles(values, property.higher);
  if (property.scale !== "ratio") return betweenBounds(values, property);
  const { higher, best, worst } = property;
  const index = best === null ? againstBest(values, higher) : againstFixed(values, best, higher);
  if (worst === null) return index;
  return index.map((own, i) => ((higher ? values[i] < worst : values[i] > worst) ? 0 : own));
}

/** Values this near, relatively, tie: a mean of repeats is rarely exact. */
export const SAME = 1e-12;

/** The share of the reported values that each one matches or beats. */
export function percentiles(values: Float64Array, higher: boolean): Float64Array {
  const merits = higher ? values : negated(values);
  const sorted = merits.slice().sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  const places = new Uint32Array(count);
  for (let i = count - 1; i >= 0; i--) {
    const tied = i + 1 < count && sorted[i] >= sorted[i + 1] - SAME * Math.abs(sorted[i + 1]);
    places[i] = tied ? places[i + 1] : i + 1;
  }
  return mapped(merits, (merit) => {
    let low = 0;
    for (let high = count; low < high; ) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < merit) low = middle + 1;
      else high = middle;
    }
    return places[low] / count;
  });
}

export function againstBest(values: Float64Array, higher: boolean): Float64Array {
  const [low, high] = extent(values);
  if (!(low < high)) return mapped(values, () => 1);
  if (high <= 0) return againstBest(negated(values), !higher);
  if (higher) return mapped(values, (value) => Math.max(value, 0) / high);
  if (low > 0) return mapped(values, (value) => low / value);
  if (low < 0) return mapped(values, (value) => between(-value, -low, -high));
  const floor = leastPositive(values) / 2;
  return mapped(values, (value) => (value > 0 ? floor / value : 1));
}

function againstFixed(values: Float64Array, best: number, higher: boolean): Float64Array {
  if (best < 0) return againstFixed(negated(values), -best, !higher);
  return mapped(values, (value) =>
    higher ? Math.min(Math.max(value / best, 0), 1) : best / Math.max(value, best),
  );
}

function betweenBounds(values: Float64Array, property: Property): Float64Array {
  const sign = property.higher ? 1 : -1;
  const log = property.scale === "log";
  const fixed = [property.best, property.worst];
  const merit = mapped(log ? logarithms(values, fixed) : values, (value) => sign * value);
  const [best, worst] = fixed.map((end) =>
    end === null ? null : sign * (log ? Math.log(end) : end),
  );
  const [low, high] = extent(merit);
  const top = best ?? Math.max(high, worst ?? high);
  const bottom = worst ?? Math.min(low, best ?? low);
  const level = worst === null ? 1 : 0;
  return mapped(merit, (value) => (top > bottom ? between(value, top, bottom) : level));
}

function logarithms(values: Float64Array, fixed: (number | null)[]): Float64Array {
  const bounds = fixed.filter((end) => end !== null);
  const sign = !bounds.length && extent(values)[1] <= 0 ? -1 : 1;
  const turned = sign < 0 ? negated(values) : values;
  const least = Math.min(leastPositive(turned), ...bounds);
  const floor = Number.isFinite(least) ? least / 2 : 1;
  return mapped(turned, (value) => sign * Math.max(Math.log(value > 0 ? value : floor), -746));
}

function between(merit: number, top: number, bottom: number): number {
  if (merit >= top) return 1;
  return merit <= bottom ? 0 : (merit / 2 - bottom / 2) / (top / 2 - bottom / 2) || 0;
}
