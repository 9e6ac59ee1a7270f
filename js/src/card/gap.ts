/** Why one of two selected methods beats the other, as `analysis/_gap.py`. */
import { columnOf, columnsIn, type Evaluation } from "../core/comparison";
import { decimals } from "../core/format";
import { sum } from "../core/weighing";
import type { Store } from "../store/store";
import { type Child, fill, h } from "../ui/dom";
import type { View } from "../ui/scope";
import { measured, number, propertyCell } from "./measurements";

const signed = (value: number) =>
  `${value >= 0.0005 ? "+" : ""}${decimals(Math.abs(value) < 0.0005 ? 0 : value)}`;

function explained(store: Store, pair: Evaluation[]): Child[] {
  const sides = pair
    .map(({ comparison, row }) => {
      const outcome = store.outcomeOf(comparison);
      const parts = new Map(
        outcome.contributions(row).map((part, j) => [comparison.columns[j].id, part]),
      );
      const apart = pair[0].comparison !== pair[1].comparison;
      const method = comparison.method(row) + (apart ? ` (${comparison.environment})` : "");
      return { comparison, row, method, parts, score: outcome.score().values[row] };
    })
    .sort((a, b) => b.score - a.score);
  const [ahead, behind] = sides;
  if (Number.isNaN(ahead.score + behind.score)) return [];
  const gaps = columnsIn(sides.map(({ comparison }) => comparison))
    .map((column) => ({
      column,
      gap: (ahead.parts.get(column.id) ?? 0) - (behind.parts.get(column.id) ?? 0),
    }))
    .sort((a, b) => b.gap - a.gap);
  const widest = Math.max(...gaps.map(({ gap }) => Math.abs(gap))) || 1;
  const rows = gaps.map(({ column, gap }) => {
    const [first, second] = sides.map(({ comparison, row }) => {
      const own = columnOf(comparison, column.id);
      return own ? measured(own, row) : "not reported";
    });
    const values = number(first);
    values.append(h("span", { class: "strep-note" }, `against ${second}`));
    const cell = number(signed(gap));
    cell.className += gap < 0 ? " strep-loss" : " strep-gain";
    cell.style.backgroundSize = `${(100 * Math.abs(gap)) / widest}% 3px`;
    return h("tr", {}, propertyCell(column), values, cell);
  });
  const titles = ["Property", "Measured", "Gap"].map((title, i) =>
    h("th", { scope: "col", class: i > 0 && "strep-number" }, title),
  );
  const lead = ahead.score - behind.score;
  const { aggregate } = store.rules.value;
  const ofMean = `The parts are those of the weighted mean, whose gap is ${signed(sum(gaps.map(({ gap }) => gap)))}.`;
  return [
    h(
      "p",
      {},
      h("b", {}, ahead.method),
      lead ? " beats " : " ties with ",
      h("b", {}, behind.method),
      lead ? ` by ${decimals(lead)}.` : ".",
    ),
    h(
      "table",
      { class: "strep-table", "aria-label": "Score gap" },
      h("thead", {}, h("tr", {}, ...titles)),
      h("tbody", {}, ...rows),
    ),
    aggregate !== "mean" && h("p", { class: "strep-note" }, ofMean),
  ];
}

export const gap: View = (store, scope) => {
  const element = h("div", { class: "strep-gap" });
  scope.watch(() => {
    const pair = store.selected.value;
    fill(element, ...(pair.length === 2 ? explained(store, pair) : []));
  });
  return element;
};
