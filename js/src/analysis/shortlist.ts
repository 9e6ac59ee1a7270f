/** Best quality, best value and the cheapest near the best. The twin of `core/picks.py`. */
import { columnOf, rowsWhere } from "../core/comparison";
import { capitalised } from "../core/format";
import { type Outcome, SLACK } from "../core/outcome";
import { descending } from "../core/ranking";
import { normalised, rounded, sharesOf, sum } from "../core/weighing";
import type { Catalog } from "../wire/types";
import { type Field, fieldOf, keyOf, lastOf, percentileOf } from "./field";

export const KINDS = ["best_quality", "best_value", "cheapest"] as const;
export type Kind = (typeof KINDS)[number];
/** A share of the best quality, or amounts of quality properties by their ids. */
export type Tolerance = number | Record<string, number>;

/** A method, with every pick that it is. */
export interface Pick {
  row: number;
  kinds: Kind[];
}

export const PICK_MARKS = { best_quality: "◆", best_value: "★", cheapest: "▼" };

/** `near` says among which it is the cheapest, since a costly best quality may be that too. */
export function pickTitle({ kinds }: Pick, near = kinds.length > 1 ? "near the best" : ""): string {
  const words = {
    best_quality: "best quality",
    best_value: "best value",
    cheapest: `cheapest ${near}`.trimEnd(),
  };
  return capitalised(kinds.map((kind) => words[kind]).join(", ")).replace(/, (?!.*, )/, " and ");
}

const LEAST_QUALITY = 0.8;
const LEAST_SAVING = 1.25;

/** The row with the highest `first`, then the highest `second`, then the earliest. */
function highest(first: Float64Array, second: Float64Array, admits = (_: number) => true): number {
  let best = -1;
  for (let row = 0; row < first.length; row++) {
    const ahead = best < 0 || first[row] > first[best];
    if ((ahead || (first[row] === first[best] && second[row] > second[best])) && admits(row))
      best = row;
  }
  return best;
}

/** All that depends on the shares within quality and within cost, and so outlasts a drag. */
export class Contest {
  readonly quality: Float64Array;
  readonly thrift: Float64Array;
  /** The row of the best quality. This and all other rows here are the field's. */
  readonly best: number;
  readonly #ofBest: { quality: number; thrift: number };
  #contenders?: Int32Array;
  readonly #cheapest = lastOf<number>();

  constructor(
    readonly field: Field,
    readonly merits: number[],
    readonly costs: number[],
  ) {
    const [quality, thrift] = [field.quality(merits), field.thrift(costs)];
    [this.quality, this.thrift] = [quality.values, thrift.values];
    this.best = highest(this.quality, this.thrift);
    this.#ofBest = { quality: quality.exact[this.best], thrift: thrift.exact[this.best] };
  }

  /** The rows that are good enough, and cheap enough, to be the best value. */
  get contenders(): Int32Array {
    if (this.#contenders) return this.#contenders;
    const { quality, thrift, best } = this;
    const good = rounded(Math.max(medianOf(quality), LEAST_QUALITY * this.#ofBest.quality));
    const cheap = rounded(LEAST_SAVING * this.#ofBest.thrift);
    const contends = new Uint8Array(quality.length);
    for (let row = 0; row < contends.length; row++) {
      contends[row] = Number(row === best || (quality[row] >= good && thrift[row] >= cheap));
    }
    this.#contenders = rowsWhere(contends);
    return this.#contenders;
  }

  /** The contenders' weighted means of percentile indices, not rounded. */
  values(shares: number[]): Float64Array {
    const rows = this.contenders;
    const values = new Float64Array(rows.length);
    this.field.comparison.columns.forEach((column, j) => {
      if (!shares[j]) return;
      const [index, share] = [percentileOf(column), shares[j]];
      for (let i = 0; i < rows.length; i++) values[i] += (index[rows[i]] || 0) * share;
    });
    return values;
  }

  bestValue(shares: number[]): number {
    const { contenders, quality, thrift } = this;
    const values = this.values(shares);
    let [best, top] = [-1, -1];
    for (let i = 0; i < contenders.length; i++) {
      const value = rounded(values[i]);
      if (value < top) continue;
      const row = contenders[i];
      if (value > top || (quality[row] - quality[best] || thrift[row] - thrift[best]) > 0) {
        [best, top] = [row, value];
      }
    }
    return best;
  }

  /** Whether a row's quality is within the tolerance of the best. */
  tolerates(tolerance: Tolerance): (row: number) => boolean {
    const { quality, best } = this;
    if (!sum(this.merits)) return () => true;
    if (typeof tolerance === "number") {
      const least = rounded((1 - tolerance) * this.#ofBest.quality);
      return (row) => quality[row] >= least;
    }
    const tests = Object.entries(tolerance).flatMap(([id, amount]) => {
      const column = columnOf(this.field.comparison, id);
      if (!column || Number.isNaN(column.values[best])) return [];
      const { values, sign } = column;
      const most = amount + SLACK * Math.abs(values[best]);
      return [(row: number) => sign * values[best] - sign * values[row] <= most];
    });
    if (!tests.length) return (row) => quality[row] >= quality[best];
    return (row) => tests.every((test) => test(row));
  }

  cheapest(tolerance: Tolerance): number {
    const key = JSON.stringify(tolerance);
    return this.#cheapest(key, () => highest(this.thrift, this.quality, this.tolerates(tolerance)));
  }
}

const medians = new WeakMap<Float64Array, number>();

function medianOf(values: Float64Array): number {
  let median = medians.get(values);
  if (median === undefined) {
    const order = descending(values);
    median = (values[order[order.length >> 1]] + values[order[(order.length - 1) >> 1]]) / 2;
    medians.set(values, median);
  }
  return median;
}

export interface Shortlist {
  outcome: Outcome;
  contest: Contest;
  /** Of the field's columns. */
  shares: number[];
  /** In the rows of the outcome's comparison. */
  picks: Pick[];
  /** The best value, or else the only pick. */
  recommended: Pick;
}

const contests = new WeakMap<Field, ReturnType<typeof lastOf<Contest>>>();

/** The place of quality among the catalog's groups, or -1. */
export const qualityGroup = ({ groups }: Catalog): number =>
  groups.findIndex(({ name }) => name === "quality");

/** Null where no row has a rank. */
export function shortlist(
  outcome: Outcome,
  quality: number,
  tolerance: Tolerance,
): Shortlist | null {
  const field = fieldOf(outcome);
  const { columns } = field.comparison;
  const shares = sharesOf(columns, outcome.rules.weights);
  if (!field.rows.length || !sum(shares)) return null;
  const [merits, costs] = [true, false].map((merit) =>
    normalised(shares.map((s, j) => ((columns[j].property.group === quality) === merit ? s : 0))),
  );
  const last = contests.get(field) ?? lastOf<Contest>();
  contests.set(field, last);
  const contest = last(keyOf([...merits, ...costs]), () => new Contest(field, merits, costs));

  const rows: Partial<Record<Kind, number>> = {};
  if (sum(merits)) rows.best_quality = contest.best;
  if (sum(merits) && sum(costs)) rows.best_value = contest.bestValue(shares);
  if (sum(costs)) rows.cheapest = contest.cheapest(tolerance);
  const picks = [...new Set(Object.values(rows))].map((own) => ({
    row: field.rows[own],
    kinds: KINDS.filter((kind) => rows[kind] === own),
  }));
  const recommended = picks.find(({ kinds }) => kinds.includes("best_value")) ?? picks[0];
  return { outcome, contest, shares, picks, recommended };
}
