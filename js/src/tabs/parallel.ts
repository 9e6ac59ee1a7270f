/** Parallel coordinates of attributes, properties and the score. Brushing an axis selects rows. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { among } from "../leaderboard/order";
import { brush } from "../parallel/brush";
import { axisOptions, toggleAxis } from "../parallel/choice";
import { liveAxes } from "../parallel/drawing";
import { Frame } from "../parallel/frame";
import { type Band, paint } from "../parallel/lines";
import { type Plot, plotOf } from "../parallel/plot";
import { sheet } from "../parallel/sheet";
import { summaryOf } from "../parallel/summary";
import { colourKey, colourPicker, entry, swatch } from "../scatter/colour-key";
import { sameJson, steady } from "../store/deferred";
import { style } from "../style";
import { checklist } from "../ui/checklist";
import { button, fill, h, setText, svg } from "../ui/dom";
import { Figure } from "../ui/figure";
import type { Scope, View } from "../ui/scope";
import { Tooltip } from "../ui/tooltip";
import { covering } from "./covering";

const FAINT = ["#8a929c"];
/** So long after a slider has come to rest, many lines are drawn in full, the best on top. */
const RESTACK_MS = 250;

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

/** Every line in grey, which a brush leaves as it is, under those in colour. */
function canvases(plot: Plot, scope: Scope, frame: ReadonlySignal<Frame>): HTMLElement[] {
  const [faint, full] = ["faint", "full"].map((kind) =>
    h("canvas", { class: `strep-${kind}-lines` }),
  );
  const ratio = scope.pixelRatio();
  const anyFaint = computed(() => plot.lit.value.includes(0));
  scope.watch(() => {
    const rulers = plot.rulers.value;
    const entries = new Uint32Array(anyFaint.value ? rulers[0]?.at.length : 0).map((_, i) => i);
    paint(faint, frame.value, { rulers, entries, palette: FAINT }, ratio.value);
  });
  let drawn: { lit?: Uint8Array; bands: Band[] } = { bands: [] };
  let timer: ReturnType<typeof setTimeout> | undefined;
  scope.watch(() => {
    const [lit, size, scale] = [plot.lit.value, frame.value, ratio.value];
    const entries = among(plot.order.value, lit);
    const lines = { rulers: plot.rulers.value, entries, ...plot.shades.value };
    const draw = (earlier: Band[]) => {
      drawn = { lit, bands: paint(full, size, lines, scale, earlier) };
    };
    const earlier = lit === drawn.lit ? drawn.bands : [];
    draw(earlier);
    clearTimeout(timer);
    if (earlier.length) timer = setTimeout(draw, RESTACK_MS, []);
  });
  scope.onClose(() => clearTimeout(timer));
  return [faint, full];
}

function chart(plot: Plot, scope: Scope): HTMLElement {
  const onkeydown = ({ key }: KeyboardEvent) => key === "Escape" && plot.clear();
  // Or a shift-click would select the notebook's cells.
  const onmousedown = (event: MouseEvent) => event.stopPropagation();
  const attributes = {
    role: "group",
    "aria-label": "Parallel coordinates",
    onkeydown,
    onmousedown,
  };
  const room = h("div", { class: "strep-plot strep-parallel-room", ...attributes });
  const size = scope.sizeOf(room);
  const count = computed(() => (size.value.width ? plot.ids.value.length : 0));
  const frame = computed(() => new Frame(size.value, count.value));
  scope.rebuild(count, (axes, inner) => {
    if (axes < 2) return fill(room);
    const figures = ["The axes", "The scores' ticks"].map((label, ofScores) => {
      const figure = new Figure(inner, plot.store.templates, label);
      const drawing = steady(() => liveAxes(plot, frame.value, ofScores > 0), sameJson);
      inner.watch(() => figure.draw(drawing.value));
      return figure.element;
    });
    const tooltip = new Tooltip();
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
  const [marks, notes] = [h("span", { class: "strep-entries" }), h("span")];
  const line = (stroke: string, text: string) =>
    entry(swatch(svg("path", { d: "M-7 0H7", stroke, "stroke-width": 2.2 })), text);
  scope.watch(() => {
    const has = (shape: string) => plot.marks.value.some((mark) => mark.shape === shape);
    const best = has("best_value") && line("var(--strep-ink)", "Best value");
    fill(marks, best, has("highlight") && line(style.highlight, "Highlighted"));
  });
  scope.watch(() => {
    const { store, rulers } = plot;
    const texts = [covering(store, store.shown.value), ...rulers.value.map((r) => r.quantity.note)];
    setText(notes, [...new Set(texts)].filter(Boolean).join(" · "));
  });
  return h("div", { class: "strep-legend" }, colourKey(scope, plot.colouring), marks, notes);
}

export const parallel: View = (store, scope) => {
  const plot = plotOf(store);
  const summary = h("p", { class: "strep-note strep-summary", role: "status" });
  const clear = button("Clear the ranges", () => plot.clear());
  scope.watch(() => {
    summary.title = summaryOf(plot);
    setText(summary, summary.title);
    clear.hidden = !plot.brushes.value.size;
  });
  const controls = [axisMenu(plot, scope), colourPicker(store, scope), clear];
  const above = h("div", { class: "strep-controls" }, ...controls);
  const parts = [above, chart(plot, scope), summary, legend(plot, scope)];
  return h("div", { class: "strep-tab strep-parallel" }, ...parts);
};
