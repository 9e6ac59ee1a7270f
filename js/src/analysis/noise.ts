/** What measurement noise and missing values leave open. The twin of `analysis/_noise.py`. */
import type { Column } from "../core/comparison";
import { extent, mapped, scale } from "../core/indices";
import type { Outcome } from "../core/outcome";
import { curved } from "../core/scales";
import { scoresOf } from "../core/weighing";
import type { Property } from "../wire/types";
import { LEAST_SHARE, redraws } from "./redraws";
import { interval, rankOf, samplesWithin, TAIL, type Work } from "./sampling";

const BUDGET = 1e7;
/** Intervals are kept for this many leaders. */
const FOLLOWED = 50;
const MOST_RATIO = 1e6;
const MOST_LUCK = 2;
const LUCK_SHARE = 0.25;

export interface Noise {
  samples: number;
  /** The rows that the leader fails to beat in more than 2.5 % of the samples. */
  rivals: Set<number>;
  intervals: Map<number, { score: [number, number]; rank: [number, number] }>;
}

export const isNoisy = ({ comparison, shares }: Outcome): boolean =>
  comparison.columns.some(({ errors }, j) => errors && shares[j] > 0);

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
  const best = bestOf(values, higher, -1);
  const nextBest = bestOf(values, higher, best);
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

/** The first row with the best value, other than `but` unless that is the only one. */
function bestOf(values: Float64Array, higher: boolean, but: number): number {
  let [best, top] = [but, -Infinity];
  values.forEach((value, row) => {
    const merit = higher ? value : -value;
    if (row !== but && merit > top) [best, top] = [row, merit];
  });
  return best;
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
  return {
    samples,
    rivals: new Set(standing.ranked.filter((row) => row !== winner && level[row] > TAIL * samples)),
    intervals: new Map(
      followed.map(({ row, lower, upper, rank }) => [
        row,
        { score: [interval(lower)[0], interval(upper)[1]], rank: interval(rank) },
      ]),
    ),
  };
}

/** A row's score if all of its missing indices were 0, and if they were 1. */
export function scoreRange({ comparison, indices, shares, rules }: Outcome, row: number): number[] {
  if (comparison.unscored?.[row]) return [NaN, NaN];
  return [0, 1].map((fill) => {
    const own = indices.map((index) =>
      Float64Array.of(Number.isNaN(index[row]) ? fill : index[row]),
    );
    return scoresOf(own, shares, rules)[0];
  });
}
