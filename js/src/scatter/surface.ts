/**
 * The sheet over the plot, which takes the pointer and the keys. It also draws names, outlines and
 * rings, since they change with every step of a slider, and Vega would redraw too much.
 */
import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { style } from "../style";
import { adds, type Child, h, svg } from "../ui/dom";
import { redrawn } from "../ui/morph";
import type { Scope } from "../ui/scope";
import { pointerIn, Tooltip } from "../ui/tooltip";
import { describe } from "./describe";
import type { Mark } from "./marks";
import { namesOf } from "./names";
import type { Box, Scene } from "./scene";

export const ANCHORS: Record<string, string> = { left: "start", center: "middle", right: "end" };
const DRAG_PIXELS = 4;
export const HELP =
  "Click a point to select it, shift-click to add, drag to select several. " +
  "Zoom with Ctrl and the wheel, or + and −; pan with Alt and a drag, or the arrow keys.";

export const outline = (shape: Mark["shape"], size: number, x = 0, y = 0): SVGElement =>
  svg("path", {
    d: style.marks[shape],
    transform: `translate(${x} ${y}) scale(${size})`,
    class: "strep-outline",
    "data-mark": shape,
    stroke: shape === "highlight" ? style.highlight : "var(--strep-ink)",
  });

function overlay(scene: Scene, scope: Scope, brush: ReadonlySignal<Box | null>): SVGElement {
  const names = () =>
    namesOf(scene).map(({ evaluation, text, align, dx, dy, weight }) => {
      const [across, down] = scene.at(evaluation) ?? [0, 0];
      const [x, y] = [Math.round(across + dx), Math.round(down + dy) + 4];
      return svg("text", { x, y, "text-anchor": ANCHORS[align], "font-weight": weight }, text);
    });
  const outlines = () =>
    scene.marks.value.map((mark) => {
      const at = scene.at(mark);
      return at && outline(mark.shape, 10, ...at);
    });
  const ring = (evaluation: Evaluation | null, kind: string) => {
    const at = evaluation && scene.at(evaluation);
    return at && svg("circle", { cx: at[0], cy: at[1], r: 9, class: `strep-ring-${kind}` });
  };
  const box = ({ left: x, top: y, right, bottom }: Box) =>
    svg("rect", { x, y, width: right - x, height: bottom - y, class: "strep-brush" });
  const layer = (draw: () => Child[], attributes = {}) =>
    redrawn(scope, svg("g", attributes), draw);
  return svg(
    "svg",
    { class: "strep-marks", "aria-hidden": true },
    layer(names, { class: "strep-names" }),
    layer(outlines),
    layer(() => scene.ringed.value.map((own) => ring(own, "selected"))),
    layer(() => [ring(scene.store.hovered.value, "hovered"), brush.value && box(brush.value)]),
  );
}

export function surface(scene: Scene, scope: Scope): HTMLElement {
  const { store, zoom } = scene;
  const brush = signal<Box | null>(null);
  const tooltip = new Tooltip();
  scope.rebuild(store.outcomes, tooltip.hide);
  let press: { x: number; y: number; pans: boolean } | null = null;

  function hover(found: Evaluation | null): void {
    store.point(found);
    const at = found && scene.at(found);
    const spot = at && { x: at[0], y: at[1], ...scene.size.value };
    const shown = [scene.y.value, scene.x.value, scene.colouring.value?.quantity];
    if (found && spot) tooltip.show(describe(store, found, shown), spot);
    else tooltip.hide();
  }

  function move(event: PointerEvent): void {
    const { x, y, width, height } = pointerIn(element, event);
    if (press?.pans) {
      zoom.pan((press.x - x) / width, (y - press.y) / height);
      press = { x, y, pans: true };
    } else if (press && (brush.value || Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS)) {
      const [left, right] = [Math.min(x, press.x), Math.max(x, press.x)];
      brush.value = { left, right, top: Math.min(y, press.y), bottom: Math.max(y, press.y) };
    }
    hover(press?.pans || brush.value ? null : scene.nearest(x, y));
  }

  function release(event: PointerEvent): void {
    const { x, y } = pointerIn(element, event);
    const found = !brush.value && scene.nearest(x, y);
    if (press && !press.pans) {
      const kept = adds(event) ? store.selection.value : [];
      const inside = brush.value ? scene.within(brush.value) : [];
      if (found) store.pick(found, adds(event));
      else store.change({ selection: Int32Array.from(new Set([...kept, ...inside])) });
    }
    if (event.pointerType === "touch") hover(found || null);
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
        const { x, y } = pointerIn(element, event);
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
      // A finger leaves as soon as it has tapped, and what it tapped stays explained until the next.
      onpointerleave: ({ pointerType }: PointerEvent) => pointerType === "touch" || hover(null),
      onblur: () => hover(null),
      ondblclick: () => zoom.magnify(0),
      onwheel: (event: WheelEvent) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const { x, y, width, height } = pointerIn(element, event);
        hover(null);
        zoom.magnify(1.01 ** Math.min(Math.max(-event.deltaY, -40), 40), x / width, 1 - y / height);
      },
      onkeydown: (event: KeyboardEvent) => {
        if (event.key === "Escape") store.change({ selection: new Int32Array() });
        if (!event.ctrlKey && !event.metaKey && zoom.byKey(event.key)) event.preventDefault();
      },
    },
    overlay(scene, scope, brush),
    tooltip.element,
  );
  return element;
}
