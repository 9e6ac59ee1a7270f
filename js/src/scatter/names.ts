/** Names beside the leaders, none over another. The twin of `charts/_names.py`. */
import type { Evaluation } from "../core/comparison";
import { shortened } from "../core/format";
import { textWidth } from "../label/text";
import type { Store } from "../store/store";
import { style } from "../style";
import type { Rows } from "../ui/figure";
import type { Box, Scene } from "./scene";

const { most, length } = style.names;
const SPOTS = style.names.spots as [string, number, number][];
const SHIFT: Record<string, number> = { left: 0, center: 0.5, right: 1 };
/** About this many points stand in for the cloud that a name should keep clear of. */
const OBSTACLES = 400;
const SEARCHED = 3000;

const overlap = (a: Box, b: Box) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

/** A small selection first, then the best ranks of every environment in turn. */
function* leaders(store: Store): Generator<Evaluation> {
  if (store.selected.value.length <= most) yield* store.selected.value;
  for (let place = 0; place < SEARCHED; place++) {
    for (const { comparison, standing } of store.outcomes.value) {
      if (place < standing.ranked.length) yield { comparison, row: standing.ranked[place] };
    }
  }
}

function obstaclesOf({ pixels, count }: Scene): [number, number][] {
  const [found, step]: [[number, number][], number] = [[], Math.ceil(count.value / OBSTACLES)];
  for (const { x, y } of pixels.value) {
    for (let row = 0; row < x.length; row += step) found.push([x[row], y[row]]);
  }
  return found;
}

export function namesOf(scene: Scene): Rows {
  const { width, height } = scene.size.value;
  const obstacles = obstaclesOf(scene);
  const named = new Set<string>();
  const [rows, taken]: [object[], Box[]] = [[], []];
  for (const leader of leaders(scene.store)) {
    const [at, method] = [scene.at(leader), leader.comparison.method(leader.row)];
    if (!at || named.has(method)) continue;
    if (named.add(method).size > (width < 380 ? most - 3 : most)) break;
    const text = shortened(method, length);
    const span = textWidth(text, false, 11) + 2;
    let best: { covered: number; box: Box; spot: object } | undefined;
    for (const [align, dx, dy] of SPOTS) {
      const left = at[0] + dx - span * SHIFT[align];
      const box = { left, right: left + span, top: at[1] + dy - 7, bottom: at[1] + dy + 7 };
      const inside = box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
      if (!inside || taken.some((other) => overlap(box, other))) continue;
      let covered = 0;
      for (const [x, y] of obstacles) {
        if (x > left - 2 && x < box.right + 2 && y > box.top - 2 && y < box.bottom + 2) covered++;
      }
      if (!best || covered < best.covered) best = { covered, box, spot: { align, dx, dy } };
    }
    if (!best) continue;
    const c = scene.store.shown.value.indexOf(leader.comparison);
    const [x, y] = [scene.x, scene.y].map(({ value }) => value.values[c][leader.row]);
    taken.push(best.box, { left: at[0] - 4, right: at[0] + 4, top: at[1] - 4, bottom: at[1] + 4 });
    rows.push({ x, y, text, ...best.spot });
  }
  return rows;
}
