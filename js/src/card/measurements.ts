/** One method's table of measurement, index, rating and weight. */
import { byGroup, type Column, type Evaluation, rowNamed } from "../core/comparison";
import { nameAndUnit } from "../core/figure-names";
import { decimals, measurement, percent, significant } from "../core/format";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { type Child, chip, directed, dot, h, update } from "../ui/dom";
import { redrawn } from "../ui/morph";
import type { View } from "../ui/scope";

export function propertyCell({ property, display }: Column): HTMLElement {
  const [label] = nameAndUnit(property.label, display.unit);
  return h(
    "th",
    { scope: "row" },
    directed({ ...property, label }, dot(groupColour(property.group))),
  );
}

export const number = (...content: Child[]) => h("td", { class: "strep-number" }, ...content);

/** A table with a row for each property. */
export function table(label: string, titles: (string | false)[], rows: Child[][]): HTMLElement {
  const head = titles.map(
    (title) => title && h("th", { scope: "col", class: "strep-number" }, title),
  );
  return h(
    "table",
    { class: "strep-table", "aria-label": label },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Property"), ...head)),
    h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells))),
  );
}

/** To stand beside `propertyCell`, so without a unit that the name already says. */
export function measured({ property, display }: Column, value: number): string {
  const [, unit] = nameAndUnit(property.label, display.unit);
  return Number.isNaN(value) ? "not reported" : measurement(value, { ...display, unit });
}

function tableOf(store: Store, { comparison, row }: Evaluation): HTMLElement {
  const outcome = store.outcomeOf(comparison);
  const base = rowNamed(comparison, store.settings.baseline.value);
  const rows = byGroup(comparison.columns).map((column) => {
    const { values, errors, display, index } = column;
    const title = errors && errors[row] > 0 && `± ${measurement(errors[row], display)}`;
    return [
      propertyCell(column),
      update(number(measured(column, values[row])), { title }),
      base >= 0 && number(significant(values[row] / (values[base] || NaN))),
      number(decimals(index[row], 2)),
      number(chip(outcome.index(column).grade(row))),
      number(percent(outcome.shareOf(column.id))),
    ];
  });
  const titles = ["Measured", base >= 0 && "× baseline", "Index", "Rating", "Weight"];
  return table("Measurements", titles, rows);
}

export const measurements: View = (store, scope) =>
  redrawn(scope, h("div", { class: "strep-measurements" }), () => [
    store.focus.value && tableOf(store, store.focus.value),
  ]);
