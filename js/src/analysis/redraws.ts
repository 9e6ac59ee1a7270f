/** Measurements as they might have come out. The twin of `analysis/_redraws.py`. */
import type { Column, Comparison } from "../core/comparison";
import { extent } from "../core/indices";
import { type Runs, tally } from "../core/repeats";
import { WHOLES } from "../core/scales";
import { normal } from "./sampling";

/** A measurement that must keep its sign is redrawn to no less than this share of itself. */
export const LEAST_SHARE = 0.01;

export const runsOf = ({ repeats, size, method }: Comparison): Runs | null =>
  repeats?.of(size, method) ?? null;

/** The random numbers of one draw that all properties share. */
class Multipliers {
  readonly shared: Float64Array;
  /** By degrees of freedom, from 1 on. */
  readonly chiSquared: Float64Array;

  constructor(runs: Runs | null) {
    this.shared = new Float64Array(tally(runs?.draw ?? []).length);
    this.chiSquared = new Float64Array(tally(runs?.row ?? []).reduce((a, b) => Math.max(a, b), 0));
  }

  draw(sample: number): void {
    const { shared, chiSquared } = this;
    let counter = -1 - sample * (shared.length + chiSquared.length);
    for (let i = 0; i < shared.length; i++) shared[i] = normal(counter--);
    for (let i = 0; i < chiSquared.length; i++) {
      chiSquared[i] = (i ? chiSquared[i - 1] : 0) + normal(counter--) ** 2;
    }
  }
}

type Redraw = (multipliers: Multipliers, first: number) => Float64Array;

function redrawOf({ id, values, errors, property }: Column, runs: Runs | null): Redraw {
  if (!errors?.some((error) => error > 0)) return () => values;
  const [low, high] = extent(values);
  const oneSign = !(low < 0 && high > 0);
  const whole = property.samples && (WHOLES[property.unit] ?? (high > 1 ? 100 : 1));
  const { row: owner, draw } = runs ?? { row: new Int32Array(), draw: new Int32Array() };
  const own = runs?.values(id) ?? new Float64Array();
  const residuals = own.map((value, run) => value - values[owner[run]] || 0);
  const reporting = owner.filter((_, run) => !Number.isNaN(own[run]));
  const counts = tally(reporting, values.length);
  const drawn = values.slice();
  return ({ shared, chiSquared }, first) => {
    drawn.fill(0);
    for (let run = 0; run < owner.length; run++) {
      drawn[owner[run]] += shared[draw[run]] * residuals[run];
    }
    for (let row = 0; row < values.length; row++) {
      const [value, count] = [values[row], counts[row]];
      if (count > 1) {
        const shifted = value + drawn[row] / Math.sqrt(count * chiSquared[count - 2]);
        drawn[row] = oneSign ? signKept(shifted, value) : shifted;
      } else if (errors[row] > 0) {
        const own = onItsOwn(value, errors[row], normal(first + row), oneSign && !whole);
        drawn[row] = whole ? Math.min(signKept(own, value), whole) : own;
      } else drawn[row] = value;
    }
    return drawn;
  };
}

const signKept = (shifted: number, value: number): number =>
  (value < 0 ? Math.min : Math.max)(shifted, LEAST_SHARE * value);

function onItsOwn(value: number, error: number, draw: number, oneSign: boolean): number {
  if (!oneSign) return value + error * draw;
  return value * Math.exp(Math.sqrt(Math.log1p(Math.min((error / value) ** 2, 1e6))) * draw);
}

/**
 * For each draw, a function from a column's place to its values, in an array that the next draw
 * reuses. A column without noise, or with no share, is its own `values`.
 */
export function* redraws(
  comparison: Comparison,
  samples: number,
  shares: readonly number[],
): Generator<(place: number) => Float64Array> {
  const { columns, size } = comparison;
  const runs = runsOf(comparison);
  const multipliers = new Multipliers(runs);
  const each = columns.map((c, j) => (shares[j] === 0 ? () => c.values : redrawOf(c, runs)));
  for (let sample = 0; sample < samples; sample++) {
    multipliers.draw(sample);
    yield (j) => each[j](multipliers, (sample * columns.length + j) * size);
  }
}
