/** Means and their standard deviations, with matching digits. The twin of `export/_fields.py`. */
import { decimals, significant, thousands } from "../../core/format";
import { type Runs, tally } from "../../core/repeats";

const [DIGITS, MOST_DIGITS] = [3, 5];

/** Each row's standard deviation over those of its runs that have a value; NaN under two. */
export function spreadsOf({ row }: Runs, values: Float64Array, size: number): number[] {
  const runs = [...values.keys()].filter((run) => !Number.isNaN(values[run]));
  const counts = tally(
    runs.map((run) => row[run]),
    size,
  );
  // Measured from one of the runs, so that equal runs have no spread at all.
  const [starts, sums, squares] = [0, 0, 0].map(() => new Float64Array(size));
  for (const run of runs) starts[row[run]] = values[run];
  for (const run of runs) {
    sums[row[run]] += values[run] - starts[row[run]];
    squares[row[run]] += (values[run] - starts[row[run]]) ** 2;
  }
  return counts.map((n, i) => Math.sqrt(Math.max(squares[i] - sums[i] ** 2 / n, 0) / (n - 1)));
}

const powerOf = (value: number) =>
  Number.isFinite(value) ? Number(value.toExponential(DIGITS - 1).split("e")[1]) : 0;

function placesFor(value: number, spread: number): number {
  const power = powerOf(value === 0 ? spread : value);
  const forSpread = spread > 0 ? -powerOf(spread) : -Infinity;
  return Math.min(Math.max(DIGITS - 1 - power, forSpread), MOST_DIGITS - 1 - power);
}

function textOf(value: number, spread: number, places: number): string {
  const power = powerOf(value);
  const plain = power >= -4 && power < 9;
  if (Number.isNaN(value) || (!plain && Number.isNaN(spread))) return significant(value);
  if (!plain) {
    const [mean, own] = [value, spread].map((number) => number / Number(`1e${power}`));
    return `(${textOf(mean, own, placesFor(mean, own))})e${power}`.replace("-", "−");
  }
  const written = (number: number) => {
    const size = thousands(decimals(Math.abs(number), Math.max(places, 0)));
    return number < 0 && /[1-9]/.test(size) ? `−${size}` : size;
  };
  return (Number.isNaN(spread) ? [value] : [value, spread]).map(written).join(" ± ");
}

/** Values of about one size all get the same decimals, so that they line up. */
export function withSpreads(values: number[], spreads: number[]): string[] {
  const places = values.map((value, i) => placesFor(value, spreads[i]));
  const sizes = Float64Array.from(values, Math.abs).filter(Boolean).sort();
  if (sizes.length && sizes[sizes.length - 1] / 10 <= sizes[0]) {
    const usual = places.filter((_, i) => values[i]).sort((a, b) => a - b);
    places.fill(usual[usual.length >> 1]);
  }
  return values.map((value, i) => textOf(value, spreads[i], places[i]));
}
