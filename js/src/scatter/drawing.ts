/** The Altair template, given the scene's scales: pinned in the page, or whole as a file. */
import { signal } from "@preact/signals-core";
import { counted } from "../core/format";
import { shapeOf, style } from "../style";
import { type Drawing, pinned, type Rows, type Spec, specOf, svgOf } from "../ui/figure";
import { LINED_POINTS, layersOf, VECTOR_POINTS } from "./layers";
import { BLEED, Raster } from "./raster";
import { Scene } from "./scene";

export const PADDING = { left: 62, top: 8, right: 14, bottom: 40 };
const PAPER_SIZE = { width: 460, height: 320 };

function scaled(scene: Scene): Spec {
  const spec = specOf(scene.store.templates, "scatter");
  const environments = scene.store.shown.value.map(({ environment }) => environment);
  const domains = scene.domains.value;
  for (const { encoding } of spec.layer) {
    for (const name of ["x", "y"] as const) {
      const { log, title } = scene[name].value;
      Object.assign(encoding[name].scale, {
        type: log ? "log" : "linear",
        domain: { expr: `${name}Domain` },
      });
      encoding[name].axis.title = title;
    }
    delete encoding.tooltip;
    if (encoding.shape?.field !== "environment") continue;
    encoding.shape.scale = { domain: environments, range: environments.map((_, c) => shapeOf(c)) };
    if (environments.length < 2) encoding.shape.legend = null;
  }
  const params = Object.entries(domains).map(([name, value]) => ({ name: `${name}Domain`, value }));
  return { ...spec, ...scene.size.value, params };
}

export function liveDrawing(scene: Scene, data: Record<string, Rows>): Drawing {
  const { x, y, domains, size, store } = scene;
  const axes = [x.value, y.value].map(({ log, title }) => [log, title]);
  const shape = [axes, size.value, store.shown.value.map(({ environment }) => environment)];
  const signals = { xDomain: domains.value.x, yDomain: domains.value.y };
  return { shape, spec: () => pinned(scaled(scene), PADDING), data, signals };
}

/** What the plot leaves out, so that nothing goes missing in silence. */
export function omissions({ store, hidden, count, x, y }: Scene): string[] {
  const crowded = count.value > LINED_POINTS;
  const noisy = [...x.value.errors, ...y.value.errors].some(Boolean);
  return [
    hidden.value > 0 && `${counted(hidden.value, "point")} hidden by a missing value`,
    crowded && store.shown.value.length > 1 && "too many points to join environments",
    crowded && noisy && "too many points for error bars",
  ].filter((note) => note !== false);
}

function rasterLayer(scene: Scene): Spec {
  const raster = new Raster(document.createElement("canvas"));
  raster.paint(scene, 3);
  const [width, height] = [PAPER_SIZE.width + 2 * BLEED, PAPER_SIZE.height + 2 * BLEED];
  const place = { x: -BLEED, y: -BLEED, width, height, align: "left", baseline: "top" };
  return {
    data: { values: [{}] },
    mark: { type: "image", url: raster.canvas.toDataURL(), ...place },
  };
}

/** The scatter as it is zoomed, at the size of `charts.scatter` and with its legends. */
export function scatterSvg({ store, zoom }: Scene): Promise<string> {
  const scene = new Scene(store, signal(PAPER_SIZE), zoom);
  const spec = scaled(scene);
  const unrated = store.outcomes.value.some(
    (o) => o.score().order.length < Math.max(o.comparison.size, 2),
  );
  for (const { encoding } of unrated ? [] : spec.layer) {
    for (const channel of [encoding.fill, encoding.size])
      if (channel) channel.scale.domain = style.letters;
  }
  if (scene.count.value > VECTOR_POINTS) spec.layer.splice(1, 0, rasterLayer(scene));
  const text = omissions(scene).join(" · ");
  if (text) spec.title = { text, orient: "bottom", fontSize: 11, fontWeight: 400 };
  return svgOf({ shape: null, spec: () => spec, data: layersOf(scene)() });
}
