/** The sheet over the plot: it takes the pointer and the keys, and shows hover and selection. */
import { type Signal, signal } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { decimals, thousands } from "../core/format";
import { letterOf } from "../style";
import { fill, h, svg } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { Tooltip } from "../ui/tooltip";
import { textOn } from "./axes";
import type { Box, Scene, Zoom } from "./scene";
import { magnify, pan, zoomByKey } from "./zooming";

const RINGED = 40;
const DRAG_PIXELS = 4;
export const HELP =
  "Click a point to select it, shift-click to add, drag to select several. " +
  "Zoom with Ctrl and the wheel, or + and −; pan with Alt and a drag, or the arrow keys.";

function describe({ store, x, y }: Scene, { comparison, row }: Evaluation): [string, string][] {
  const [outcome, c] = [store.outcomeOf(comparison), store.shown.value.indexOf(comparison)];
  const [score, rank] = [outcome.score(), outcome.standing.rank[row]];
  const lines: [string, string][] = [["Method", comparison.method(row)]];
  if (store.shown.value.length > 1) lines.push(["Environment", comparison.environment]);
  for (const { value: axis } of [y, x]) {
    if (axis.label !== "Score") lines.push([axis.label, textOn(axis, axis.values[c][row])]);
  }
  lines.push(["Score", `${decimals(score.values[row])} (${letterOf(score.grade(row))})`]);
  return [...lines, ["Rank", rank ? thousands(rank) : "none"]];
}

function marks(scene: Scene, scope: Scope, brush: Signal<Box | null>): SVGElement {
  const ring = (evaluation: Evaluation | null, kind: string) => {
    const at = evaluation && scene.at(evaluation);
    return at && svg("circle", { cx: at[0], cy: at[1], r: 9, class: `strep-ring-${kind}` });
  };
  const [selected, hovered, box] = [svg("g"), svg("g"), svg("g")];
  scope.watch(() => {
    const chosen = scene.store.selected.value;
    fill(selected, ...(chosen.length > RINGED ? [] : chosen.map((own) => ring(own, "selected"))));
  });
  scope.watch(() => fill(hovered, ring(scene.store.hovered.value, "hovered")));
  scope.watch(() => {
    const b = brush.value;
    const size = b && { x: b.left, y: b.top, width: b.right - b.left, height: b.bottom - b.top };
    fill(box, size && svg("rect", { ...size, class: "strep-brush" }));
  });
  return svg("svg", { class: "strep-marks", "aria-hidden": "true" }, selected, hovered, box);
}

export function surface(scene: Scene, zoom: Signal<Zoom>, scope: Scope): HTMLElement {
  const { store } = scene;
  const brush = signal<Box | null>(null);
  const tooltip = new Tooltip();
  let press: { x: number; y: number; pans: boolean } | null = null;

  function place({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function hover(found: Evaluation | null): void {
    store.point(found);
    const [at, { width, height }] = [found && scene.at(found), scene.size.value];
    if (found && at) tooltip.show(describe(scene, found), ...at, width, height);
    else tooltip.hide();
  }

  function move(event: PointerEvent): void {
    const [x, y] = place(event);
    const { width, height } = scene.size.value;
    if (press?.pans) {
      pan(zoom, (press.x - x) / width, (y - press.y) / height);
      press = { x, y, pans: true };
    } else if (press && (brush.value || Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS)) {
      const [left, right] = [Math.min(x, press.x), Math.max(x, press.x)];
      brush.value = { left, right, top: Math.min(y, press.y), bottom: Math.max(y, press.y) };
    }
    hover(press?.pans || brush.value ? null : scene.nearest(x, y));
  }

  function release(event: PointerEvent): void {
    const add = event.shiftKey || event.ctrlKey || event.metaKey;
    const found = !brush.value && scene.nearest(...place(event));
    if (press && !press.pans) {
      const [kept, inside] = [
        add ? store.selection.value : [],
        brush.value && scene.within(brush.value),
      ];
      if (found) store.pick(found, add);
      else store.change({ selection: Int32Array.from(new Set([...kept, ...(inside ?? [])])) });
    }
    cancel();
  }

  function cancel(): void {
    [press, brush.value] = [null, null];
  }

  const element = h(
    "div",
    {
      class: "strep-surface",
      tabindex: 0,
      role: "application",
      "aria-label": "Scatter plot",
      "aria-description": HELP,
      onpointerdown: (event: PointerEvent) => {
        if (event.button > 1) return;
        const [x, y] = place(event);
        press = { x, y, pans: event.altKey || event.button === 1 };
        element.setPointerCapture(event.pointerId);
      },
      // Or a shift-click would select the notebook's cells, and a middle click scroll the page.
      onmousedown: (event: MouseEvent) => {
        event.stopPropagation();
        if (event.shiftKey || event.button === 1) event.preventDefault();
      },
      onpointermove: move,
      onpointerup: release,
      onpointercancel: cancel,
      onpointerleave: () => hover(null),
      ondblclick: () => magnify(zoom, 0),
      onwheel: (event: WheelEvent) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const [[x, y], { width, height }] = [place(event), scene.size.value];
        hover(null);
        magnify(
          zoom,
          1.01 ** Math.min(Math.max(-event.deltaY, -40), 40),
          x / width,
          1 - y / height,
        );
      },
      onkeydown: (event: KeyboardEvent) => {
        if (event.key === "Escape") store.change({ selection: new Int32Array() });
        if (!event.ctrlKey && !event.metaKey && zoomByKey(zoom, event.key)) event.preventDefault();
      },
    },
    marks(scene, scope, brush),
    tooltip.element,
  );
  return element;
}
