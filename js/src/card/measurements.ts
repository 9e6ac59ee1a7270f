/** One method's table of measurement, index, rating and weight. */
import { computed } from "@preact/signals-core";
import { type Column, rowNamed } from "../core/comparison";
import { decimals, measurement, percent, significant } from "../core/format";
import { groupColour } from "../style";
import { chip, directed, dot, fill, h, setChip, setText } from "../ui/dom";
import type { View } from "../ui/scope";

export const propertyCell = ({ property }: Column): HTMLElement =>
  h("th", { scope: "row" }, directed(property, dot(groupColour(property.group))));

export const number = (text = ""): HTMLElement => h("td", { class: "strep-number" }, text);

/** Beside the property's label, so without a unit that is that label. */
export function measured(column: Column, value: number): string {
  const { property, display } = column;
  const repeated = [display.unit, `${display.unit}s`].includes(property.label.replace(/.* /, ""));
  if (Number.isNaN(value)) return "not reported";
  return measurement(value, repeated ? { ...display, unit: "" } : display);
}

export const measurements: View = (store, scope) => {
  const table = h("table", {
    class: "strep-table strep-measurements",
    "aria-label": "Measurements",
  });
  const subject = computed(() => store.focus.value?.comparison);
  scope.rebuild(
    computed(() => [subject.value, store.settings.baseline.value] as const),
    ([comparison, baseline], inner) => {
      if (!comparison) return fill(table);
      const base = rowNamed(comparison, baseline);
      const titles = ["Measured", ...(base < 0 ? [] : ["× baseline"]), "Index", "Rating", "Weight"];
      const lines = comparison.columns
        .map((column, j) => ({
          column,
          j,
          value: number(),
          ratio: number(),
          index: number(),
          rating: chip(-1),
          weight: number(),
        }))
        .sort((a, b) => a.column.property.group - b.column.property.group);
      const head = titles.map((title) => h("th", { scope: "col", class: "strep-number" }, title));
      const rows = lines.map(({ column, value, ratio, index, rating, weight }) =>
        h(
          "tr",
          {},
          propertyCell(column),
          value,
          base >= 0 && ratio,
          index,
          h("td", { class: "strep-number" }, rating),
          weight,
        ),
      );
      fill(
        table,
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Property"), ...head)),
        h("tbody", {}, ...rows),
      );
      inner.watch(() => {
        const focus = store.focus.value;
        if (focus?.comparison !== comparison) return;
        const [outcome, { row }] = [store.outcomeOf(comparison), focus];
        for (const { column, j, value, ratio, index, rating, weight } of lines) {
          const error = column.errors?.[row] ?? NaN;
          setText(value, measured(column, column.values[row]));
          value.title = error > 0 ? `± ${measurement(error, column.display)}` : "";
          setText(ratio, significant(column.values[row] / (column.values[base] || NaN)));
          setText(index, decimals(column.index[row], 2));
          setChip(rating, outcome.index(column).grade(row));
          setText(weight, percent(outcome.shares[j]));
        }
      });
    },
  );
  return table;
};
