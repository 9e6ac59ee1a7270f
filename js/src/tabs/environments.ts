/** Each method's score in every environment of the benchmark. */
import type { Work } from "../analysis/sampling";
import { covering } from "../answer/places";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { mean, sum } from "../core/weighing";
import { comparisonsOf } from "../store/places";
import type { Store } from "../store/store";
import { shapeOf } from "../style";
import { type Spec, shortened } from "../ui/figure";
import type { View } from "../ui/scope";
import { type Chart, chartTab, ifAnyLong, labelRoom } from "./chart";

const MOST = 60;

function fit(spec: Spec, width: number, methods: string[], domain: string[]): void {
  const autosize = { type: "fit-x", contains: "padding" };
  Object.assign(spec, { width: width - 4, height: 17 * methods.length + 8, autosize });
  for (const { encoding } of spec.layer)
    Object.assign(encoding.y.axis, shortened(methods, labelRoom(width, 0.34, 220)));
  const { color, shape } = spec.layer[1].encoding;
  shape.scale = { domain, range: domain.map((_, c) => shapeOf(c)) };
  color.scale.domain = domain;
  const key = { orient: "top", columns: 2, title: null, offset: 6 };
  for (const { legend } of [color, shape])
    Object.assign(legend, key, shortened(domain, labelRoom(width, 0.42, 300)));
  spec.config.legend.layout = { top: { frame: "bounds" } };
}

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
  const means = [...byMethod].map(([method, own]) => ({
    method,
    own,
    mean: mean(own.map(({ score }) => score)),
  }));
  const best = means.sort((a, b) => b.mean - a.mean).slice(0, MOST);
  const methods = best.map(({ method }) => method).sort();
  const environments = outcomes.map(({ comparison }) => comparison.environment);
  const who =
    best.length < byMethod.size
      ? `The best ${MOST} of ${counted(byMethod.size, "method")}`
      : "Best first";
  const limited = outcomes.some((outcome) => outcome.limited);
  const by = `by mean score${limited ? ", limits aside" : ""}`;
  const partial =
    outcomes.length < total ? " The table is large, so only the chosen environments are here." : "";
  return {
    rows: best.flatMap(({ method, own }, order) =>
      own.map((entry) => ({ method, order, ...entry })),
    ),
    shape: [environments, methods.length, ifAnyLong(methods)],
    fit: (spec, { width }) => fit(spec, width, methods, environments),
    note: best.length ? `${who}, ${by}.${partial}` : "No method has a score.",
  };
}

const everyEnvironment = (store: Store) =>
  comparisonsOf(store).flatMap((id) => store.comparisons.value.get(id) ?? []);

export const environments: View = (store, scope) => {
  const plan = () => {
    const ids = comparisonsOf(store);
    // Those on screen come first, so that each has the shape that the leaderboard gives it.
    const present = [...new Set([...store.shown.value, ...everyEnvironment(store)])];
    const outcomes = present.map((comparison) => new Outcome(comparison, store.rules.value));
    return {
      cost: 300 * sum(present.map(({ size }) => size)),
      work: () => environmentsChart(outcomes, ids.length),
    };
  };
  return chartTab(store, scope, {
    template: "environments",
    label: "Scores across environments",
    plan,
    covers: () => covering(store, everyEnvironment(store)),
  });
};
