/** Wins and ranks under random weights. The twin of `analysis/_robustness.py`. */
import { max } from "d3-array";
import { type Comparison, groupsOf, rowsWhere, taken } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { type Method, normalised, scoresOf, sum } from "../core/weighing";
import { interval, rankOf, samplesWithin, uniform, type Work } from "./sampling";

const BUDGET = 3e8;
const BOX = 64;
/** So many rows are looked at to decide where a box is halved. */
const LOOKED_AT = 128;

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
    const tied = leaders(drawShares(drawing, sample), outcome.rules);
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

/**
 * Who leads under many weightings is found without scoring the rows that cannot. Rows are sorted
 * into boxes of like rows, and none scores more than its box's best corner, under any aggregate.
 */
interface Box {
  rows: Int32Array;
  /** The highest index of each property among the rows. */
  corner: number[];
  indices?: Float64Array[];
}

function endsOf(index: Float64Array, rows: Int32Array, stride = 1): [number, number] {
  let [low, high] = [1, 0];
  for (let i = 0; i < rows.length; i += stride) {
    const value = index[rows[i]] || 0;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** Moves the rows above `middle` to the front, and counts them. */
function part(rows: Int32Array, index: Float64Array, middle: number): number {
  let above = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!(index[row] > middle)) continue;
    rows[i] = rows[above];
    rows[above++] = row;
  }
  return above;
}

/** Each box is halved along its longest side, which soon sets the few outstanding rows apart. */
function* boxed(indices: Float64Array[], all: Int32Array): Work<Box[]> {
  const boxes: Box[] = [];
  const waiting = all.length ? [all] : [];
  for (let rows = waiting.pop(); rows; rows = waiting.pop()) {
    const ends = indices.map((index) => endsOf(index, rows, Math.ceil(rows.length / LOOKED_AT)));
    const sides = ends.map(([low, high]) => high - low);
    const j = sides.indexOf(Math.max(...sides));
    const above = rows.length > BOX ? part(rows, indices[j], (ends[j][0] + ends[j][1]) / 2) : 0;
    if (above > 0 && above < rows.length)
      waiting.push(rows.subarray(above), rows.subarray(0, above));
    else boxes.push({ rows, corner: indices.map((index) => endsOf(index, rows)[1]) });
    if (rows.length > 8 * BOX) yield;
  }
  return boxes;
}

/** The eligible rows with the highest score, in no order. */
type Leaders = (shares: number[], method: Method) => number[];

function leadersAmong(indices: Float64Array[], boxes: Box[]): Leaders {
  const corners = indices.map((_, j) => Float64Array.from(boxes, ({ corner }) => corner[j]));
  const bounds = new Float64Array(boxes.length);
  const scratch = new Float64Array(max(boxes, ({ rows }) => rows.length) ?? 0);
  return (shares, method) => {
    let [top, first, leaders] = [-1, 0, [] as number[]];
    const open = (box: Box) => {
      box.indices ??= indices.map((index) => taken(index, box.rows));
      const scores = scoresOf(box.indices, shares, method, scratch.subarray(0, box.rows.length));
      for (let i = 0; i < scores.length; i++) {
        if (scores[i] > top) [top, leaders] = [scores[i], []];
        if (scores[i] === top) leaders.push(box.rows[i]);
      }
    };
    scoresOf(corners, shares, method, bounds);
    for (let b = 1; b < bounds.length; b++) if (bounds[b] > bounds[first]) first = b;
    if (bounds.length) open(boxes[first]);
    for (let b = 0; b < bounds.length; b++) if (b !== first && bounds[b] >= top) open(boxes[b]);
    return leaders;
  };
}

const known = new WeakMap<Comparison, { key: string; leaders: Leaders }>();

export function* leadersIn(outcome: Outcome): Work<Leaders> {
  const { comparison, rules, indices, eligible, skipsGaps } = outcome;
  const key = JSON.stringify([rules.limits, rules.missing]);
  const last = known.get(comparison);
  if (last?.key === key) return last.leaders;
  const rows = rowsWhere(eligible);
  // A row gains by skipping a poor value, so there no corner bounds it.
  const boxes = skipsGaps ? [{ rows, corner: indices.map(() => 1) }] : yield* boxed(indices, rows);
  const leaders = leadersAmong(indices, boxes);
  known.set(comparison, { key, leaders });
  return leaders;
}
