/** Order and A to E ratings. The twin of `core/ranking.py`. */
import { PRECISION, rounded } from "./weighing";

const DIGIT = 1024;
const HALF = DIGIT * DIGIT;

/**
 * The rows that have a value in [0, 1], highest first and ties in row order.
 * Twelve decimals fit in 40 bits, so four passes of a radix sort do it.
 */
export function descending(values: Float64Array): Uint32Array {
  const halves = [new Uint32Array(values.length), new Uint32Array(values.length)];
  const [low, high] = halves;
  let order = new Uint32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const key = PRECISION - Math.floor(values[row] * PRECISION + 0.5);
    high[row] = key / HALF;
    low[row] = key - high[row] * HALF;
    order[count++] = row;
  }
  order = order.subarray(0, count);
  let spare = new Uint32Array(count);
  const starts = new Uint32Array(DIGIT + 1);
  for (let pass = 0; pass < 4; pass++) {
    const keys = halves[pass >> 1];
    const shift = (pass & 1) * 10;
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[((keys[order[i]] >> shift) & (DIGIT - 1)) + 1]++;
    for (let digit = 1; digit < DIGIT; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < count; i++) {
      spare[starts[(keys[order[i]] >> shift) & (DIGIT - 1)]++] = order[i];
    }
    [order, spare] = [spare, order];
  }
  return order;
}

/** Values with their order and their ratings. */
export class Rated {
  readonly order: Uint32Array;
  /** The least values that earn A, B, C and D. */
  readonly cuts: number[];

  constructor(
    readonly values: Float64Array,
    readonly fixed?: number[],
  ) {
    this.order = descending(values);
    const last = this.order.length - 1;
    const quantile = (fifths: number) => values[this.order[last - Math.ceil((fifths * last) / 5)]];
    this.cuts = (fixed ?? [4, 3, 2, 1].map(quantile)).map(rounded);
  }

  /** 0 is A and 4 is E. A missing or a lone value has -1. */
  grade(row: number): number {
    const value = rounded(this.values[row]);
    if (Number.isNaN(value) || this.order.length < 2) return -1;
    let grade = 0;
    while (grade < 4 && value < this.cuts[grade]) grade++;
    return grade;
  }
}
