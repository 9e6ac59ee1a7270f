/** Order and A to E ratings. The twin of `core/ranking.py`. */
import { PRECISION, rounded } from "./weighing";

const BITS = 10;
const DIGIT = 1 << BITS;
const HALF = DIGIT * DIGIT;

/** One pass of a radix sort: `rows` into `sorted`, by the digit of their keys at `shift`. */
function pass(rows: Uint32Array, sorted: Uint32Array, keys: Uint32Array, shift: number): void {
  const starts = new Uint32Array(DIGIT + 1);
  for (let row = 0; row < keys.length; row++) starts[((keys[row] >> shift) & (DIGIT - 1)) + 1]++;
  for (let digit = 1; digit < DIGIT; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    sorted[starts[(keys[row] >> shift) & (DIGIT - 1)]++] = row;
  }
}

/**
 * The rows by their values in [0, 1]: highest first, ties in row order, and missing ones last.
 * Twelve decimals fit in 40 bits, so four passes do it.
 */
function descending(values: Float64Array): Uint32Array {
  const [low, high, order, scratch] = [0, 1, 2, 3].map(() => new Uint32Array(values.length));
  for (let row = 0; row < values.length; row++) {
    const steps = Math.floor(values[row] * PRECISION + 0.5);
    const key = PRECISION - (Number.isNaN(steps) ? -1 : steps);
    high[row] = key / HALF;
    low[row] = key - high[row] * HALF;
    order[row] = row;
  }
  for (const keys of [low, high]) {
    pass(order, scratch, keys, 0);
    pass(scratch, order, keys, BITS);
  }
  return order;
}

/** Values with their order and their ratings. */
export class Rated {
  #everyRow?: Uint32Array;
  #order?: Uint32Array;
  #cuts?: number[];

  constructor(
    readonly values: Float64Array,
    readonly fixed?: number[],
  ) {}

  /** Best first, and then the rows without a value. */
  get everyRow(): Uint32Array {
    this.#everyRow ??= descending(this.values);
    return this.#everyRow;
  }

  /** The rows that have a value, best first. */
  get order(): Uint32Array {
    if (this.#order) return this.#order;
    const last = this.everyRow.findLastIndex((row) => !Number.isNaN(this.values[row]));
    this.#order = this.everyRow.subarray(0, last + 1);
    return this.#order;
  }

  /** The least values that earn A, B, C and D. */
  get cuts(): number[] {
    const [{ order, values }, last] = [this, this.order.length - 1];
    const quantile = (fifths: number) => values[order[last - Math.ceil((fifths * last) / 5)]];
    this.#cuts ??= (this.fixed ?? [4, 3, 2, 1].map(quantile)).map(rounded);
    return this.#cuts;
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
