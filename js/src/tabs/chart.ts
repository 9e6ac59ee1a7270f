/** What the chart tabs share: a figure that fills the tab's width, under a line that explains it. */
import type { Store } from "../store/store";
import { type Child, h, scroller, setText } from "../ui/dom";
import { Figure, type Rows, type Spec, specOf } from "../ui/figure";
import type { Scope, Size } from "../ui/scope";

export interface Chart {
  note: string;
  rows?: Rows;
  /** What to lay over the template for a room of this size. */
  fitted?: (room: Size) => Spec;
}

export const WORKING = "Working it out…";

interface Options {
  template: string;
  label: string;
  /** Undefined while it is worked out; the last chart then stays, faded. */
  chart: () => Chart | undefined;
  control?: Child;
  onClick?: (datum: Spec) => void;
  adjust?: (spec: Spec, room: Size) => void;
}

export function chartTab(store: Store, scope: Scope, options: Options): HTMLElement {
  const figure = new Figure(scope, store.templates, options.label);
  figure.onClick = options.onClick;
  const note = h("p", { class: "strep-note" }, WORKING);
  const room = scroller(options.label, figure.element);
  room.classList.add("strep-chart-room");
  const size = scope.sizeOf(room);
  scope.watch(() => {
    const chart = options.chart();
    figure.element.classList.toggle("strep-stale", !chart);
    if (!chart || !size.value.width) return;
    setText(note, chart.note);
    figure.element.hidden = !chart.rows?.length;
    if (!chart.rows?.length) return;
    const fitted = chart.fitted?.(size.value);
    const spec = () => {
      const made = { ...specOf(store.templates, options.template), ...fitted };
      options.adjust?.(made, size.value);
      return made;
    };
    figure.draw({ shape: [fitted, size.value.width], spec, data: { rows: chart.rows } });
  });
  return h(
    "div",
    { class: "strep-tab" },
    h("div", { class: "strep-controls" }, note, options.control),
    room,
  );
}
