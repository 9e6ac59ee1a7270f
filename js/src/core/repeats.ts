/** The single runs behind a comparison's means, as `widgets/packing.py` packs them. */

export interface PackedRepeats {
  size: number;
  /** Null where there were too many to send. */
  runs: {
    count: number;
    starts: number;
    draws: number;
    folds: number | null;
    testRatio?: number | null;
    values: Record<string, number>;
  } | null;
}

/** The runs of some methods, sorted by method. The twin of `Runs` in `core/runs.py`. */
export interface Runs {
  /** Each run's place among the methods. */
  row: Int32Array;
  /** Runs of different methods have the same number where they share a fold or seed. */
  draw: Int32Array;
  /** How many cross-validation folds the table names. */
  folds: number;
  /** A fold's test size over its training size, where the source knows its splits. */
  testRatio: number | null;
  /** Each run's measurement of a property, or NaN. */
  values: (id: string) => Float64Array;
}

/** Runs are found by the method's name, so a filtered comparison can share these with the whole. */
export class Repeats {
  #rows?: Map<string, number>;

  constructor(
    private readonly packed: PackedRepeats,
    private readonly buffer: ArrayBuffer,
    private readonly method: (row: number) => string,
  ) {}

  /** How many runs the page holds. */
  get count(): number {
    return this.packed.runs?.count ?? 0;
  }

  /** Null where none of these methods was repeated, or the page does not hold the runs. */
  of(size: number, method: (row: number) => string): Runs | null {
    const { runs } = this.packed;
    if (!runs) return null;
    const ints = (offset: number, length = runs.count) =>
      new Int32Array(this.buffer, offset, length);
    const starts = ints(runs.starts, this.packed.size + 1);
    this.#rows ??= new Map(Array.from({ length: this.packed.size }, (_, i) => [this.method(i), i]));
    const [rows, taken]: number[][] = [[], []];
    for (let row = 0; row < size; row++) {
      const own = this.#rows.get(method(row)) ?? -1;
      for (let run = starts[own]; run < starts[own + 1]; run++) {
        rows.push(row);
        taken.push(run);
      }
    }
    if (taken.length <= size) return null;
    const at = (all: Int32Array | Float64Array) => taken.map((run) => all[run]);
    const draws = at(ints(runs.draws));
    const numbers = new Map([...new Set(draws)].map((draw, number) => [draw, number]));
    return {
      row: Int32Array.from(rows),
      draw: Int32Array.from(draws, (draw) => numbers.get(draw) ?? 0),
      folds: runs.folds === null ? 0 : new Set(at(ints(runs.folds))).size,
      testRatio: runs.testRatio ?? null,
      values: (id) =>
        Float64Array.from(at(new Float64Array(this.buffer, runs.values[id], runs.count))),
    };
  }
}

/** How many times each number from 0 on occurs. */
export function tally(codes: Iterable<number>, size = 0): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const code of codes) counts[code] = (counts[code] ?? 0) + 1;
  return counts;
}
