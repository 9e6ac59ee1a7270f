/** One comparison under rules: scores, ranks and ratings, each computed when first asked. */
import type { Limit, Weights } from "../wire/types";
import { type Column, type Comparison, columnOf } from "./comparison";
import { keyOf, lastBy } from "./memo";
import { Rated } from "./ranking";
import { coverage, type Method, normalised, partsOf, scoresOf, sharesOf, sum } from "./weighing";

export interface Rules extends Method {
  weights: Weights;
  limits: Record<string, Limit>;
  cuts: Record<string, number[]>;
}

interface Standing {
  /** Each row's rank; 0 without a score or outside the limits. */
  rank: Int32Array;
  /** The rows that have a rank, best first. */
  ranked: Uint32Array;
}

const lastRated = lastBy<object, Rated>();

/** No weight changes a property's ratings, so they outlive any outcome. */
export const ratedIndex = (column: Column, cuts: Rules["cuts"]): Rated =>
  lastRated(column, `${cuts[column.id]}`, () => new Rated(column.index, cuts[column.id]));

/** How near to a limit, relatively, still meets it: a mean of repeats is rarely exact. */
export const SLACK = 1e-9;

/** The least and the greatest value that meet a limit. */
export const reach = ([low, high]: Limit): [number, number] => [
  low === null ? -Infinity : low - SLACK * Math.abs(low),
  high === null ? Infinity : high + SLACK * Math.abs(high),
];

/** For each row, whether it reports the property and lies within the limit. */
export function meeting(comparison: Comparison, id: string, limit: Limit): Uint8Array {
  const values = columnOf(comparison, id)?.values;
  const [low, high] = reach(limit);
  const met = new Uint8Array(comparison.size);
  for (let row = 0; values && row < met.length; row++) {
    met[row] = Number(values[row] >= low && values[row] <= high);
  }
  return met;
}

/** The rows that did not fail and are within every limit. */
export function eligibleIn(comparison: Comparison, limits: Rules["limits"]): Uint8Array {
  const eligible =
    comparison.unscored?.map((is) => 1 - is) ?? new Uint8Array(comparison.size).fill(1);
  for (const [id, limit] of Object.entries(limits)) {
    const met = meeting(comparison, id, limit);
    for (let row = 0; row < met.length; row++) eligible[row] &= met[row];
  }
  return eligible;
}

export class Outcome {
  readonly shares: number[];
  readonly indices: Float64Array[];
  /** The id of the group of qualities. It has no members where none is reported. */
  readonly qualityId: string;
  readonly #scores: Record<string, Rated> = {};
  #eligible?: Uint8Array;
  #standing?: Standing;
  #winner?: number;

  constructor(
    readonly comparison: Comparison,
    readonly rules: Rules,
  ) {
    this.shares = sharesOf(comparison.columns, rules.weights);
    this.indices = comparison.columns.map((column) => column.index);
    const quality = comparison.columns.find(({ property }) => property.quality);
    this.qualityId = `g${quality?.property.group ?? -1}`;
  }

  /** Which properties belong to a group such as "g0", or are the property such as "p3". */
  members(id: string): boolean[] {
    return this.comparison.columns.map((c) => c.id === id || `g${c.property.group}` === id);
  }

  /** The properties that have weight. */
  get weighted(): Column[] {
    return this.comparison.columns.filter((_, j) => this.shares[j] > 0);
  }

  get limited(): boolean {
    return Object.keys(this.rules.limits).length > 0;
  }

  /** The limits on properties that nobody reports here. */
  get unreportedLimits(): string[] {
    return Object.keys(this.rules.limits).filter((id) => !columnOf(this.comparison, id));
  }

  /** Whether some rows are scored on fewer properties than others. */
  get skipsGaps(): boolean {
    return this.rules.missing === "skip" && this.comparison.columns.some(({ gaps }) => gaps.length);
  }

