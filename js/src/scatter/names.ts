/** Names beside the scatter's points, none over another. The twin of `charts/_names.py`. */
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
const OUTLINE = 6;
const MOST_NAMES = 20;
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

function covered({ left, top, right, bottom }: Box, points: ArrayLike<number>): number {
  let count = 0;
  for (let i = 0; i < points.length; i += 2) {
    const y = points[i + 1];
    if (y > top - 2 && y < bottom + 2 && points[i] > left - 2 && points[i] < right + 2) count++;
  }
  return count;
}

/**
 * In turn, each name takes the free spot that covers the fewest points, if there is one.
 * `points` holds an x and a y for each, and no name touches one of the `outlines`.
 */
export function placeNames(
  names: Named[],
  points: ArrayLike<number>,
  outlines: number[][],
  size: Size,
): (Spot | null)[] {
  const taken = outlines.map(([x, y]) => around(x, y, 4 + OUTLINE));
  return names.map((name) => {
    const span = widthOf(name.text) * CHARACTER;
    let best: { count: number; box: Box; spot: Spot } | undefined;
    for (const [align, ...offsets] of SPOTS) {
      const [dx, dy] = offsets.map((by) => by + (name.marked ? OUTLINE * Math.sign(by) : 0));
      const left = name.x + dx - span * SHIFT[align];
      const box = { left, right: left + span, top: name.y + dy - 7, bottom: name.y + dy + 7 };
      const inside = Math.min(left, box.top, size.width - box.right, size.height - box.bottom) >= 0;
      if (!inside || taken.some((other) => overlap(box, other))) continue;
      const count = covered(box, points);
      if (!best || count < best.count) best = { count, box, spot: { align, dx, dy } };
    }
    if (best) taken.push(best.box, around(name.x, name.y, 4));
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

/** Those in view of a small selection and of the marked methods, then the leaders. */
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
  fill([...(selected.length > most ? [] : selected), ...scene.marks.value], MOST_NAMES);
  fill(ranked(scene), scene.size.value.width < 380 ? most - 3 : most);
  return chosen;
}

export interface Placed extends Spot {
  evaluation: Evaluation;
  text: string;
  weight: number;
}

export function namesOf(scene: Scene): Placed[] {
  const chosen = [...chosenIn(scene)];
  const texts = shortNames(
    chosen.map(([method]) => method),
    length,
  );
  const marks = chosen.map(([, { comparison, row }]) =>
    scene.marks.value.find((mark) => mark.comparison === comparison && mark.row === row),
  );
  const names = chosen.map(([, evaluation], i) => {
    const [x, y] = scene.at(evaluation) ?? [0, 0];
    return { x, y, text: texts[i], marked: Boolean(marks[i]) };
  });
  const outlines = scene.marks.value.map((mark) => scene.at(mark)).filter((at) => at !== null);
  return placeNames(names, scene.obstacles.value, outlines, scene.size.value).flatMap((spot, i) => {
    const weight = marks[i]?.shape === "highlight" ? 700 : 400;
    return spot ? { ...spot, evaluation: chosen[i][1], text: texts[i], weight } : [];
  });
}
