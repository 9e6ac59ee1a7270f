/** Wins and ranks under random weights. The twin of `analysis/_robustness.py`. */
import { groupsOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { normalised, scoresOf, sum } from "../core/weighing";
import { leadersIn } from "./leaders";
import { interval, rankOf, samplesWithin, uniform, type Work } from "./sampling";

const BUDGET = 3e8;

export interface Drawing {
  outcome: Outcome;
  /** How many groups the whole table has, which fixes the numbering of the draws. */
  groups: number;
  near: boolean;
}

export const cellsOf = ({ comparison }: Outcome): number =>
  comparison.size * comparison.columns.length;
export const samplesFor = (outcome: Outcome): number => samplesWithin(BUDGET, cellsOf(outcome));

function drawShares({ outcome, groups, near }: Drawing, sample: number): number[] {
  const { columns } = outcome.comparison;
  const factor = (place: number) => {
    const draw = uniform(sample * (columns.length + groups) + place);
    return near ? 2 ** (2 * draw - 1) : -Math.log(draw);
  };
  const shares = columns.map(() => 0);
  for (const group of groupsOf(outcome.comparison)) {
    const own = outcome.shares.map((share, j) =>
      columns[j].property.group === group ? (near ? share : Number(share > 0)) : 0,
    );
    if (!sum(own)) continue;
    const outer = factor(columns.length + group) * (near ? sum(own) : 1);
    normalised(own.map((share, j) => share && share * factor(j))).forEach((inner, j) => {
      shares[j] += inner * outer;
    });
  }
  return normalised(shares);
}

/** Each row's share of the samples won. A tie splits the win. */
export function* winShares(drawing: Drawing): Work<Float64Array> {
  const { outcome } = drawing;
  const leaders = yield* leadersIn(outcome);
  const wins = new Float64Array(outcome.comparison.size);
  const samples = samplesFor(outcome);
  for (let sample = 0; sample < samples; sample++) {
    const tied = leaders.under(drawShares(drawing, sample), outcome.rules);
    for (const row of tied) wins[row] += 1 / tied.length;
    yield;
  }
  return wins.map((won) => won / samples);
}

/** The central 95 % of the ranks of some rows. */
export function* rankIntervals(drawing: Drawing, rows: number[]): Work<[number, number][]> {
  const { outcome } = drawing;
  const ranks = rows.map(() => new Float64Array(samplesFor(outcome)));
  const scores = new Float64Array(outcome.comparison.size);
  for (let sample = 0; sample < samplesFor(outcome); sample++) {
    scoresOf(outcome.indices, drawShares(drawing, sample), outcome.rules, scores);
    rows.forEach((row, i) => {
      ranks[i][sample] = rankOf(scores, outcome.eligible, row);
    });
    yield;
  }
  return ranks.map(interval);
}
