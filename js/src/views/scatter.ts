/** The trade-off scatter, with its pickers above and its key below. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { ruleNotes } from "../answer/places";
import { attributeOptions, colourKey, colourPicker, swatch, symbol } from "../scatter/colour-key";
import { liveDrawing, omissions, paddingFor, scatterSvg } from "../scatter/drawing";
import { layersOf, VECTOR_POINTS } from "../scatter/layers";
import { labelOf } from "../scatter/quantity";
import { BLEED, painter } from "../scatter/raster";
import { Scene } from "../scatter/scene";
import { HELP, outline, surface } from "../scatter/surface";
import { steady } from "../store/deferred";
import { axesIn } from "../store/places";
import type { Store } from "../store/store";
import { button, entry, h, shortName, svg, update } from "../ui/dom";
import { Figure } from "../ui/figure";
import { menu } from "../ui/menu";
import { shortNames } from "../ui/names";
import { buttonRow, type Option, picker, segmented } from "../ui/picker";
import type { Scope, Size } from "../ui/scope";
import type { Settings } from "../wire/types";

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
  const drawn = computed(() => scene.count.value > VECTOR_POINTS && scene.size.value.width > 0);
  const look = { class: "strep-raster", style: `margin:${-BLEED}px`, "aria-hidden": true };
  const canvas = scope.h("canvas", { ...look, hidden: () => !drawn.value });
  const ratio = scope.pixelRatio();
  const paint = computed(() => painter(canvas, scene, ratio.value));
  scope.watch(() => drawn.value && seen.value && paint.value());
  return canvas;
}

function options(scene: Scene, scope: Scope): HTMLElement {
  const { store, size, zoom } = scene;
  const show = segmented(scope, {
    label: "Show",
    options: () => [
      ["measurements", "Measurements"],
      ["indices", "Indices"],
    ],
    value: () => store.settings.show.value,
    choose: (show) => store.change({ show: show as Settings["show"] }),
  });
  /** Toward the method on the card, which is what one is most likely to want a closer look at. */
  function closer(): void {
    const at = store.focus.value && scene.at(store.focus.value);
    if (at) zoom.magnify(2, at[0] / size.value.width, 1 - at[1] / size.value.height);
    else zoom.magnify(2);
  }
  const zooming = buttonRow(
    "Zoom",
    button("+", closer, { "aria-label": "Zoom in" }),
    button("−", () => zoom.magnify(0.5), { "aria-label": "Zoom out" }),
  );
  const { element, trigger, panel } = menu(scope, "strep-chart-options");
  update(trigger, { "aria-label": "Chart options" }, "Options");
  panel.append(
    colourPicker(store, scope),
    show,
    h("div", { class: "strep-field" }, h("span", {}, "Zoom"), zooming),
    h("p", { class: "strep-note" }, HELP),
  );
  return element;
}

/** It ends with a word on whatever the plot does not show. */
function legend(scene: Scene, scope: Scope): HTMLElement {
  const { store, fronts, marks } = scene;
  const dashes = swatch(svg("path", { d: "M-7 0H7", class: "strep-front" }));
  const lineless = () => fronts.value.every(({ length }) => length < 2);
  const kinds = steady(() => [...new Map(marks.value.map((m) => [m.title, m.shape]))]);
  const environments = () => {
    const names = store.shown.value.map(({ environment }) => environment);
    const short = names.length > 1 ? shortNames(names, 23) : [];
    return short.map((text, c) => entry(symbol(c), shortName(text, names[c])));
  };
  const element = h(
    "div",
    { class: "strep-legend" },
    colourKey(scope, scene.colouring),
    scope.bind(entry(dashes, "Pareto front"), { hidden: lineless }),
    scope.h("span", { class: "strep-mark-key" }, () =>
      kinds.value.map(([title, shape]) => entry(swatch(outline(shape, 5)), title)),
    ),
    scope.h("span", { class: "strep-entries" }, environments),
    scope.h("span", { class: "strep-stated" }, () => ruleNotes(store).join(" · ")),
    scope.h("span", { class: "strep-omitted" }, () => omissions(scene).join(" · ")),
  );
  return scope.keepHeight(
    element,
    computed(() => [store.shown.value, scene.colouring.value]),
  );
}

export function scatter(store: Store, scope: Scope) {
  const style = () => !store.shown.value.length && "visibility:hidden";
  const plot = scope.h("div", { class: "strep-plot", style });
  const [outer, seen] = [scope.sizeOf(plot), scope.shows(plot)];
  const padding = steady(() => paddingFor(scene.y.value));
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
    if (seen.value && size.value.width && store.shown.value.length)
      figure.draw(liveDrawing(scene, layers()));
  });
  const [canvas, sheet] = [points(scene, scope, seen), surface(scene, scope)];
  scope.watch(() => {
    const { left, top, right, bottom } = padding.value;
    canvas.style.inset = `${top}px auto auto ${left}px`;
    sheet.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
  });
  const hidden = () => !scene.zoom.kept.value;
  const reset = scope.button("Reset zoom", () => scene.zoom.magnify(0), { hidden });
  plot.append(canvas, figure.element, sheet, reset);

  const pickers = [axisPicker(store, scope, "x"), axisPicker(store, scope, "y")];
  const above = h("div", { class: "strep-controls" }, ...pickers, options(scene, scope));
  const key = legend(scene, scope.waitingWhile(store.sliding));
  const element = h("div", { class: "strep-scatter" }, above, plot, key);
  return { element, svg: () => scatterSvg(store) };
}
