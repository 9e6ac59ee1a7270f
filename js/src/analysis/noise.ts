/** What measurement noise and missing values leave open. The twin of `analysis/_noise.py`. */
import { cumsum, greatest, max } from "d3-array";
import type { Column, Comparison } from "../core/comparison";
import { extent, mapped, scale } from "../core/indices";
import type { Outcome } from "../core/outcome";
import { type Runs, tally } from "../core/repeats";
import { curved, WHOLES } from "../core/scales";
import { scoresOf } from "../core/weighing";
import type { Property } from "../wire/types";
import { interval, normal, rankOf, samplesWithin, TAIL, type Work } from "./sampling";

/** A measurement that must keep its sign is redrawn to no less than this share of itself. */
const LEAST_SHARE = 0.01;
const BUDGET = 1e7;
/** Intervals are kept for this many leaders. */
const FOLLOWED = 50;
const MOST_RATIO = 1e6;
const MOST_LUCK = 2;
const LUCK_SHARE = 0.25;

export const runsOf = ({ repeats, size, method }: Comparison): Runs | null =>
  repeats?.of(size, method) ?? null;

/** All properties share the random numbers of one draw; χ² is by degrees of freedom, from 1 on. */
type Redraw = (shared: Float64Array, chiSquared: Float64Array, first: number) => Float64Array;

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
  return (shared, chiSquared, first) => {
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
  const [draws, most] = [tally(runs?.draw ?? []).length, max(tally(runs?.row ?? [])) ?? 0];
  const random = new Float64Array(draws + most);
  const each = columns.map((c, j) => (shares[j] === 0 ? () => c.values : redrawOf(c, runs)));
  for (let sample = 0; sample < samples; sample++) {
    for (let i = 0; i < random.length; i++) random[i] = normal(-1 - sample * random.length - i);
    const chiSquared = cumsum(random.subarray(draws), (own) => own ** 2);
    yield (j) => each[j](random, chiSquared, (sample * columns.length + j) * size);
  }
}

export interface Noise {
  samples: number;
  /** The rows that the leader fails to beat in more than 2.5 % of the samples. */
  rivals: Set<number>;
  intervals: Map<number, { score: [number, number]; rank: [number, number] }>;
}

export const isNoisy = ({ weighted }: Outcome): boolean => weighted.some(({ errors }) => errors);

type ByRow = (row: number) => number;
/** A draw's indices for ranking, and any one row's for each end of its interval. */
type Scaled = [uncut: Float64Array, lower: ByRow, upper: ByRow];

const plain = (index: Float64Array): Scaled => [index, (row) => index[row], (row) => index[row]];

/** On the balanced scale, the curve stays that of the data. */
function scalerOf({ values, property, curve, scale }: Column): (drawn: Float64Array) => Scaled {
  if (!curve) return ratiosOf(values, { ...property, scale } as Property);
  const { bend, whole } = curve;
  const turned = (own: Float64Array) => (whole ? mapped(own, (value) => whole - value) : own);
  const ratios = ratiosOf(turned(values), whole ? { ...property, higher: true } : property);
  const bent = (ratio: number) => curved(Math.min(ratio, MOST_RATIO), bend, property.quality);
  return (drawn) => {
    const [uncut, cut, raised] = ratios(turned(drawn));
    return [mapped(uncut, bent), (row) => bent(cut(row)), (row) => bent(raised(row))];
  };
}

function ratiosOf(values: Float64Array, property: Property): (drawn: Float64Array) => Scaled {
  const [low, high] = extent(values);
  const { higher, worst } = property;
  const hasReference = high < 0 || (higher ? high : low) > 0;
  if (property.scale !== "ratio" || property.best !== null || !hasReference) {
    return (drawn) => plain(scale(drawn, property));
  }
  const [sign, upward] = high < 0 ? [-1, !higher] : [1, higher];
  const merit = (row: number) => (higher ? values[row] : -values[row]);
  const best = greatest(values.keys(), merit) ?? 0;
  const nextBest = greatest(values.keys(), (row) => (row === best ? NaN : merit(row))) ?? best;
  const fails = (value: number) => worst !== null && (higher ? value < worst : value > worst);
  const uncut = values.slice();
  return (drawn) => {
    const reference = Math.max(sign * drawn[best], LEAST_SHARE * sign * values[best]);
    const ratio = (row: number) => {
      const own = row === best ? reference : Math.max(sign * drawn[row], 0);
      return upward ? own / reference : reference / own;
    };
    let luckiest = 1;
    for (let row = 0; row < uncut.length; row++) {
      const own = ratio(row);
      if (own > luckiest) luckiest = own;
      uncut[row] = fails(drawn[row]) ? 0 : own;
    }
    const cut = (row: number) =>
      Math.min(row === best && !fails(drawn[row]) ? 1 / ratio(nextBest) : uncut[row], 1);
    const luck = Math.min(luckiest, MOST_LUCK) ** LUCK_SHARE;
    return [uncut, cut, (row) => Math.min(cut(row) * luck, 1)];
  };
}

/** What one draw visits: the measurements, or the runs behind them. */
export const noiseCells = ({ comparison: { size, repeats, columns } }: Outcome): number =>
  Math.max(size, repeats?.count ?? 0) * columns.length;

export function* noise(outcome: Outcome): Work<Noise> {
  const { comparison, eligible, shares, standing, winner, rules } = outcome;
  const { columns, size } = comparison;
  const samples = samplesWithin(BUDGET, noiseCells(outcome));
  const followed = Array.from(standing.ranked.subarray(0, FOLLOWED), (row) => ({
    row,
    lower: new Float64Array(samples),
    upper: new Float64Array(samples),
    rank: new Float64Array(samples),
  }));
  const scalers = columns.map(scalerOf);
  const level = new Uint32Array(size);
  let sample = 0;
  for (const draw of redraws(comparison, samples, shares)) {
    const scaled: Scaled[] = [];
    for (const [j, { values, index }] of columns.entries()) {
      const drawn = draw(j);
      scaled.push(drawn === values ? plain(index) : scalers[j](drawn));
      yield;
    }
    const uncut = scaled.map(([indices]) => indices);
    const [cut, raised] = ([1, 2] as const).map((end) =>
      scaled.map((own) => Float64Array.from(followed, ({ row }) => own[end](row))),
    );
    const [scores, lows, highs] = [uncut, cut, raised].map((indices) =>
      scoresOf(indices, shares, rules),
    );
    for (let row = 0; row < size; row++) if (scores[row] >= scores[winner]) level[row]++;
    for (const [i, { row, lower, upper, rank }] of followed.entries()) {
      lower[sample] = lows[i];
      upper[sample] = highs[i];
      rank[sample] = rankOf(scores, eligible, row);
    }
    sample++;
  }
  const isRival = (row: number) => row !== winner && level[row] > TAIL * samples;
  const intervals: Noise["intervals"] = new Map();
  for (const { row, lower, upper, rank } of followed) {
    intervals.set(row, { score: [interval(lower)[0], interval(upper)[1]], rank: interval(rank) });
  }
  return { samples, rivals: new Set(standing.ranked.filter(isRival)), intervals };
}

/** A row's score if all of its missing indices were 0, and if they were 1. */
export function scoreRange({ comparison, indices, shares, rules }: Outcome, row: number): number[] {
  if (comparison.unscored?.[row]) return [NaN, NaN];
  const ends = indices.map((index) =>
    Number.isNaN(index[row]) ? Float64Array.of(0, 1) : Float64Array.of(index[row], index[row]),
  );
  return [...scoresOf(ends, shares, rules)];
}
