/** The rows behind each layer of the scatter, as `charts/_scatter_data.py` makes them. */
import { computed } from "@preact/signals-core";
import { frontOf } from "../analysis/pareto";
import { eligibleIn, type Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { letterOf } from "../style";
import type { Rows } from "../ui/figure";
import type { Axis, Domain } from "./axes";
import { namesOf } from "./names";
import type { Scene } from "./scene";

/** Vega draws up to this many points; above it they go to a canvas. */
export const VECTOR_POINTS = 300;
/** Above this many points, lines between environments and error bars would only blot the plot. */
export const LINED_POINTS = 1500;
const NONE: Rows = [];

/** Whether a row is drawn faint: outside the limits, or left out of a large selection. */
export function faintIn(store: Store, { comparison, eligible }: Outcome): (row: number) => boolean {
  const marks = store.selected.value.length > 2 && store.marks.value.get(comparison);
  return marks ? (row) => !marks[row] : (row) => !eligible[row];
}

function cellsOf({ x, y, domains }: Scene): Rows {
  if (!x.value.cuts.length || !y.value.cuts.length) return NONE;
  const edges = ({ higher, cuts }: Axis, [low, high]: Domain) =>
    [higher ? high : low, ...cuts, higher ? low : high].map((edge) =>
      Math.min(Math.max(edge, low), high),
    );
  const [across, up] = [edges(x.value, domains.value.x), edges(y.value, domains.value.y)];
  const grades = [0, 1, 2, 3, 4];
  return grades.flatMap((i) =>
    grades.map((j) => {
      const rating = letterOf((i + j + 1) >> 1);
      return { x: across[i], x2: across[i + 1], y: up[j], y2: up[j + 1], rating };
    }),
  );
}

/** Every point that has both values, with its comparison's place on screen. */
function pointsOf({ x, y }: Scene) {
  return x.value.values.flatMap((xs, c) => {
    const ys = y.value.values[c];
    const all = Array.from(xs, (own, row) => ({ c, row, x: own, y: ys[row] }));
    return all.filter((point) => !Number.isNaN(point.x + point.y));
  });
}

function linksOf(scene: Scene): Rows {
  const shown = scene.store.shown.value;
  if (shown.length < 2 || scene.count.value > LINED_POINTS) return NONE;
  return pointsOf(scene).map(({ c, row, x, y }) => ({
    x,
    y,
    line: shown[c].method(row),
    order: x,
  }));
}

function barsOf(scene: Scene): Rows {
  const axes = [["x", scene.x.value] as const, ["y", scene.y.value] as const];
  if (scene.count.value > LINED_POINTS || !axes.some(([, axis]) => axis.errors.some(Boolean))) {
    return NONE;
  }
  return pointsOf(scene).flatMap((point) =>
    axes.flatMap(([name, { errors, domain }]) => {
      const error = errors[point.c]?.[point.row] ?? NaN;
      const ends = {
        [name]: Math.max(point[name] - error, domain[0]),
        [`${name}2`]: point[name] + error,
      };
      return error > 0 ? [{ x: point.x, x2: point.x, y: point.y, y2: point.y, ...ends }] : [];
    }),
  );
}

function frontsOf({ store, x, y }: Scene): Rows {
  const [across, up] = [x.value, y.value].map(({ higher }) => (higher ? 1 : -1));
  return store.shown.value.flatMap((comparison, line) => {
    const [xs, ys] = [x.value.values[line], y.value.values[line]];
    const eligible = eligibleIn(comparison, store.settings.limits.value);
    const rows: number[] = [];
    for (let row = 0; row < xs.length; row++) {
      if (eligible[row] && !Number.isNaN(xs[row] + ys[row])) rows.push(row);
    }
    const front = frontOf(
      rows,
      (row) => across * xs[row],
      (row) => up * ys[row],
    );
    return front.map((row, order) => ({ x: xs[row], y: ys[row], line, order }));
  });
}

function ratedPointsOf(scene: Scene): Rows {
  if (scene.count.value > VECTOR_POINTS) return NONE;
  const outcomes = scene.store.outcomes.value;
  const faint = outcomes.map((outcome) => faintIn(scene.store, outcome));
  const rated = pointsOf(scene).map(({ c, row, x, y }) => ({
    x,
    y,
    environment: outcomes[c].comparison.environment,
    score: outcomes[c].score().values[row] || 0,
    rating: letterOf(outcomes[c].score().grade(row)),
    opacity: faint[c](row) ? 0.2 : 0.95,
  }));
  return rated.sort((a, b) => a.score - b.score);
}

/** Each layer is worked out again only when what it reads has changed. */
export function layersOf(scene: Scene): () => Record<string, Rows> {
  const makers = {
    cells: cellsOf,
    links: linksOf,
    bars: barsOf,
    front: frontsOf,
    points: ratedPointsOf,
    names: namesOf,
  };
  const layers = Object.entries(makers).map(
    ([name, make]) => [name, computed(() => make(scene))] as const,
  );
  return () => Object.fromEntries(layers.map(([name, rows]) => [name, rows.value]));
}
