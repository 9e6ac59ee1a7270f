/** Each method's score in every environment of the benchmark. */
import type { Work } from "../analysis/sampling";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { deferred } from "../store/deferred";
import { benchmarkOf, comparisonsOf } from "../store/places";
import type { Store } from "../store/store";
import { shapeOf } from "../style";
import { shortened } from "../ui/figure";
import type { Size, View } from "../ui/scope";
import { type Chart, chartTab, labelRoom } from "./chart";
import { covering } from "./covering";

const MOST = 60;

export function* environmentsChart(outcomes: Outcome[], total: number): Work<Chart> {
  const byMethod = new Map<string, { environment: string; score: number }[]>();
  for (const outcome of outcomes) {
    const [{ order, values }, { method, environment }] = [outcome.score(), outcome.comparison];
    for (const [place, row] of order.entries()) {
      const own = byMethod.get(method(row)) ?? [];
      own.push({ environment, score: values[row] });
      byMethod.set(method(row), own);
      if (place % 5000 === 0) yield;
    }
  }
  const best = [...byMethod]
    .map(([method, own]) => ({
      method,
      own,
      mean: sum(own.map(({ score }) => score)) / own.length,
    }))
    .sort((a, b) => b.mean - a.mean)
    .slice(0, MOST);
  const environments = outcomes.map(({ comparison }) => comparison.environment);
  const who =
    best.length < byMethod.size
      ? `The best ${MOST} of ${counted(byMethod.size, "method")}`
      : "Best first";
  const partial =
    outcomes.length < total ? " The table is large, so only the chosen environments are here." : "";
  return {
    rows: best.flatMap(({ method, own }, order) =>
      own.map((entry) => ({ method, order, ...entry })),
    ),
    names: [best.map(({ method }) => method), environments],
    look: environments,
    fitted: ({ width }: Size) => ({
      width: width - 4,
      height: 17 * best.length + 8,
      autosize: { type: "fit-x", contains: "padding" },
    }),
    note: best.length ? `${who}, by mean score.${partial}` : "No method has a score.",
  };
}

const everyEnvironment = (store: Store) =>
  comparisonsOf(store.catalog.value, benchmarkOf(store)).flatMap(
    (id) => store.comparisons.value.get(id) ?? [],
  );

export const environments: View = (store, scope) => {
  const chart = deferred(() => {
    const ids = comparisonsOf(store.catalog.value, benchmarkOf(store));
    // Those on screen come first, so that each has the shape that the leaderboard gives it.
    const present = [...new Set([...store.shown.value, ...everyEnvironment(store)])];
    const outcomes = present.map((comparison) => new Outcome(comparison, store.rules.value));
    return {
      cost: 300 * sum(present.map(({ size }) => size)),
      work: () => environmentsChart(outcomes, ids.length),
    };
  });
  return chartTab(store, scope, {
    template: "environments",
    label: "Scores across environments",
    chart: () => chart.value,
    covers: () => covering(store, everyEnvironment(store)),
    adjust: ({ layer, config }, { width }, [methods, names]) => {
      const domain = [...new Set([...store.shown.value.map((c) => c.environment), ...names])];
      for (const { encoding } of layer)
        Object.assign(encoding.y.axis, shortened(methods, labelRoom(width, 0.34, 220)));
      const key = { orient: "top", columns: 2, title: null, offset: 6 };
      layer[1].encoding.shape.scale = { domain, range: domain.map((_, c) => shapeOf(c)) };
      layer[1].encoding.color.scale = { ...layer[1].encoding.color.scale, domain };
      for (const channel of ["color", "shape"]) {
        const labels = shortened(domain, labelRoom(width, 0.42, 300));
        Object.assign(layer[1].encoding[channel].legend, key, labels);
      }
      Object.assign(config.legend, { layout: { top: { frame: "bounds" } } });
    },
  });
};
