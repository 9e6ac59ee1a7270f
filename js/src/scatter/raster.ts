/** Too many points for Vega, stamped straight into a canvas's pixels. */

import { computed } from "@preact/signals-core";
import type { Outcome } from "../core/outcome";
import { areaOf, shapeOf } from "../style";
import { RATED } from "./colours";
import { litIn } from "./marks";
import type { Scene } from "./scene";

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

/** Puts a stamp under whatever is there already. */
function press(pixels: Uint32Array, at: number, { offsets, colours }: Stamp): void {
  for (let i = 0; i < offsets.length; i++) {
    const over = pixels[at + offsets[i]];
    const under = colours[i];
    if (over >>> 24 >= under >>> 24) continue;
    // Under another point's edge, their mean is close enough to a true blend.
    const mean = (((over & 0xfefefe) + (under & 0xfefefe)) >>> 1) | (under & 0xff000000);
    pixels[at + offsets[i]] = over >>> 24 > 110 ? mean : under;
  }
}

/** Gives what paints the scene on a canvas. All that no slider changes is made here, once. */
export function painter(canvas: HTMLCanvasElement, scene: Scene, ratio: number): () => void {
  const [{ width, height }, count] = [scene.size.value, scene.count.value];
  const [wide, high] = [width, height].map((side) => Math.round((side + 2 * BLEED) * ratio));
  Object.assign(canvas, { width: wide, height: high });
  Object.assign(canvas.style, { width: `${wide / ratio}px`, height: `${high / ratio}px` });
  const [image, taken] = [new ImageData(wide, high), new Uint8Array(wide * high)];
  const pixels = new Uint32Array(image.data.buffer);
  const [palette, stamps] = [scene.colouring.value?.palette ?? RATED, Array<Stamp>(1 << 13)];
  /** Each row's place among the pixels, or -1. */
  const places = computed(() =>
    scene.pixels.value.map(({ x, y }) => {
      const found = new Int32Array(x.length).fill(-1);
      for (let row = 0; row < x.length; row++) {
        if (!Number.isNaN(x[row]))
          found[row] = (((y[row] + BLEED) * ratio) | 0) * wide + (((x[row] + BLEED) * ratio) | 0);
      }
      return found;
    }),
  );

  function paintRows(outcome: Outcome, c: number, faint: number): void {
    const [rated, lit] = [outcome.score(), litIn(scene.store, outcome)];
    if (faint && !lit.includes(0)) return;
    const [own, shades] = [places.value[c], scene.colouring.value?.shades[c]];
    const { everyRow: rows, values, cuts } = rated;
    let [grade, least] = [-1, Infinity];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const at = own[row];
      // Of the points that fall on one pixel, only the topmost can be seen.
      if (at < 0 || taken[at] || lit[row] === faint) continue;
      taken[at] = 1;
      // The rows come best first, so the grade only ever gets worse.
      if (!(values[row] >= least)) {
        grade = rated.grade(row);
        least = cuts[grade] ?? (grade < 0 ? Infinity : -Infinity);
      }
      const kind = kindOf(c, shades ? shades[row] : grade + 1, grade, faint);
      stamps[kind] ??= stampOf(kind, palette, count, ratio, wide);
      press(pixels, at, stamps[kind]);
    }
  }

  // From the top down, so that the leaders lie over the rest, and the faint points under all.
  return () => {
    pixels.fill(0);
    taken.fill(0);
    for (const faint of [0, 1])
      for (const [c, outcome] of scene.store.outcomes.value.entries()) paintRows(outcome, c, faint);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}
