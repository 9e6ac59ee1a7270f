/** The trade-off scatter with its axis pickers. */
import { computed, signal } from "@preact/signals-core";
import { axisLabel } from "../scatter/axes";
import { liveDrawing, PADDING, scatterSvg } from "../scatter/drawing";
import { layersOf, VECTOR_POINTS } from "../scatter/layers";
import { legend } from "../scatter/legend";
import { BLEED, Raster } from "../scatter/raster";
import { Scene, WHOLE } from "../scatter/scene";
import { HELP, surface } from "../scatter/surface";
import { magnify } from "../scatter/zooming";
import { axesIn } from "../store/places";
import type { Store } from "../store/store";
import { button, h } from "../ui/dom";
import { Figure } from "../ui/figure";
import { type Option, picker } from "../ui/picker";
import type { Scope } from "../ui/scope";

function axisPicker(store: Store, scope: Scope, axis: "x" | "y"): HTMLElement {
  return picker(scope, {
    label: axis === "x" ? "Across" : "Up",
    options: () =>
      axesIn(store.shown.value).map((id): Option => [id, axisLabel(store.catalog.value, id)]),
    value: () => store.settings[axis].value,
    choose: (id) => store.change({ [axis]: id }),
  });
}

function points(scene: Scene, scope: Scope): HTMLElement {
  const corner = `left:${PADDING.left - BLEED}px;top:${PADDING.top - BLEED}px`;
  const raster = new Raster(
    h("canvas", { class: "strep-raster", style: corner, "aria-hidden": "true" }),
  );
  const ratio = scope.pixelRatio();
  scope.watch(() => {
    raster.canvas.hidden = scene.count.value <= VECTOR_POINTS || !scene.size.value.width;
    if (!raster.canvas.hidden) raster.paint(scene, ratio.value);
  });
  return raster.canvas;
}

export function scatter(
  store: Store,
  scope: Scope,
): { element: HTMLElement; svg(): Promise<string> } {
  const { left, top, right, bottom } = PADDING;
  const plot = h("div", { class: "strep-plot" });
  const outer = scope.sizeOf(plot);
  const size = computed(() => ({
    width: Math.max(outer.value.width - left - right, 0),
    height: Math.max(outer.value.height - top - bottom, 0),
  }));
  const zoom = signal(WHOLE);
  const scene = new Scene(store, size, zoom);
  const { x, y, show, baseline } = store.settings;
  const subject = computed(() => [x.value, y.value, show.value, baseline.value, store.shown.value]);
  scope.rebuild(subject, () => {
    zoom.value = WHOLE;
  });

  const figure = new Figure(scope, store.templates, "The methods on two axes");
  const layers = layersOf(scene);
  scope.watch(() => {
    plot.style.visibility = store.shown.value.length ? "" : "hidden";
    if (size.value.width && store.shown.value.length) figure.draw(liveDrawing(scene, layers()));
  });
  const sheet = surface(scene, zoom, scope);
  sheet.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;

  /** Toward the method on the card, which is what one is most likely to want a closer look at. */
  function closer(): void {
    const at = store.focus.value && scene.at(store.focus.value);
    if (at) magnify(zoom, 2, at[0] / size.value.width, 1 - at[1] / size.value.height);
    else magnify(zoom, 2);
  }
  const zooms = h(
    "div",
    { class: "strep-segmented", role: "group", "aria-label": "Zoom", title: HELP },
    button("+", closer, { "aria-label": "Zoom in" }),
    button("−", () => magnify(zoom, 0.5), { "aria-label": "Zoom out" }),
  );
  plot.append(points(scene, scope), figure.element, sheet);
  const pickers = [axisPicker(store, scope, "x"), axisPicker(store, scope, "y")];
  const controls = h(
    "div",
    { class: "strep-controls" },
    ...pickers,

    zooms,
  );
  const element = h("div", { class: "strep-scatter" }, controls, plot, legend(scene, scope));
  return { element, svg: () => scatterSvg(scene) };
}
