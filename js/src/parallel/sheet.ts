/** The sheet between the lines and the axes: it draws single lines in bold, and takes the pointer. */
import type { ReadonlySignal } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { evaluationAt } from "../leaderboard/order";
import { describe } from "../scatter/describe";
import { style } from "../style";
import { adds, svg } from "../ui/dom";
import { redrawn } from "../ui/morph";
import type { Scope } from "../ui/scope";
import { pointerIn, type Tooltip } from "../ui/tooltip";
import type { Plot } from "./plot";
import type { Frame } from "./rulers";

const REACH = 8;
const BOLD_SELECTION = 2;

/** Of the lines in colour, the nearest to a place; the better one where two are as near. */
function nearest(plot: Plot, frame: Frame, x: number, y: number): Evaluation | null {
  const along = (x - frame.x(0)) / frame.step;
  const [from, to] = [0, 1].map((next) => plot.rulers.value[Math.floor(along) + next]?.at);
  if (!from || !to) return null;
  const [at, lit, share] = [frame.at(y), plot.lit.value, along % 1];
  let [found, least] = [-1, frame.at(0) - frame.at(REACH)];
  for (const entry of plot.order.value) {
    const distance = Math.abs(from[entry] + (to[entry] - from[entry]) * share - at);
    if (distance < least && lit[entry]) [found, least] = [entry, distance];
  }
  return found < 0 ? null : evaluationAt(plot.store.shown.value, found);
}

export function sheet(
  plot: Plot,
  scope: Scope,
  frame: ReadonlySignal<Frame>,
  tooltip: Tooltip,
): SVGElement {
  const { store, rulers } = plot;

  function bold(evaluation: Evaluation, kind: string, stroke = "var(--strep-accent)"): SVGElement {
    const entry = plot.entryOf(evaluation);
    const points = rulers.value.map(({ at }, i) => [frame.value.x(i), frame.value.y(at[entry])]);
    const line = (attributes: object) =>
      svg("polyline", { points: points.join(" "), ...attributes });
    return svg("g", { "data-line": kind }, line({ class: "strep-halo" }), line({ stroke }));
  }

  function point(event: MouseEvent): Evaluation | null {
    const spot = pointerIn(element, event);
    const found = event.type === "pointerleave" ? null : nearest(plot, frame.value, spot.x, spot.y);
    const shown = [...rulers.value, plot.colouring.value].map((own) => own?.quantity);
    store.point(found);
    if (found) tooltip.show(describe(store, found, shown), spot);
    else tooltip.hide();
    return found;
  }

  // A plain click would throw away a brushed selection, so there it only explains the line.
  function onclick(event: MouseEvent): void {
    const found = point(event);
    if (found && (adds(event) || !plot.brushes.value.size)) store.pick(found, adds(event));
  }

  const marked = redrawn(scope, svg("g"), () => {
    const selected = store.selected.value.length > BOLD_SELECTION ? [] : store.selected.value;
    const lines = plot.marks.value.map((mark) =>
      bold(mark, mark.shape, mark.shape === "highlight" ? style.highlight : "var(--strep-ink)"),
    );
    return [...lines, ...selected.map((own) => bold(own, "selected"))];
  });
  const hovered = redrawn(scope, svg("g"), () => [
    store.hovered.value && bold(store.hovered.value, "hovered"),
  ]);
  const pointer = { onpointermove: point, onpointerleave: point, onclick };
  const element = svg(
    "svg",
    { class: "strep-bold-lines", "aria-hidden": true, ...pointer },
    marked,
    hovered,
  );
  scope.onClose(() => store.point(null));
  return element;
}
