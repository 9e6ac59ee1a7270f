/** What it takes to win. The twin of `analysis/_choosing.py`, to fewer digits. */
import type { Column } from "../core/comparison";
import { extent } from "../core/indices";
import { withColumns } from "../core/narrowing";
import { leaderOf, Outcome } from "../core/outcome";
import { WHOLES } from "../core/scales";
import { clipped } from "../core/weighing";
import { cellsOf } from "./robustness";
import type { Work } from "./sampling";

const PRECISION = 1e-6;
/** In a small table one row moves the scale, so the way to the best value is tried in steps. */
const GRID_CELLS = 200_000;
const MOST_STEPS = 24;
const TOWARDS_AN_OPEN_END = [1 - 1e-2, 1 - 1e-4, 1 - 1e-9];
/** A cost that moves by more than this share of itself restates no other, nor is it restated. */
const OUT_OF_STEP = 0.01;

export interface Needed {
  column: Column;
  /** NaN where it is not reported. */
  now: number;
  /** NaN where no possible value is enough. */
  needed: number;
}

const stepsFor = (outcome: Outcome): number =>
  clipped(Math.floor(GRID_CELLS / cellsOf(outcome)), 2, MOST_STEPS);

export const toWinCost = (outcome: Outcome): number =>
  10 * (cellsOf(outcome) + 1000) * outcome.shares.length * (stepsFor(outcome) + 10);

/** For each weighted property, the nearest better value with which the row would rank first. */
export function* toWin(outcome: Outcome, row: number): Work<Needed[]> {
  const found: Needed[] = [];
  for (const column of outcome.weighted) {
    const [now, way] = [column.values[row], wayOf(column, row, stepsFor(outcome))];
    const lead = (value: number) => leadWith(outcome, column, row, value);
    const needed = outcome.standing.rank[row] === 1 ? now : yield* firstWin(way, lead);
    found.push({ column, now, needed });
  }
  return found;
}

/** By how much the row is ahead of the best of its rivals, or behind, with this measurement. */
function leadWith({ comparison, rules }: Outcome, changed: Column, row: number, value: number) {
  const apart = !(Math.abs(value / changed.values[row] - 1) <= OUT_OF_STEP);
  const columns = comparison.columns.map((own) => {
    const values = own === changed ? own.values.with(row, value) : own.values;
    const breaks = apart && (own === changed || own.restates === changed.id);
    return breaks || own === changed ? own.with(values, null, breaks ? null : own.restates) : own;
  });
  const rescored = new Outcome(withColumns(comparison, columns), rules);
  const [{ values: scores }, { eligible }] = [rescored.score(), rescored];
  const rival = scores[leaderOf(scores, eligible.with(row, 0))] ?? 0;
  return (eligible[row] && scores[row] >= 0 ? scores[row] : -1) - rival;
}

/** Values from the row's own, or else the worst reported, to the best that is possible. */
function wayOf({ values, property }: Column, row: number, steps: number): number[] {
  const [[low, high], { higher, quality, unit }] = [extent(values), property];
  const start = Number.isNaN(values[row]) ? (higher ? low : high) : values[row];
  // With no unit, a quality within 1 or 100 is taken for a share, such as R² or MMLU.
  const whole = WHOLES[unit || (high <= 1 ? "fraction" : "%")] ?? Infinity;
  let end = low >= 0 ? 0 : -Infinity;
  if (higher) end = high < 0 ? 0 : quality && high <= whole ? whole : Infinity;
  const shares = Array.from({ length: steps }, (_, step) => step / steps);
  shares.push(...(quality && Number.isFinite(end) ? [1] : TOWARDS_AN_OPEN_END));
  const stride = Math.sign(end) * (Math.max(-low, high) || 1);
  if (Number.isFinite(end)) return shares.map((share) => start * (1 - share) + end * share);
  return shares.map((share) => start + (stride * share) / (1 - share));
}

/** Narrowed down by the Illinois method, or by halving where the lead jumps or is flat. */
function* firstWin(way: number[], lead: (value: number) => number): Work<number> {
  let [lose, behind, win, ahead] = [NaN, NaN, NaN, -1];
  for (const value of way) {
    yield;
    [lose, behind, win, ahead] = [win, ahead, value, lead(value)];
    if (ahead >= 0) break;
  }
  if (!(ahead >= 0)) return NaN;
  const [widths, least] = [[Infinity, Infinity, Infinity], PRECISION ** 2 * Math.abs(win - lose)];
  for (let wonLast: boolean | undefined; ; ) {
    const [width, enough] = [Math.abs(win - lose), Math.max(PRECISION * Math.abs(win), least)];
    if (!(width > enough)) return win;
    yield;
    const margin = enough / width / 2;
    const share = width > widths[widths.length - 3] / 2 ? 0.5 : behind / (behind - ahead);
    const value = lose + (win - lose) * clipped(share, margin, 1 - margin);
    widths.push(width);
    const own = lead(value);
    if (own >= 0) [win, ahead, behind] = [value, own, behind / (wonLast ? 2 : 1)];
    else [lose, behind, ahead] = [value, own, ahead / (wonLast === false ? 2 : 1)];
    wonLast = own >= 0;
  }
}
