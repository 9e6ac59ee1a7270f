/** Who wins at each share of one slider. The twin of `analysis/_tipping.py`. */
import { min } from "d3-array";
import type { Outcome } from "../core/outcome";
import { normalised, sum, weightedSum } from "../core/weighing";
import { cellsOf, leadersIn } from "./robustness";
import type { Work } from "./sampling";

/** `row` wins from this share of the weight up to the next point. */
export interface TippingPoint {
  from: number;
  row: number;
}

const TIE = 1e-12;
const EDGE = 1e-9;
const GRID = 100;

const isLinear = ({ rules, skipsGaps }: Outcome) => rules.aggregate === "mean" && !skipsGaps;

export const tippingCost = (outcome: Outcome): number =>
  cellsOf(outcome) * (isLinear(outcome) ? 3 : 4 * GRID);

/** For a group or property, while the other weights keep their proportions. */
export function* tippingPoints(outcome: Outcome, id: string): Work<TippingPoint[]> {
  const members = outcome.members(id);
  const own = outcome.sharesWithin(id);
  const others = normalised(outcome.shares.map((share, j) => (members[j] ? 0 : share)));
  if (!outcome.eligible.includes(1)) return [];
  if (!sum(others)) return outcome.winner < 0 ? [] : [{ from: 0, row: outcome.winner }];
  return yield* (isLinear(outcome) ? upperEnvelope : searched)(outcome, own, others);
}

function* upperEnvelope(outcome: Outcome, own: number[], others: number[]): Work<TippingPoint[]> {
  const [{ indices, eligible }, gains] = [outcome, own.map((share, j) => share - others[j])];
  const [start, slope] = [weightedSum(indices, others), weightedSum(indices, gains)];
  for (let row = 0; row < start.length; row++) if (!eligible[row]) start[row] = -Infinity;

  function leaderAfter(share: number): number {
    let [top, leader] = [-Infinity, -1];
    for (let row = 0; row < start.length; row++)
      top = Math.max(top, start[row] + slope[row] * share);
    for (let row = 0; row < start.length; row++) {
      const level = start[row] + slope[row] * share >= top - TIE;
      if (level && (leader < 0 || slope[row] > slope[leader] + TIE)) leader = row;
    }
    return leader;
  }

  const found = [{ from: 0, row: leaderAfter(0) }];
  for (;;) {
    yield;
    const leader = found[found.length - 1].row;
    let from = Infinity;
    for (let row = 0; row < start.length; row++) {
      const gain = slope[row] - slope[leader];
      if (gain > TIE) from = Math.min(from, (start[leader] - start[row]) / gain);
    }
    const heir = from < 1 - EDGE ? leaderAfter(from) : leader;
    if (heir === leader) return found;
    found.push({ from, row: heir });
  }
}

function* searched(outcome: Outcome, own: number[], others: number[]): Work<TippingPoint[]> {
  const leaders = yield* leadersIn(outcome);
  const at = (from: number): TippingPoint => {
    const shares = own.map((share, j) => share * from + others[j] * (1 - from));
    const tied = leaders(shares, outcome.rules);
    return { from, row: min(tied) ?? -1 };
  };

  function* between(low: TippingPoint, high: TippingPoint): Work<TippingPoint[]> {
    yield;
    if (low.row === high.row) return [];
    if (high.from - low.from < 1e-4) return [high];
    const middle = at((low.from + high.from) / 2);
    return [...(yield* between(low, middle)), ...(yield* between(middle, high))];
  }

  let low = at(1e-6);
  const found = [{ ...low, from: 0 }];
  for (let step = 1; step <= GRID; step++) {
    const high = at(Math.min(step / GRID, 1 - 1e-6));
    found.push(...(yield* between(low, high)));
    low = high;
  }
  return found.filter(({ row }) => row >= 0);
}
