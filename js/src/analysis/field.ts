/** The rows that the shortlist picks from, and their figures. A drag recomputes few of them. */
import { type Column, type Comparison, rowsWhere } from "../core/comparison";
import { againstBest, extent, mapped, percentiles } from "../core/indices";
import { among } from "../core/narrowing";
import type { Outcome } from "../core/outcome";
import { rounded, sum, weightedSum } from "../core/weighing";

/** The last result of `make`, for as long as it is asked for by the same key. */
export function lastOf<T>(): (key: string, make: () => T) => T {
  let last: [string, T] | undefined;
  return (key, make) => {
    if (last?.[0] !== key) last = [key, make()];
    return last[1];
  };
}

function perColumn(make: (column: Column) => Float64Array): (column: Column) => Float64Array {
  const made = new WeakMap<Float64Array, Float64Array>();
  return (column) => {
    const known = made.get(column.values) ?? make(column);
    made.set(column.values, known);
    return known;
  };
}

const ratioOf = perColumn(({ values, property }) => againstBest(values, property.higher));
export const percentileOf = perColumn(({ values, property }) =>
  percentiles(values, property.higher),
);

/** A cost that is missing or has the index 0 counts as the dearest, so not reporting never pays. */
const logarithmOf = perColumn((column) => {
  const logarithms = mapped(ratioOf(column), (index) => (index > 0 ? Math.log(index) : NaN));
  const [lowest] = extent(logarithms);
  for (let row = 0; row < logarithms.length; row++) {
    if (Number.isNaN(logarithms[row])) logarithms[row] = lowest;
  }
  return logarithms;
});

function weighted(columns: Column[], shares: number[], of: typeof ratioOf): Float64Array {
  const used = shares.flatMap((share, j) => (share > 0 ? [j] : []));
  return weightedSum(
    used.map((j) => of(columns[j])),
    used.map((j) => shares[j]),
  );
}

/** A figure of each row: as it is, and as it is compared. */
export interface Figure {
  exact: Float64Array;
  values: Float64Array;
}

/** The weighted mean of ratio indices; `shares` sum to 1 over the quality properties. */
const qualityOf = (columns: Column[], shares: number[]) => weighted(columns, shares, ratioOf);

/** The weighted geometric mean of ratio indices; `shares` sum to 1 over the costs. */
const thriftOf = (columns: Column[], shares: number[]) =>
  mapped(weighted(columns, shares, logarithmOf), Math.exp);

export const keyOf = (shares: number[]): string => shares.map((s) => s.toPrecision(14)).join();

/** The rows that have a rank, as though they were the only ones. */
export class Field {
  readonly comparison: Comparison;
  readonly #quality = lastOf<Figure>();
  readonly #thrift = lastOf<Figure>();

  constructor(
    full: Comparison,
    /** Its rows in the comparison on screen. */
    readonly rows: Int32Array,
  ) {
    this.comparison = among(full, rows);
  }

  /** All 1 where no quality has weight, as is `thrift` where no cost has. */
  quality(shares: number[]): Figure {
    return this.#quality(keyOf(shares), () => this.#figure(qualityOf, shares));
  }

  thrift(shares: number[]): Figure {
    return this.#thrift(keyOf(shares), () => this.#figure(thriftOf, shares));
  }

  #figure(of: typeof qualityOf, shares: number[]): Figure {
    const { columns, size } = this.comparison;
    const exact = sum(shares) ? of(columns, shares) : new Float64Array(size).fill(1);
    return { exact, values: mapped(exact, rounded) };
  }
}

const fields = new WeakMap<Comparison, ReturnType<typeof lastOf<Field>>>();

/** The same `Field` for as long as the same rows have a rank. */
export function fieldOf(outcome: Outcome): Field {
  const { comparison, rules, shares } = outcome;
  const skips = rules.missing === "skip";
  const key = JSON.stringify([rules.limits, skips ? shares.map(Boolean) : shares.some(Boolean)]);
  const last = fields.get(comparison) ?? lastOf<Field>();
  fields.set(comparison, last);
  return last(key, () => {
    const scored = (row: number) => (skips ? outcome.coverage(row) > 0 : shares.some(Boolean));
    const ranked = outcome.eligible.map((within, row) => within && Number(scored(row)));
    return new Field(comparison, rowsWhere(ranked));
  });
}
