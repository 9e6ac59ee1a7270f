/** Too many points for Vega, stamped straight into a canvas's pixels. */

import type { Rated } from "../core/ranking";
import { areaOf, shapeOf } from "../style";
import { RATED } from "./colours";
import { litIn } from "./marks";
import type { Pixels, Scene } from "./scene";

/** The canvas reaches this far past the plot, so that no stamp needs clipping. */
export const BLEED = 8;
const OUTLINED_POINTS = 4000;

interface Stamp {
  offsets: Int32Array;
  colours: Uint32Array;
}

/** All that decides how a point looks, in one number. */
const kindOf = (environment: number, shade: number, grade: number, faint: number) =>
  ((environment & 7) << 10) | (shade << 4) | ((grade + 1) << 1) | faint;

function stampOf(
  kind: number,
  palette: string[],
  count: number,
  ratio: number,
  stride: number,
): Stamp {
  const [shape, grade, faint] = [shapeOf(kind >> 10), ((kind >> 1) & 7) - 1, kind & 1];
  const shrink = Math.min(Math.max(Math.sqrt(250 / count), 0.27), 0.75);
  const radius = (Math.sqrt(areaOf(grade)) / 2) * shrink * ratio;
  const reach = Math.ceil(radius * 1.3 + ratio / 2);
  const side = 2 * reach + 1;
  const context = new OffscreenCanvas(side, side).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  const path = new Path2D(shape);
  context.setTransform(radius, 0, 0, radius, side / 2, side / 2);
  context.globalAlpha = faint ? 0.16 : 1;
  context.fillStyle = palette[(kind >> 4) & 63];
  context.fill(path);
  if (count <= OUTLINED_POINTS && !faint) {
    context.lineWidth = (0.5 * ratio) / radius;
    context.strokeStyle = "#1f2630aa";
    context.stroke(path);
  }
  const colours = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
  const inked = [...colours.keys()].filter((i) => colours[i] >>> 24 > (faint ? 12 : 40));
  return {
    offsets: Int32Array.from(
      inked,
      (i) => (Math.floor(i / side) - reach) * stride + (i % side) - reach,
    ),
    colours: Uint32Array.from(inked, (i) => colours[i]),
  };
}

function press(pixels: Uint32Array, at: number, { offsets, colours }: Stamp): void {
  for (let i = 0; i < offsets.length; i++) {
    const over = colours[i];
    const under = pixels[at + offsets[i]];
    const alpha = over >>> 24;
    if (alpha >= under >>> 24) pixels[at + offsets[i]] = over;
    // An edge over an earlier point: their mean is close enough to a true blend.
    else if (alpha > 110)
      pixels[at + offsets[i]] =
        (((over & 0xfefefe) + (under & 0xfefefe)) >>> 1) | (under & 0xff000000);
  }
}

export class Raster {
  #image?: ImageData;
  #key = "";
  #stamps: Stamp[] = [];

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** Faint points go first, then the rest from the worst up, so that the leaders lie on top. */
  paint(scene: Scene, ratio: number): void {
    const { width, height } = scene.size.value;
    const [wide, high] = [width, height].map((side) => Math.round((side + 2 * BLEED) * ratio));
    const count = scene.count.value;
    const palette = scene.colouring.value?.palette ?? RATED;
    const key = [wide, high, ratio, count, palette].join();
    if (!this.#image || key !== this.#key) {
      [this.#key, this.#stamps, this.#image] = [key, Array(1 << 13), new ImageData(wide, high)];
      Object.assign(this.canvas, { width: wide, height: high });
      Object.assign(this.canvas.style, { width: `${wide / ratio}px`, height: `${high / ratio}px` });
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    // Only the topmost of the points that fall on one pixel can be seen, so only it is stamped.
    const [places, kinds] = topmost(scene, ratio, wide, high);
    for (let i = places.length - 1; i >= 0; i--) {
      const kind = kinds[i];
      this.#stamps[kind] ??= stampOf(kind, palette, count, ratio, wide);
      press(pixels, places[i], this.#stamps[kind]);
    }
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }
}

const cellsKnown = new WeakMap<Pixels, { ratio: number; cells: Int32Array }>();

/** Each row's place among the canvas's pixels, or -1. It outlasts a slider that moves none. */
function cellsOf(pixels: Pixels, ratio: number, wide: number): Int32Array {
  const known = cellsKnown.get(pixels);
  if (known?.ratio === ratio) return known.cells;
  const { x, y } = pixels;
  const cells = new Int32Array(x.length).fill(-1);
  for (let row = 0; row < x.length; row++) {
    if (!Number.isNaN(x[row]))
      cells[row] = (((y[row] + BLEED) * ratio) | 0) * wide + (((x[row] + BLEED) * ratio) | 0);
  }
  cellsKnown.set(pixels, { ratio, cells });
  return cells;
}

/** The rows best first, and then those without a score. */
function everyRow({ order, values }: Rated): Uint32Array {
  if (order.length === values.length) return order;
  const rows = new Uint32Array(values.length);
  rows.set(order);
  let count = order.length;
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) rows[count++] = row;
  return rows;
}

/** From the top down: each visible point's pixel, and its kind. */
function topmost(
  scene: Scene,
  ratio: number,
  wide: number,
  high: number,
): [Int32Array, Uint16Array] {
  const taken = new Uint8Array(wide * high);
  const [places, kinds] = [new Int32Array(scene.count.value), new Uint16Array(scene.count.value)];
  let found = 0;
  for (const fainted of [0, 1]) {
    for (const [c, outcome] of scene.store.outcomes.value.entries()) {
      const [rated, lit] = [outcome.score(), litIn(scene.store, outcome)];
      const allLit = !lit.includes(0);
      if (fainted && allLit) continue;
      const [cells, rows] = [cellsOf(scene.pixels.value[c], ratio, wide), everyRow(rated)];
      const shades = scene.colouring.value?.shades[c];
      const { values, cuts } = rated;
      let [grade, least] = [-1, Infinity];
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        const at = cells[row];
        if (at < 0 || taken[at] || (!allLit && lit[row] === fainted)) continue;
        // The rows come best first, so the grade only ever gets worse.
        if (!(values[row] >= least)) {
          grade = rated.grade(row);
          least = cuts[grade] ?? (grade < 0 ? Infinity : -Infinity);
        }
        taken[at] = 1;
        places[found] = at;
        kinds[found++] = kindOf(c, shades ? shades[row] : grade + 1, grade, fainted);
      }
    }
  }
  return [places.subarray(0, found), kinds];
}
