/** The Altair template, given the scene's scales: pinned in the page, or whole as a file. */
import { signal } from "@preact/signals-core";
import { covering } from "../answer/places";
import { counted, thousands } from "../core/format";
import type { Store } from "../store/store";
import { shapeOf, style } from "../style";
import {
  type Drawing,
  footnote,
  pinned,
  type Rows,
  relabelled,
  type Spec,
  shortened,
  specOf,
  svgOf,
} from "../ui/figure";
import { roomIn, widthOf } from "../ui/names";
import { type Axis, categoryTicks } from "./axes";
import { channelOf } from "./colours";
import { LINED_POINTS, layersOf, outlined, topLayersOf, VECTOR_POINTS } from "./layers";
import { MARKS_LEGEND, markScales, selectionNote } from "./marks";
import { HEADROOM } from "./names";
import { BLEED, painter } from "./raster";
import { Scene } from "./scene";

const PAPER_SIZE = { width: 460, height: 320 };
/** The places of the template's layers. Names and outlines come after the points. */
const [CELLS, FRONT, POINTS, OUTLINES] = [0, 3, 4, 7];
const LONGEST_TICK = 16;

/** The room around the plot, which categories and long numbers on the upright axis need more of. */
export function paddingFor(up: Axis) {
  const [, texts] = categoryTicks(up, () => LONGEST_TICK);
  texts.push(thousands(Math.min(Math.round(up.domain[1]), 1e7)));
  const left = Math.max(62, ...texts.map((text) => Math.ceil(6.4 * widthOf(text)) + 28));
  return { left, top: HEADROOM, right: 14, bottom: 40 };
}

function guideOf(axis: Axis, room: (ticks: number) => number): Spec {
  const { title, categories, higher, values } = axis;
  if (!categories.length) {
    const whole = higher === null && values.every((own) => own.every((value) => !(value % 1)));
    return whole ? { title, tickMinStep: 1 } : { title };
  }
  const [ticks, texts] = categoryTicks(axis, room);
  const labelExpr = relabelled(ticks, texts);
  return { title, values: ticks, tickCount: categories.length, labelExpr, labelLimit: 0 };
}

/** All that goes into the spec, but for the domains. */
function lookOf({ x, y, size, store, colouring }: Scene) {
  const across = (ticks: number) => Math.max(roomIn(size.value.width / ticks) - 1, 10);
  return {
    x: { log: x.value.log, guide: guideOf(x.value, across) },
    y: { log: y.value.log, guide: guideOf(y.value, () => LONGEST_TICK) },
    size: size.value,
    environments: store.shown.value.map(({ environment }) => environment),
    colour: colouring.value && channelOf(colouring.value),
  };
}

function scaled(scene: Scene): Spec {
  const [spec, look] = [specOf(scene.store.templates, "scatter"), lookOf(scene)];
  for (const { encoding } of spec.layer) {
    for (const name of ["x", "y"] as const) {
      const type = look[name].log ? "log" : "linear";
      Object.assign(encoding[name].scale, { type, domain: { expr: `${name}Domain` } });
      Object.assign(encoding[name].axis, look[name].guide);
    }
    delete encoding.tooltip;
  }
  const { environments, colour } = look;
  const { encoding } = spec.layer[POINTS];
  encoding.shape.scale = { domain: environments, range: environments.map((_, c) => shapeOf(c)) };
  Object.assign(encoding.shape.legend, shortened(environments, 32));
  if (environments.length < 2) encoding.shape.legend = null;
  if (colour) {
    for (const layer of [CELLS, POINTS]) delete spec.layer[layer].encoding.fill;
    encoding.color = colour;
    encoding.size.legend = {
      title: "Rating",
      symbolFillColor: style.unrated.fill,
      direction: "horizontal",
      columnPadding: 4,
    };
  }
  const domains = Object.entries(scene.zoom.domains.value);
  const params = domains.map(([name, value]) => ({ name: `${name}Domain`, value }));
  return { ...spec, ...look.size, params };
}

export function liveDrawing(scene: Scene, data: Record<string, Rows>): Drawing {
  const spec = () => {
    const [whole, padding] = [scaled(scene), paddingFor(scene.y.value)];
    // Vega places the title once, so it stands clear of whatever labels a zoom or new data brings.
    whole.config.axisY = { minExtent: padding.left - 19 };
    return pinned({ ...whole, layer: whole.layer.slice(0, POINTS + 1) }, padding);
  };
  const signals = { xDomain: scene.zoom.domains.value.x, yDomain: scene.zoom.domains.value.y };
  return { shape: lookOf(scene), spec, data, signals };
}

/** What the plot leaves out, so that nothing goes missing in silence. */
export function omissions({ store, hidden, count, x, y, zoom, inView }: Scene): string[] {
  if (x.value.waiting || y.value.waiting) return ["waiting for the kernel to send the attribute"];
  const crowded = count.value > LINED_POINTS;
  const noisy = [...x.value.errors, ...y.value.errors].some(Boolean);
  const unseen = zoom.kept.value ? count.value - hidden.value - inView.value : 0;
  return [
    ...new Set([x.value.note, y.value.note]),
    hidden.value > 0 && `${counted(hidden.value, "point")} hidden by a missing value`,
    crowded && store.shown.value.length > 1 && "too many points to join environments",
    crowded && noisy && "too many points for error bars",
    unseen > 0 && `${counted(unseen, "point")} out of view`,
  ].filter((note): note is string => Boolean(note));
}

function rasterLayer(scene: Scene): Spec {
  const canvas = document.createElement("canvas");
  painter(canvas, scene, 3)();
  const [width, height] = [PAPER_SIZE.width + 2 * BLEED, PAPER_SIZE.height + 2 * BLEED];
  const place = { x: -BLEED, y: -BLEED, width, height, align: "left", baseline: "top" };
  return {
    data: { values: [{}] },
    mark: { type: "image", url: canvas.toDataURL(), ...place },
  };
}

/** The legends list only what is drawn, and Vega cannot lay out one that lists nothing. */
function keyed({ layer }: Spec, scene: Scene): void {
  const { store } = scene;
  const unrated = store.outcomes.value.some(
    (o) => o.score().order.length < Math.max(o.comparison.size, 2),
  );
  for (const { encoding } of unrated ? [] : layer) {
    for (const channel of [encoding.fill, encoding.size])
      if (channel) channel.scale.domain = style.letters;
  }
  if (scene.fronts.value.every(({ length }) => length < 2))
    layer[FRONT].encoding.strokeDash.legend = null;
  const marks = outlined(scene);
  const { encoding: outlines } = layer[OUTLINES];
  const legend = marks.length ? MARKS_LEGEND : null;
  for (const [channel, scale] of Object.entries(markScales(marks, store.templates.colours.ink)))
    Object.assign(outlines[channel], { scale, legend });
}

/** The scatter as it is zoomed, at the size of `charts.scatter` and with its legends. */
export function scatterSvg(store: Store): Promise<string> {
  const scene = new Scene(store, signal(PAPER_SIZE));
  const data = { ...layersOf(scene)(), ...topLayersOf(scene) };
  const colours = scene.colouring.value?.note ?? "";
  const notes = [covering(store), ...omissions(scene), selectionNote(store), colours];
  const spec: Spec = { ...scaled(scene), ...footnote(notes, PAPER_SIZE.width) };
  keyed(spec, scene);
  if (scene.count.value > VECTOR_POINTS) spec.layer.splice(1, 0, rasterLayer(scene));
  return svgOf(spec, data);
}
