/** Which properties go together. A click on a cell sets the scatter's axes. */
import { signal } from "@preact/signals-core";
import { pearson } from "../analysis/correlation";
import type { Work } from "../analysis/sampling";
import { covering } from "../answer/places";
import { byGroup, type Column, type Comparison, columnOf, columnsIn } from "../core/comparison";
import type { Store } from "../store/store";
import { relabelled, type Spec } from "../ui/figure";
import { distinct, shortNames, widthOf } from "../ui/names";
import { picker } from "../ui/picker";
import type { Scope, Size } from "../ui/scope";
import { type Chart, chartTab, labelRoom } from "./chart";

const [MOST, LONGEST_SLANTED] = [40, 16];

function fit(spec: Spec, room: Size, labels: string[]): void {
  const count = labels.length;
  spec.width = Math.min(room.width - 4, 90 * count + 6 * Math.max(...labels.map(widthOf)) + 140);
  spec.height = Math.max(Math.min(room.height - 4, 50 * count + 110), 11 * count + 110);
  spec.autosize = { type: "fit", contains: "padding" };
  const rows = shortNames(labels, labelRoom(room.width - 14 * count, 0.7, 420));
  const axis = (texts: string[]) => ({ labelLimit: 0, labelExpr: relabelled(labels, texts) });
  // Long titles are given whole beside the rows, and the columns go by the rows' numbers.
  const numbered = labels.some((text) => widthOf(text) > LONGEST_SLANTED);
  const numbers = {
    ...axis(labels.map((_, i) => `${i + 1}`)),
    labelAngle: 0,
    labelBaseline: "top",
  };
  const upright = room.width < 18 * count + 200 && { labelAngle: -90, labelFontSize: 10 };
  for (const { encoding } of spec.layer) {
    Object.assign(encoding.x.axis, numbered ? numbers : axis(labels), upright);
    Object.assign(
      encoding.y.axis,
      axis(numbered ? rows.map((text, i) => `${text} (${i + 1})`) : rows),
    );
  }
  const key = { orient: "top", titleOrient: "left", gradientLength: 90, offset: 6 };
  if (spec.height > room.height || room.width < 440)
    Object.assign(spec.layer[1].encoding.color.legend, key);
}

export function* correlationsChart(shown: Comparison[], indices: boolean): Work<Chart> {
  const all = columnsIn(shown);
  const columns = byGroup(all.slice(0, MOST));
  const labels = distinct(columns.map(({ property }) => property.label));
  const numbers = (column: Column) => (indices ? column.index : column.values);
  const rows = [];
  for (let x = 0; x < columns.length; x++) {
    for (let y = 0; y <= x; y++) {
      const pairs = shown.flatMap((comparison): [Float64Array, Float64Array][] => {
        const [across, up] = [x, y].map((j) => columnOf(comparison, columns[j].id));
        return across && up ? [[numbers(across), numbers(up)]] : [];
      });
      const found = pearson(pairs);
      const cell = (i: number, j: number) => {
        const ids = [columns[i].id, columns[j].id];
        return { ...found, x: labels[i], y: labels[j], x_order: i, y_order: j, ids };
      };
      rows.push(cell(x, y), ...(x === y ? [] : [cell(y, x)]));
      yield;
    }
  }
  const cut = all.length > MOST ? ` The first ${MOST} of ${all.length} properties.` : "";
  const meaning = indices
    ? "Negative values are trade-offs. "
    : "A positive value between a quality and a cost is a trade-off. ";
  const note = `${meaning}Click a cell to plot its pair.${cut}`;
  return { rows, note, shape: labels, fit: (spec, room) => fit(spec, room, labels) };
}

export function correlations(store: Store, scope: Scope, showScatter: () => void): HTMLElement {
  const on = signal("indices");
  const plan = () => {
    const [shown, indices] = [store.shown.value, on.value === "indices"];
    const cost = shown.reduce((cells, { size, columns }) => cells + size * columns.length ** 2, 0);
    return { cost, work: () => correlationsChart(shown, indices) };
  };
  return chartTab(store, scope, {
    template: "correlations",
    label: "Correlations between properties",
    plan,
    covers: () => covering(store),
    control: picker(scope, {
      label: "Correlate",
      options: () => [
        ["indices", "Indices"],
        ["measurements", "Measurements"],
      ],
      value: () => on.value,
      choose: (value) => {
        on.value = value;
      },
    }),
    onClick: ({ ids }) => {
      if (!ids) return;
      store.change({ x: ids[0], y: ids[1] });
      showScatter();
    },
  });
}
