/** Each method's score in every environment of the benchmark. */
import type { Work } from "../analysis/sampling";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { deferred } from "../store/deferred";
import { benchmarkOf, comparisonsOf } from "../store/places";
import type { Size, View } from "../ui/scope";
import { type Chart, chartTab } from "./chart";

const MOST = 60;

function* chartOf(outcomes: Outcome[], total: number): Work<Chart> {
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
    fitted: ({ width }: Size) => ({
      width: width - 4,
      height: 17 * best.length + 8,
      autosize: { type: "fit-x", contains: "padding" },
    }),
    note: best.length ? `${who}, by mean score.${partial}` : "No method has a score.",
  };
}

export const environments: View = (store, scope) => {
  const chart = deferred(() => {
    const ids = comparisonsOf(store.catalog.value, benchmarkOf(store));
    const present = ids.flatMap((id) => store.comparisons.value.get(id) ?? []);
    const outcomes = present.map((comparison) => new Outcome(comparison, store.rules.value));
    return {
      cost: 300 * sum(present.map(({ size }) => size)),
      work: () => chartOf(outcomes, ids.length),
    };
  });
  return chartTab(store, scope, {
    template: "environments",
    label: "Scores across environments",
    chart: () => chart.value,
    adjust: ({ layer, config }, { width }) => {
      for (const { encoding } of layer) encoding.y.axis.labelLimit = Math.min(width / 4, 160);
      Object.assign(config.legend, {
        orient: "top",
        columns: 2,
        title: null,
        labelLimit: width * 0.3,
      });
      for (const channel of ["color", "shape"]) layer[1].encoding[channel].legend.title = null;
    },
  });
};
