/** The method-by-dataset heat map, as `charts/_across.py`. A click on a cell opens its dataset. */
import { type Across, across } from "../analysis/across";
import type { Work } from "../analysis/sampling";
import { counted, percent, thousands } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { deferred } from "../store/deferred";
import { showBenchmark } from "../store/places";
import type { Size, View } from "../ui/scope";
import type { Catalog } from "../wire/types";
import { type Chart, chartTab } from "./chart";

const MOST = 40;
const PARTIAL =
  "The table is too large for the page to hold at once. Call charts.across_datasets(model.scores) instead.";

function cellsOf({ benchmarks }: Catalog, own: Across, order: number, tasks: boolean): object[] {
  const absent = own.coverage < 1 ? ` · in ${percent(own.coverage)}` : "";
  const missing = own.failures ? ` · ${thousands(own.failures)} failed` : absent;
  const summary = `${own.score.toFixed(2)} · rank ${own.rank.toFixed(1)} · ${counted(own.wins, "win")}${missing}`;
  const columns = new Set(own.entries.map(({ outcome }) => outcome.comparison.benchmark));
  return [...columns].map((column) => {
    const here = own.entries.filter(({ outcome }) => outcome.comparison.benchmark === column);
    const dataset = benchmarks.dataset[column] + (tasks ? ` / ${benchmarks.task[column]}` : "");
    const score = sum(here.map((entry) => entry.score)) / here.length;
    return {
      method: own.method,
      order,
      summary,
      dataset,
      column,
      score,
      won: here.some(({ won }) => won),
    };
  });
}

function* chartOf(catalog: Catalog, outcomes: Outcome[]): Work<Chart> {
  if (!catalog.whole) return { note: PARTIAL };
  const all = yield* across(outcomes);
  const tasks = new Set(catalog.benchmarks.task).size > 1;
  const best = all.slice(0, MOST);
  const who =
    best.length < all.length ? `The best ${MOST} of ${counted(all.length, "method")}. ` : "";
  const fitted = ({ width, height }: Size) => ({
    width: Math.min(width - 4, 60 * catalog.benchmarks.task.length + 340),
    height: Math.min(Math.max(height - 170, 18 * best.length), 34 * best.length),
    autosize: { type: "fit-x", contains: "padding" },
  });
  return {
    rows: best.flatMap((own, order) => cellsOf(catalog, own, order, tasks)),
    fitted,
    note: best.length
      ? `${who}Mean score and rank allow for missing datasets; a failure scores 0. Click a cell to open it.`
      : "No method has a score.",
  };
}

export const datasets: View = (store, scope) => {
  const chart = deferred(() => {
    const catalog = store.catalog.value;
    const outcomes = [...store.comparisons.value.values()].map(
      (own) => new Outcome(own, store.rules.value),
    );
    return { cost: 1000 * sum(catalog.comparisons.size), work: () => chartOf(catalog, outcomes) };
  });
  return chartTab(store, scope, {
    template: "across",
    label: "Scores across datasets",
    chart: () => chart.value,
    adjust: ({ layer }, { width }) => {
      const crowded = (width - 270) / store.catalog.value.benchmarks.task.length < 11;
      if (crowded) {
        layer[0].mark.strokeWidth = 0;
        Object.assign(layer[1].mark, { size: 5, color: "black", strokeWidth: 0 });
      }
      for (const { encoding } of layer) {
        for (const { axis } of [encoding.x, encoding.y].filter(Boolean))
          axis.labelLimit = Math.min(width / 5, 130);
        if (crowded && encoding.x)
          encoding.x.axis = { labels: false, ticks: false, title: "Datasets" };
      }
    },
    onClick: ({ column }) => column !== undefined && showBenchmark(store, column),
  });
};
