/** Names beside the scatter's points, none over another. The twin of `charts/_marks.py`. */

import { sum } from "d3-array";
import { type Evaluation, same } from "../core/comparison";
import { byRank, evaluationAt } from "../leaderboard/order";
import { style } from "../style";
import { shortNames, widthOf } from "../ui/names";
import type { Size } from "../ui/scope";
import type { Box, Scene } from "./scene";

const { most, length, crowd } = style.names;
const SPOTS = style.names.spots as [string, number, number][];
const SHIFT: Record<string, number> = { left: 0, center: 0.5, right: 1 };
/** A safe guess in pixels at 11 px, since the reader's fonts are not known. */
const CHARACTER = 6.4;
const [OUTLINE, REACH, CLEARLY, RADIUS, MOST_NAMES] = [6, 11, 3, 4.5, 20];
/** A name may rise this far above the plot, since the best quality lies at its very top. */
export const HEADROOM = 14;
/** What counts against a spot, in points covered. A name with no outline may cover none. */
const [ASIDE, ON_FRONT, UNCLEAR, CLASH] = [0.25, 20, 200, 10_000];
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

const overlap = (a: Box, b: Box) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

const gap = ({ left, top, right, bottom }: Box, [x, y]: number[]) =>
  Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));

/** The points that a name would touch, but for its own. */
function covered({ left, top, right, bottom }: Box, points: number[], ownX: number, ownY: number) {
  let count = 0;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const near = y > top - RADIUS && y < bottom + RADIUS && x > left - RADIUS && x < right + RADIUS;
    if (near && (x !== ownX || y !== ownY)) count += points[i + 2] ? ON_FRONT : 1;
  }
  return count;
}

/**
 * In turn, each name takes its best spot: clear of outlines and names, nearer to its own point than
 * to an outlined or named one, off the front, and over few points. The first is never left out.
 * `points` holds an x, a y and whether it is on the front for each.
 */
export function placeNames(names: Named[], points: number[], outlines: number[][], size: Size) {
  const [taken, noted]: [Box[], number[][]] = [[], [...outlines]];
  return names.map(({ x, y, text, marked }, i) => {
    const span = widthOf(text) * CHARACTER;
    const rivals = noted.filter((at) => !marked || at[0] !== x || at[1] !== y);
    let least = i === 0 ? Infinity : marked ? CLASH : 1;
    let best: { box: Box; spot: { align: string; dx: number; dy: number } } | undefined;
    for (const [align, dx, dy, far] of marked ? BESIDE_OUTLINE : BESIDE_POINT) {
      const left = x + dx - span * SHIFT[align];
      const box = { left, right: left + span, top: y + dy - 7, bottom: y + dy + 7 };
      if (Math.min(left, box.top + HEADROOM, size.width - box.right, size.height - box.bottom) < 0)
        continue;
      const nearest = Math.min(...rivals.map((at) => gap(box, at)));
      const nearer = nearest - gap(box, [x, y]);
      const clashes = nearest < REACH || nearer < -OUTLINE || taken.some((t) => overlap(box, t));
      let cost = clashes ? CLASH : nearer < CLEARLY * (marked ? 1 : 3) ? UNCLEAR : 0;
      cost += ASIDE * (far + Number(box.top < 0));
      if (cost < least) cost += covered(box, points, x, y);
      if (cost < least) [least, best] = [cost, { box, spot: { align, dx, dy } }];
    }
    if (best) {
      taken.push(best.box);
      noted.push([x, y]);
    }
    return best?.spot ?? null;
  });
}

/** Those in view of rank 1, a small selection, the marked methods and, but in a crowd, the next ranks. */
function chosenIn(scene: Scene): Evaluation[] {
  const { lead, selected, outcomes, shown } = scene.store;
  const chosen = new Map<string, Evaluation>();
  const fill = (evaluations: Evaluation[], count: number) => {
    for (const own of evaluations) {
      const method = own.comparison.method(own.row);
      if (chosen.size < count && !chosen.has(method) && scene.at(own)) chosen.set(method, own);
    }
  };
  if (lead.value && lead.value.winner >= 0)
    fill([{ comparison: lead.value.comparison, row: lead.value.winner }], 1);
  fill([...(selected.value.length > most ? [] : selected.value), ...scene.marks.value], MOST_NAMES);
  if (scene.inView.value <= crowd) {
    const ranked = sum(outcomes.value, ({ standing }) => standing.ranked.length);
    const entries = byRank(outcomes.value).subarray(0, Math.min(ranked, SEARCHED));
    const next = Array.from(entries, (entry) => evaluationAt(shown.value, entry));
    fill(next, scene.size.value.width < 380 ? most - 3 : most);
  }
  return [...chosen.values()];
}

export function namesOf(scene: Scene) {
  const chosen = chosenIn(scene);
  const methods = chosen.map(({ comparison, row }) => comparison.method(row));
  const texts = shortNames(methods, length);
  const outlined = [...scene.marks.value, ...scene.ringed.value];
  const names = chosen.map((own, i) => {
    const [x, y] = scene.at(own) ?? [0, 0];
    return { x, y, text: texts[i], marked: outlined.some((mark) => same(mark, own)) };
  });
  const outlines = outlined.map((mark) => scene.at(mark)).filter((at) => at !== null);
  return placeNames(names, scene.obstacles.value, outlines, scene.size.value).flatMap((spot, i) => {
    const weight = scene.highlighted.value.some((mark) => same(mark, chosen[i])) ? 700 : 400;
    return spot ? { ...spot, evaluation: chosen[i], text: texts[i], weight } : [];
  });
}
