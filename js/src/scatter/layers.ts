/** The rows behind each layer of the scatter, as `charts/_scatter.py` makes them. */
import { computed } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { letterOf } from "../style";
import type { Rows } from "../ui/figure";
import type { Axis } from "./axes";
import { colourAt } from "./colours";
import { litIn, type Mark, SELECTED } from "./marks";
import { namesOf } from "./names";
import type { Domain } from "./quantity";
import type { Scene } from "./scene";

/** Vega draws up to this many points; above it they go to a canvas. */
export const VECTOR_POINTS = 300;
/** Above this many points, lines between environments and error bars would only blot the plot. */
export const LINED_POINTS = 1500;
const NONE: Rows = [];

/** Beside the colours of an attribute, those of the rating cells would mislead. */
function cellsOf({ x, y, zoom: { domains }, colouring }: Scene): Rows {
  if (colouring.value || !x.value.cuts.length || !y.value.cuts.length) return NONE;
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
  return x.value.at.flatMap((xs, c) => {
    const ys = y.value.at[c];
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

const frontsOf = ({ fronts, x, y }: Scene): Rows =>
  fronts.value.flatMap((rows, line) =>
    rows.map((row, order) => ({ x: x.value.at[line][row], y: y.value.at[line][row], line, order })),
  );

function ratedPointsOf(scene: Scene): Rows {
  if (scene.count.value > VECTOR_POINTS) return NONE;
  const outcomes = scene.store.outcomes.value;
  const lit = outcomes.map((outcome) => litIn(scene.store, outcome));
  const colouring = scene.colouring.value;
  const rated = pointsOf(scene).map(({ c, row, x, y }) => ({
    x,
    y,
    environment: outcomes[c].comparison.environment,
    score: outcomes[c].score().values[row] || 0,
    rating: letterOf(outcomes[c].score().grade(row)),
    opacity: lit[c][row] ? 0.95 : 0.2,
    ...(colouring && { colour: colourAt(colouring, c, row) }),
  }));
  return rated.sort((a, b) => a.score - b.score);
}

/** What a file outlines: the marked rows and the selected ones, as far as they are in view. */
export const outlined = (scene: Scene): Mark[] =>
  [
    ...scene.marks.value,
    ...scene.ringed.value.map((own): Mark => ({ ...own, shape: "highlight", title: SELECTED })),
  ].filter((mark) => scene.at(mark));

/** The names and outlines of a file. In the page, `surface` draws them. */
export function topLayersOf(scene: Scene): Record<string, Rows> {
  const place = ({ comparison, row }: Evaluation) => {
    const c = scene.store.shown.value.indexOf(comparison);
    return { x: scene.x.value.at[c][row], y: scene.y.value.at[c][row] };
  };
  return {
    names: namesOf(scene).map(({ evaluation, ...name }) => ({ ...place(evaluation), ...name })),
    marks: outlined(scene).map((mark) => ({ ...place(mark), mark: mark.title, shape: mark.shape })),
  };
}

/** Each layer is worked out again only when what it reads has changed. */
export function layersOf(scene: Scene): () => Record<string, Rows> {
  const makers = {
    cells: cellsOf,
    links: linksOf,
    bars: barsOf,
    front: frontsOf,
    points: ratedPointsOf,
  };
  const layers = Object.entries(makers).map(
    ([name, make]) => [name, computed(() => make(scene))] as const,
  );
  return () => Object.fromEntries(layers.map(([name, rows]) => [name, rows.value]));
}
