/** What the chart tabs share: a figure that fills the tab's width, under a line that explains it. */

import { deferred, type Plan } from "../store/deferred";
import type { Store } from "../store/store";
import { type Child, h, scroller, setText } from "../ui/dom";
import { Figure, type Rows, type Spec, specOf } from "../ui/figure";
import { roomIn, widthOf } from "../ui/names";
import type { Scope, Size } from "../ui/scope";

export interface Chart {
  note: string;
  rows?: Rows;
  /** All that `fit` goes by, but for the room. The spec is compiled again when it changes. */
  shape?: unknown;
  /** Adapts the template to a room of this size. */
  fit?: (spec: Spec, room: Size) => void;
}

const LEAST_ROOM = 12;
export const WORKING = "Working it out…";

interface Options {
  template: string;
  label: string;
  /** While it is worked out, the last chart stays, faded. */
  plan: () => Plan<Chart> | null;
  /** The dataset, environments and rules that it is about. */
  covers: () => string;
  control?: Child;
  onClick?: (datum: Spec) => void;
}

/** Names up to this long are never cut, so other such names need no new spec. */
export const ifAnyLong = (names: string[]) =>
  names.some((name) => widthOf(name) > LEAST_ROOM) && names;

/** How many characters a label may have in a share of the width, and in so many pixels at most. */
export const labelRoom = (width: number, share: number, most: number): number =>
  Math.max(roomIn(Math.min(width * share, most)), LEAST_ROOM);

export function chartTab(store: Store, scope: Scope, options: Options): HTMLElement {
  const figure = new Figure(scope, store.templates, options.label);
  figure.onClick = options.onClick;
  const note = h("span", {}, WORKING);
  const room = scroller(options.label, figure.element);
  room.classList.add("strep-chart-room");
  const size = scope.sizeOf(room);
  const planned = deferred(options.plan);
  scope.watch(() => {
    const chart = planned.value;
    figure.element.classList.toggle("strep-stale", !chart);
    if (!chart || !size.value.width) return;
    setText(note, chart.note);
    figure.element.hidden = !chart.rows?.length;
    if (!chart.rows?.length) return;
    const spec = () => {
      const made = specOf(store.templates, options.template);
      chart.fit?.(made, size.value);
      return made;
    };
    figure.draw({ shape: [size.value, chart.shape], spec, data: { rows: chart.rows } });
  });
  return framed(scope, options.covers, note, options.control, room);
}

/** A tab: what it covers, a note and a control, above its room. */
export function framed(
  scope: Scope,
  covers: () => string,
  note: Child,
  control: Child,
  room: Child,
) {
  const line = h(
    "p",
    { class: "strep-note" },
    scope.h("b", { class: "strep-covers" }, covers),
    note,
  );
  return h(
    "div",
    { class: "strep-tab" },
    h("div", { class: "strep-controls" }, line, control),
    room,
  );
}