  shareOf(id: string): number {
    const members = this.members(id);
    return sum(this.shares.filter((_, j) => members[j]));
  }

  /** The shares within a group. Where it has no weight, they are those that it has by default. */
  sharesWithin(id: string): number[] {
    const members = this.members(id);
    const own = [this.shares, partsOf(this.comparison.columns)]
      .map((all) => all.map((share, j) => (members[j] ? share : 0)))
      .find(sum);
    return normalised(own ?? members.map(Number));
  }

  /** The overall score, or a group's such as "g0". */
  score(id = "score"): Rated {
    this.#scores[id] ??= id === "score" ? this.#rate(id, this.shares) : this.#groupScore(id);
    return this.#scores[id];
  }

  #rate(id: string, shares: number[]): Rated {
    const [scores, { unscored }] = [scoresOf(this.indices, shares, this.rules), this.comparison];
    for (let row = 0; unscored && row < scores.length; row++) if (unscored[row]) scores[row] = NaN;
    return new Rated(scores, this.rules.cuts[id]);
  }

  /** A group's slider leaves the shares within every group as they were, and so its score. */
  #groupScore(id: string): Rated {
    const [{ aggregate, missing, cuts }, shares] = [this.rules, this.sharesWithin(id)];
    const key = [aggregate, missing, cuts[id], keyOf(shares)].join();
    return lastRated(this.comparison, key, () => this.#rate(id, shares), id);
  }

  index(column: Column): Rated {
    return ratedIndex(column, this.rules.cuts);
  }

  coverage(row: number): number {
    return coverage(this.indices, this.shares, row);
  }

  /** What each property adds to a row's weighted mean. */
  contributions(row: number): number[] {
    const covered = this.rules.missing === "skip" ? this.coverage(row) || 1 : 1;
    return this.indices.map((index, j) => ((index[row] || 0) * this.shares[j]) / covered);
  }

  get eligible(): Uint8Array {
    this.#eligible ??= eligibleIn(this.comparison, this.rules.limits);
    return this.#eligible;
  }

  get standing(): Standing {
    if (this.#standing) return this.#standing;
    const { order, values } = this.score();
    const { eligible } = this;
    const rank = new Int32Array(values.length);
    const ranked = new Uint32Array(order.length);
    let [count, place, last] = [0, 0, NaN];
    for (let i = 0; i < order.length; i++) {
      const row = order[i];
      if (!eligible[row]) continue;
      if (values[row] !== last) place = count + 1;
      last = values[row];
      rank[row] = place;
      ranked[count++] = row;
    }
    if (count > 1 && rank[ranked[1]] === 1) {
      const tied = ranked.subarray(0, count).findLastIndex((row) => rank[row] === 1) + 1;
      ranked.subarray(0, tied).sort((a, b) => this.#quality(b) - this.#quality(a) || a - b);
    }
    this.#standing = { rank, ranked: ranked.subarray(0, count) };
    return this.#standing;
  }

  /** A row's quality score, which settles a tie for the first rank. */
  #quality(row: number): number {
    return this.score(this.qualityId).values[row] || 0;
  }

  /** The first of `standing.ranked`, found without sorting; -1 if there is none. */
  get winner(): number {
    if (this.#winner !== undefined) return this.#winner;
    const [{ values }, { eligible }] = [this.score(), this];
    let winner = leaderOf(values, eligible);
    for (let row = winner + 1; winner >= 0 && row < values.length; row++) {
      if (values[row] !== values[winner] || !eligible[row]) continue;
      if (this.#quality(row) > this.#quality(winner)) winner = row;
    }
    this.#winner = winner;
    return winner;
  }
}

/** The first eligible row with the highest score, or -1. */
export function leaderOf(scores: Float64Array, eligible: Uint8Array): number {
  let [leader, top] = [-1, -1];
  for (let row = 0; row < scores.length; row++) {
    if (scores[row] > top && eligible[row]) [leader, top] = [row, scores[row]];
  }
  return leader;
}
