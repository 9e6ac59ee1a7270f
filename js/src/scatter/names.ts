/** Names beside the scatter's points, none over another. The twin of `charts/_marks.py`. */
import type { Evaluation } from "../core/comparison";
import { style } from "../style";
import { shortNames, widthOf } from "../ui/names";
import type { Size } from "../ui/scope";
import type { Box, Scene } from "./scene";

const { most, length } = style.names;
const SPOTS = style.names.spots as [string, number, number][];
const SHIFT: Record<string, number> = { left: 0, center: 0.5, right: 1 };
/** A safe guess in pixels at 11 px, since the reader's fonts are not known. */
const CHARACTER = 6.4;
const [OUTLINE, CLEARLY] = [6, 3];
const [MOST_NAMES, MOST_COVERED] = [20, 3];
const spots = (beyond: number, far = 0) =>
  SPOTS.map(
    ([align, dx, dy]) =>
      [align, dx + beyond * Math.sign(dx), dy + beyond * Math.sign(dy), far] as const,
  );
/** The name of an outlined point steps further away, sooner than be left out. */
const [BESIDE_POINT, BESIDE_OUTLINE] = [spots(0), [...spots(OUTLINE), ...spots(2 * OUTLINE, 1)]];
const SEARCHED = 3000;

interface Named {
  x: number;
  y: number;
  text: string;
  /** Its point has an outline, of which the name keeps clear. */
  marked: boolean;
}

/** How a name is aligned, and how far across and down it stands from its point. */
export interface Spot {
  align: string;
  dx: number;
  dy: number;
}

const overlap = (a: Box, b: Box) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

const around = (x: number, y: number, reach: number): Box => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

const gap = ({ left, top, right, bottom }: Box, [x, y]: number[]) =>
  Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));

function covered({ left, top, right, bottom }: Box, points: ArrayLike<number>): number {
  let count = 0;
  for (let i = 0; i < points.length; i += 2) {
    const y = points[i + 1];
    if (y > top - 2 && y < bottom + 2 && points[i] > left - 2 && points[i] < right + 2) count++;
  }
  return count;
}

/**
 * In turn, each name takes the spot that covers the fewest points, of those that touch no outline or
 * name and lie nearer to its own point than to an outlined or named one. The first is never left out.
 * `points` holds an x and a y for each.
 */
export function placeNames(
  names: Named[],
  points: ArrayLike<number>,
  outlines: number[][],
  size: Size,
): (Spot | null)[] {
  const taken = outlines.map(([x, y]) => around(x, y, 4 + OUTLINE));
  const named: number[][] = [];
  return names.map(({ x, y, text, marked }, i) => {
    const span = widthOf(text) * CHARACTER;
    const rivals = [
      ...named,
      ...outlines.filter((at) => !marked || Math.hypot(at[0] - x, at[1] - y) > OUTLINE),
    ];
    let best: { count: number; box: Box; spot: Spot } | undefined;
    for (const [align, dx, dy, far] of marked ? BESIDE_OUTLINE : BESIDE_POINT) {
      const left = x + dx - span * SHIFT[align];
      const box = { left, right: left + span, top: y + dy - 7, bottom: y + dy + 7 };
      const inside = Math.min(left, box.top, size.width - box.right, size.height - box.bottom) >= 0;
      const unclear =
        taken.some((other) => overlap(box, other)) ||
        rivals.some((at) => gap(box, at) < gap(box, [x, y]) + CLEARLY * (marked ? 1 : 3));
      if (!inside || (unclear && i > 0)) continue;
      const count = covered(box, points) + points.length * (far + 2 * Number(unclear));
      if (count > MOST_COVERED && i > 0 && !marked) continue;
      if (!best || count < best.count) best = { count, box, spot: { align, dx, dy } };
    }
    if (best) {
      taken.push(best.box, around(x, y, 4));
      named.push([x, y]);
    }
    return best?.spot ?? null;
  });
}

/** The best ranks of every environment in turn. */
function* ranked({ store }: Scene): Generator<Evaluation> {
  for (let place = 0; place < SEARCHED; place++) {
    for (const { comparison, standing } of store.outcomes.value) {
      if (place < standing.ranked.length) yield { comparison, row: standing.ranked[place] };
    }
  }
}

/** Those in view of rank 1, a small selection and the marked methods, then the next ranks. */
function chosenIn(scene: Scene): Map<string, Evaluation> {
  const chosen = new Map<string, Evaluation>();
  const fill = (evaluations: Iterable<Evaluation>, count: number) => {
    for (const own of evaluations) {
      if (chosen.size >= count) return;
      const method = own.comparison.method(own.row);
      if (!chosen.has(method) && scene.at(own)) chosen.set(method, own);
    }
  };
  const selected = scene.store.selected.value;
  const [{ comparison, winner } = { comparison: null, winner: -1 }] = scene.store.outcomes.value;
  if (comparison && winner >= 0) fill([{ comparison, row: winner }], 1);
  fill([...(selected.length > most ? [] : selected), ...scene.marks.value], MOST_NAMES);
  fill(ranked(scene), scene.size.value.width < 380 ? most - 3 : most);
  return chosen;
}

export interface Placed extends Spot {
  evaluation: Evaluation;
  text: string;
  weight: number;
}

const same = (a: Evaluation, b: Evaluation) => a.comparison === b.comparison && a.row === b.row;

export function namesOf(scene: Scene): Placed[] {
  const chosen = [...chosenIn(scene)];
  const texts = shortNames(
    chosen.map(([method]) => method),
    length,
  );
  const outlined = [...scene.marks.value, ...scene.ringed.value];
  const names = chosen.map(([, own], i) => {
    const [x, y] = scene.at(own) ?? [0, 0];
    return { x, y, text: texts[i], marked: outlined.some((mark) => same(mark, own)) };
  });
  const outlines = outlined.map((mark) => scene.at(mark)).filter((at) => at !== null);
  return placeNames(names, scene.obstacles.value, outlines, scene.size.value).flatMap((spot, i) => {
    const weight = scene.highlighted.value.some((mark) => same(mark, chosen[i][1])) ? 700 : 400;
    return spot ? { ...spot, evaluation: chosen[i][1], text: texts[i], weight } : [];
  });
}
