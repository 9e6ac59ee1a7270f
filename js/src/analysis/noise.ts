/** What measurement noise and missing values leave open. The twin of `analysis/_noise.py`. */
import type { Column } from "../core/comparison";
import { extent, scale } from "../core/indices";
import type { Outcome } from "../core/outcome";
import { scoresOf } from "../core/weighing";
import { cellsOf } from "./robustness";
import { interval, normal, rankOf, samplesWithin, TAIL, type Work } from "./sampling";

const BUDGET = 1e7;
/** Intervals are kept for this many leaders. */
const FOLLOWED = 50;

export interface Noise {
  samples: number;
  /** The rows that the leader fails to beat in more than 2.5 % of the samples. */
  rivals: Set<number>;
  intervals: Map<number, { score: [number, number]; rank: [number, number] }>;
}

export const isNoisy = ({ comparison, shares }: Outcome): boolean =>
  comparison.columns.some(({ errors }, j) => errors && shares[j] > 0);

function redrawn({ values, errors }: Column, first: number): Float64Array {
  const [low, high] = extent(values);
  const drawn = values.slice();
  for (let row = 0; errors && row < values.length; row++) {
    if (!(errors[row] > 0)) continue;
    const draw = normal(first + row);
    if (low < 0 && high > 0) drawn[row] += errors[row] * draw;
    else {
      const relative = Math.min((errors[row] / values[row]) ** 2, 1e6);
      drawn[row] *= Math.exp(Math.sqrt(Math.log1p(relative)) * draw);
    }
  }
  return drawn;
}

export function* noise(outcome: Outcome): Work<Noise> {
  const { comparison, eligible, shares, standing, winner } = outcome;
  const { columns, size } = comparison;
  const samples = samplesWithin(BUDGET, cellsOf(outcome));
  const followed = Array.from(standing.ranked.subarray(0, FOLLOWED), (row) => ({
    row,
    score: new Float64Array(samples),
    rank: new Float64Array(samples),
  }));
  const level = new Uint32Array(size);
  for (let sample = 0; sample < samples; sample++) {
    const indices: Float64Array[] = [];
    for (const [j, column] of columns.entries()) {
      const varies = column.errors && shares[j] > 0;
      const first = (sample * columns.length + j) * size;
      indices.push(varies ? scale(redrawn(column, first), column.property) : column.index);
      yield;
    }
    const scores = scoresOf(indices, shares, outcome.rules);
    for (let row = 0; row < size; row++) if (scores[row] >= scores[winner]) level[row]++;
    for (const { row, score, rank } of followed) {
      score[sample] = scores[row];
      rank[sample] = rankOf(scores, eligible, row);
    }
  }
  return {
    samples,
    rivals: new Set(standing.ranked.filter((row) => row !== winner && level[row] > TAIL * samples)),
    intervals: new Map(
      followed.map(({ row, score, rank }) => [
        row,
        { score: interval(score), rank: interval(rank) },
      ]),
    ),
  };
}

/** A row's score if all of its missing indices were 0, and if they were 1. */
export function scoreRange({ indices, shares, rules }: Outcome, row: number): number[] {
  return [0, 1].map((fill) => {
    const own = indices.map((index) =>
      Float64Array.of(Number.isNaN(index[row]) ? fill : index[row]),
    );
    return scoresOf(own, shares, rules)[0];
  });
}
