/**
 * Who leads under many weightings, without scoring the rows that cannot. Rows are sorted into boxes
 * of like rows. No row scores more than the best corner of its box, under any aggregate.
 */
import { type Comparison, rowsWhere, taken } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { type Method, scoresOf } from "../core/weighing";
import type { Work } from "./sampling";

const BOX = 64;
/** So many rows are looked at to decide where a box is halved. */
const LOOKED_AT = 128;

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

export class Leaders {
  readonly #corners: Float64Array[];
  readonly #bounds: Float64Array;
  readonly #scores: Float64Array;

  constructor(
    private readonly indices: Float64Array[],
    private readonly boxes: Box[],
  ) {
    this.#corners = indices.map((_, j) => Float64Array.from(boxes, ({ corner }) => corner[j]));
    this.#bounds = new Float64Array(boxes.length);
    this.#scores = new Float64Array(boxes.reduce((most, b) => Math.max(most, b.rows.length), 0));
  }

  /** The eligible rows with the highest score, in no order. */
  under(shares: number[], method: Method): number[] {
    const bounds = scoresOf(this.#corners, shares, method, this.#bounds);
    let [top, first, leaders] = [-1, 0, [] as number[]];
    const open = (box: Box) => {
      box.indices ??= this.indices.map((index) => taken(index, box.rows));
      const scores = scoresOf(
        box.indices,
        shares,
        method,
        this.#scores.subarray(0, box.rows.length),
      );
      for (let i = 0; i < scores.length; i++) {
        if (scores[i] > top) [top, leaders] = [scores[i], []];
        if (scores[i] === top) leaders.push(box.rows[i]);
      }
    };
    for (let b = 1; b < bounds.length; b++) if (bounds[b] > bounds[first]) first = b;
    if (bounds.length) open(this.boxes[first]);
    for (let b = 0; b < bounds.length; b++)
      if (b !== first && bounds[b] >= top) open(this.boxes[b]);
    return leaders;
  }
}

const known = new WeakMap<Comparison, { key: string; leaders: Leaders }>();

export function* leadersIn({ comparison, rules, indices, eligible }: Outcome): Work<Leaders> {
  const key = JSON.stringify([rules.limits, rules.missing]);
  const last = known.get(comparison);
  if (last?.key === key) return last.leaders;
  const rows = rowsWhere(eligible);
  // A row gains by skipping a poor value, so there no corner bounds it.
  const unbounded = rules.missing === "skip" && indices.some((index) => index.includes(NaN));
  const boxes = unbounded ? [{ rows, corner: indices.map(() => 1) }] : yield* boxed(indices, rows);
  const leaders = new Leaders(indices, boxes);
  known.set(comparison, { key, leaders });
  return leaders;
}
