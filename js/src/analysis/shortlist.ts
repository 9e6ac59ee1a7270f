/** Best quality, best value and the cheapest near the best. The twin of `core/picks.py`. */
import { type Column, type Comparison, columnOf, rowsWhere } from "../core/comparison";
import { extent, mapped } from "../core/indices";
import { keyOf, lastBy, once } from "../core/memo";
import { rescaled } from "../core/narrowing";
import { Outcome, SLACK } from "../core/outcome";
import { normalised, rounded, sum, weightedSum } from "../core/weighing";

export const KINDS = ["best_quality", "best_value", "cheapest"] as const;
export type Kind = (typeof KINDS)[number];
/** A share of the best quality, or amounts of quality properties by their ids. */
export type Tolerance = number | Record<string, number>;

/** A method, with every pick that it is. */
export interface Pick {
  row: number;
  kinds: Kind[];
}

export interface Shortlist {
  /** On the balanced scale with the mean; the very one given, if that is. */
  outcome: Outcome;
  /** The recommended one first. */
  picks: Pick[];
  /** The one that ranks first. */
  recommended: Pick;
  /** The row of the best quality, or -1. */
  best: number;
  /** Each column's share among the qualities, and among the costs; all 0 where there are none. */
  merits: number[];
  costs: number[];
  /** For each row, the weighted mean of its qualities' ratios to the best. */
  quality: Float64Array;
  /** The weighted geometric mean of its costs' ratios. */
  thrift: Float64Array;
}

export const PICK_MARKS = { best_quality: "◆", best_value: "★", cheapest: "▼" };

const overBest = (figure: Float64Array, best: number, row: number): number =>
  figure[row] === figure[best] ? 1 : figure[row] / figure[best];

/** Against the best quality; NaN where there is none. */
export const qualityKept = ({ quality, best }: Shortlist, row: number): number =>
  Math.min(overBest(quality, best, row), 1);
export const timesCheaper = ({ thrift, best }: Shortlist, row: number): number =>
  overBest(thrift, best, row);

/** A cost that is missing or has the ratio 0 counts as the dearest, so not reporting never pays. */
const logarithmOf = once((column: Column) => {
  const logarithms = mapped(column.ratio, (ratio) => (ratio > 0 ? Math.log(ratio) : NaN));
  const [lowest] = extent(logarithms);
  for (let row = 0; row < logarithms.length; row++) {
    if (Number.isNaN(logarithms[row])) logarithms[row] = lowest;
  }
  return logarithms;
});

/** Of these rows, those with the highest value; NaN is the lowest. */
function highest(rows: ArrayLike<number>, values: Float64Array): number[] {
  let [top, found] = [-Infinity, [] as number[]];
  for (let i = 0; i < rows.length; i++) {
    const value = Number.isNaN(values[rows[i]]) ? -1 : rounded(values[rows[i]]);
    if (value > top) [top, found] = [value, []];
    if (value === top) found.push(rows[i]);
  }
  return found;
}

/** Whether a row is within the tolerance of the best quality. */
export function tolerates(
  { outcome, quality, best }: { outcome: Outcome; quality: Float64Array; best: number },
  tolerance: Tolerance,
): (row: number) => boolean {
  if (best < 0) return () => true;
  const [share, amounts] = typeof tolerance === "number" ? [tolerance, {}] : [0, tolerance];
  const tests = Object.entries(amounts).flatMap(([id, amount]) => {
    const column = columnOf(outcome.comparison, id);
    if (!column || Number.isNaN(column.values[best])) return [];
    const { values, sign } = column;
    const most = amount + SLACK * Math.abs(values[best]);
    return [(row: number) => sign * values[best] - sign * values[row] <= most];
  });
  if (tests.length) return (row) => tests.every((test) => test(row));
  const least = rounded((1 - share) * quality[best]);
  return (row) => rounded(quality[row]) >= least;
}

// A drag of a group's slider changes none of these.
const lastRanked = lastBy<Comparison, Int32Array>();
const [lastQuality, lastThrift] = [0, 1].map(() => lastBy<Comparison, Float64Array>());
const lastBest = lastBy<Int32Array, number[]>();
const lastCheapest = lastBy<Int32Array, number>();

function onBalanced(given: Outcome): Outcome {
  const comparison = rescaled(given.comparison, "balanced");
  const same = comparison === given.comparison && given.rules.aggregate === "mean";
  return same ? given : new Outcome(comparison, { ...given.rules, aggregate: "mean" });
}

/** Null where no row has a rank. */
export function shortlist(given: Outcome, tolerance: Tolerance): Shortlist | null {
  const outcome = onBalanced(given);
  const { comparison, rules, shares, winner, qualityId } = outcome;
  if (winner < 0) return null;
  const { columns } = comparison;
  const [asksQuality, asksCost] = [true, false].map((quality) =>
    columns.some(
      ({ id, property }) =>
        property.quality === quality && (rules.weights[id] ?? rules.weights[`g${property.group}`]),
    ),
  );
  const within = outcome.sharesWithin(qualityId);
  const costs = normalised(shares.map((share, j) => (columns[j].property.quality ? 0 : share)));
  const summed = (own: number[], of: (column: Column) => Float64Array) =>
    weightedSum(
      columns.map((column, j) => (own[j] ? of(column) : column.values)),
      own,
    );
  const quality = lastQuality(comparison, keyOf(within), () => summed(within, (c) => c.ratio));
  const thrift = lastThrift(comparison, keyOf(costs), () =>
    mapped(summed(costs, logarithmOf), Math.exp),
  );
  const scores = outcome.score().values;
  const ranked = lastRanked(
    comparison,
    JSON.stringify([rules.limits, rules.missing, shares.map(Boolean)]),
    () => rowsWhere(outcome.eligible.map((within, row) => within & Number(scores[row] >= 0))),
  );
  const bestOnes = () =>
    lastBest(ranked, keyOf(within), () => highest(ranked, outcome.score(qualityId).values));
  const best = asksQuality ? highest(bestOnes(), scores)[0] : -1;
  const key = JSON.stringify([keyOf([...within, ...costs]), best, tolerance]);
  const cheapest = lastCheapest(ranked, key, () => {
    const near = ranked.filter(tolerates({ outcome, quality, best }, tolerance));
    return sum(costs) ? highest(highest(near, thrift), quality)[0] : -1;
  });
  // With nothing to trade there is no best value, unless no other pick is the first.
  const trades = (asksQuality && asksCost) || (winner !== best && winner !== cheapest);
  const rows = { best_quality: best, best_value: trades ? winner : -1, cheapest };
  const picks = [...new Set([winner, best, cheapest])]
    .filter((row) => row >= 0)
    .map((row) => ({ row, kinds: KINDS.filter((kind) => rows[kind] === row) }));
  const merits = asksQuality ? within : within.map(() => 0);
  return { outcome, picks, recommended: picks[0], best, merits, costs, quality, thrift };
}
