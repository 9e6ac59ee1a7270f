/** The trade-off scatter with its pickers. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { attributeOptions, colourPicker } from "../scatter/colour-key";
import { liveDrawing, paddingFor, scatterSvg } from "../scatter/drawing";
import { layersOf, VECTOR_POINTS } from "../scatter/layers";
import { legend } from "../scatter/legend";
import { labelOf } from "../scatter/quantity";
import { BLEED, Raster } from "../scatter/raster";
import { Scene } from "../scatter/scene";
import { HELP, surface } from "../scatter/surface";
import { sameJson, steady } from "../store/deferred";
import { axesIn } from "../store/places";
import type { Store } from "../store/store";
import { button, h } from "../ui/dom";
import { Figure } from "../ui/figure";
import { menu } from "../ui/menu";
import { type Option, picker } from "../ui/picker";
import type { Scope, Size } from "../ui/scope";
import { showSwitch } from "./toolbar";

function axisPicker(store: Store, scope: Scope, axis: "x" | "y"): HTMLElement {
  return picker(scope, {
    label: axis === "x" ? "Across" : "Up",
    options: () => [
      ...axesIn(store.shown.value).map((id): Option => [id, labelOf(store, id)]),
      ...attributeOptions(store, store.settings[axis].value),
    ],
    value: () => store.settings[axis].value,
    choose: (id) => store.change({ [axis]: id }),
  });
}

function points(scene: Scene, scope: Scope, seen: ReadonlySignal<boolean>): HTMLElement {
  const attributes = { class: "strep-raster", style: `margin:${-BLEED}px`, "aria-hidden": "true" };
  const raster = new Raster(h("canvas", attributes));
  const ratio = scope.pixelRatio();
  scope.watch(() => {
    const drawn = scene.count.value > VECTOR_POINTS && scene.size.value.width > 0;
    if (raster.canvas.hidden === drawn) raster.canvas.hidden = !drawn;
    if (drawn && seen.value) raster.paint(scene, ratio.value);
  });
  return raster.canvas;
}

function zoomButtons(scene: Scene): HTMLElement {
  const { store, size, zoom } = scene;
  /** Toward the method on the card, which is what one is most likely to want a closer look at. */
  function closer(): void {
    const at = store.focus.value && scene.at(store.focus.value);
    if (at) zoom.magnify(2, at[0] / size.value.width, 1 - at[1] / size.value.height);
    else zoom.magnify(2);
  }
  return h(
    "div",
    { class: "strep-segmented", role: "group", "aria-label": "Zoom" },
    button("+", closer, { "aria-label": "Zoom in" }),
    button("−", () => zoom.magnify(0.5), { "aria-label": "Zoom out" }),
  );
}

function options(scene: Scene, scope: Scope): HTMLElement {
  const { element, trigger, panel } = menu(scope, "strep-chart-options");
  trigger.append("Options");
  trigger.setAttribute("aria-label", "Chart options");
  panel.append(
    colourPicker(scene.store, scope),
    showSwitch(scene.store, scope),
    h("div", { class: "strep-field" }, h("span", {}, "Zoom"), zoomButtons(scene)),
    h("p", { class: "strep-note" }, HELP),
  );
  return element;
}

export function scatter(
  store: Store,
  scope: Scope,
): { element: HTMLElement; svg(): Promise<string> } {
  const plot = h("div", { class: "strep-plot" });
  const [outer, seen] = [scope.sizeOf(plot), scope.shows(plot)];
  const padding = steady(() => paddingFor(scene.y.value), sameJson);
  const size = computed((): Size => {
    const { left, top, right, bottom } = padding.value;
    return {
      width: Math.max(outer.value.width - left - right, 0),
      height: Math.max(outer.value.height - top - bottom, 0),
    };
  });
  const scene: Scene = new Scene(store, size);

  const figure = new Figure(scope, store.templates, "The methods on two axes");
  const layers = layersOf(scene);
  scope.watch(() => {
    plot.style.visibility = store.shown.value.length ? "" : "hidden";
    if (seen.value && size.value.width && store.shown.value.length)
      figure.draw(liveDrawing(scene, layers()));
  });
  const [canvas, sheet] = [points(scene, scope, seen), surface(scene, scope)];
  scope.watch(() => {
    const { left, top, right, bottom } = padding.value;
    canvas.style.inset = `${top}px auto auto ${left}px`;
    sheet.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
  });
  const reset = button("Reset zoom", () => scene.zoom.magnify(0));
  scope.watch(() => {
    reset.hidden = !scene.zoom.kept.value;
  });
  plot.append(canvas, figure.element, sheet, reset);

  const pickers = [axisPicker(store, scope, "x"), axisPicker(store, scope, "y")];
  const above = h("div", { class: "strep-controls" }, ...pickers, options(scene, scope));
  const element = h("div", { class: "strep-scatter" }, above, plot, legend(scene, scope));
  return { element, svg: () => scatterSvg(store) };
}
