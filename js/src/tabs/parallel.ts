/** Parallel coordinates of attributes, properties and the score. Brushing an axis selects rows. */
import { computed } from "@preact/signals-core";
import { covering } from "../answer/places";
import { rowsWhere, taken } from "../core/comparison";
import { percentInText, thousands } from "../core/format";
import { extent } from "../core/indices";
import { joined } from "../leaderboard/order";
import { brush } from "../parallel/brush";
import { axisOptions, LOGGED, toggleAxis } from "../parallel/choice";
import { liveAxes } from "../parallel/drawing";
import { canvases } from "../parallel/lines";
import { type Plot, plotOf } from "../parallel/plot";
import { Frame } from "../parallel/rulers";
import { sheet } from "../parallel/sheet";
import { colourKey, colourPicker, swatch } from "../scatter/colour-key";
import { plain, type Quantity } from "../scatter/quantity";
import { steady } from "../store/deferred";
import { style } from "../style";
import { checklist } from "../ui/checklist";
import { button, entry, fill, h, setText, svg } from "../ui/dom";
import { Figure } from "../ui/figure";
import type { Scope, View } from "../ui/scope";
import { Tooltip } from "../ui/tooltip";

function axisMenu({ store, ids }: Plot, scope: Scope): HTMLElement {
  const { parallel } = store.settings;
  const keep = button("", () => store.change({ parallel: parallel.value ? null : ids.value }));
  scope.watch(() => setText(keep, parallel.value ? "Back to the default" : "Keep these axes"));
  const note =
    "Once you change or keep the axes, their columns go into saved notebooks and reports.";
  return checklist(scope, {
    label: "Axes",
    options: () => axisOptions(store),
    ticked: () => ids.value,
    toggle: (id, shown) => toggleAxis(store, id, shown),
    foot: [h("p", {}, note), keep],
  });
}

function chart(plot: Plot, scope: Scope): HTMLElement {
  const onkeydown = ({ key }: KeyboardEvent) => key === "Escape" && plot.clear();
  // Or a shift-click would select the notebook's cells.
  const onmousedown = (event: MouseEvent) => event.stopPropagation();
  const role = { role: "group", "aria-label": "Parallel coordinates", onkeydown, onmousedown };
  const room = h("div", { class: "strep-plot strep-parallel-room", ...role });
  const size = scope.sizeOf(room);
  const count = computed(() => (size.value.width ? plot.ids.value.length : 0));
  const frame = computed(() => new Frame(size.value, count.value));
  scope.rebuild(count, (axes, inner) => {
    if (axes < 2) return fill(room);
    const figures = ["The axes", "The scores' ticks"].map((label, ofScores) => {
      const figure = new Figure(inner, plot.store.templates, label);
      const drawing = steady(() => liveAxes(plot, frame.value, ofScores > 0));
      inner.watch(() => figure.draw(drawing.value));
      return figure.element;
    });
    const tooltip = new Tooltip();
    inner.rebuild(plot.store.outcomes, tooltip.hide);
    const brushes = Array.from({ length: axes }, (_, axis) => brush(plot, inner, frame, axis));
    const lines = [...canvases(plot, inner, frame), sheet(plot, inner, frame, tooltip)];
    const stage = h("div", {}, ...lines, ...figures, ...brushes, tooltip.element);
    inner.watch(() => {
      const { width, height } = frame.value.outer;
      Object.assign(stage.style, { width: `${width}px`, height: `${height}px` });
    });
    fill(room, stage);
  });
  return room;
}

function legend(plot: Plot, scope: Scope): HTMLElement {
  const line = (stroke: string, text: string) =>
    entry(swatch(svg("path", { d: "M-7 0H7", stroke, "stroke-width": 2.2 })), text);
  const has = (shape: string) => plot.marks.value.some((mark) => mark.shape === shape);
  const marks = scope.h("span", { class: "strep-entries" }, () => [
    has("best_value") && line("var(--strep-ink)", "Best value"),
    has("highlight") && line(style.highlight, "Highlighted"),
  ]);
  const notes = scope.h("span", {}, () => {
    const { store, rulers } = plot;
    const texts = [covering(store), ...rulers.value.map((r) => r.quantity.note)];
    return [...new Set(texts)].filter(Boolean).join(" · ");
  });
  return h("div", { class: "strep-legend" }, colourKey(scope, plot.colouring), marks, notes);
}

export const parallel: View = (store, scope) => {
  const plot = plotOf(store);
  const said = computed(() => summaryOf(plot));
  const status = { class: "strep-note strep-summary", role: "status", title: () => said.value };
  const summary = scope.h("p", status, () => said.value);
  const hidden = () => !plot.brushes.value.size;
  const clear = scope.button("Clear the ranges", () => plot.clear(), { hidden });
  const controls = [axisMenu(plot, scope), colourPicker(store, scope), clear];
  const above = h("div", { class: "strep-controls" }, ...controls);
  const parts = [above, chart(plot, scope), summary, legend(plot, scope)];
  return h("div", { class: "strep-tab strep-parallel" }, ...parts);
};

const HOW = "Drag along an axis to select the rows that pass there. Several ranges narrow it.";

function commonest(categories: string[], values: Float64Array): string {
  const uses = new Uint32Array(categories.length);
  for (const code of values) if (!Number.isNaN(code)) uses[code]++;
  const most = uses.reduce((a, b) => Math.max(a, b));
  const share = most < values.length ? ` (${percentInText(most / values.length)})` : "";
  return categories[uses.indexOf(most)] + share;
}

function phrase({ label: whole, categories }: Quantity, values: Float64Array): string {
  const label = whole.replace(LOGGED, "");
  const [low, high] = extent(values);
  if (low > high) return `no ${label}`;
  if (categories.length) return `${label} ${commonest(categories, values)}`;
  return `${label} ${[...new Set([plain(low, 3), plain(high, 3)])].join(" to ")}`;
}

function summaryOf({ store, rulers, brushes }: Plot): string {
  const count = store.selected.value.length;
  const quantities = rulers.value.map(({ quantity }) => quantity);
  if (quantities.some(({ waiting }) => waiting))
    return "Waiting for the kernel to send attributes…";
  if (quantities.length < 2) return "Choose two axes or more.";
  if (!count) return brushes.value.size ? "No row passes through all the ranges." : HOW;
  const marks = joined([...store.marks.value.values()], Uint8Array);
  const entries = rowsWhere(marks);
  const phrases = quantities
    .filter(({ higher }) => higher === null)
    .map((own) => phrase(own, taken(joined(own.values, Float64Array), entries)));
  const selected = `${thousands(count)} of ${thousands(marks.length)} selected`;
  return phrases.length ? `${selected}: ${phrases.join("; ")}.` : `${selected}.`;
}
