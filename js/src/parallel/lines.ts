/** Drawing the lines on a canvas: smoothly where they are few, and pixel by pixel where many. */

import { computed, type ReadonlySignal } from "@preact/signals-core";
import { among } from "../leaderboard/order";
import { channelsOf } from "../scatter/colours";
import { h } from "../ui/dom";
import type { Scope } from "../ui/scope";
import type { Plot } from "./plot";
import type { Frame, Ruler } from "./rulers";

interface Lines {
  rulers: Ruler[];
  /** The entries to draw, the topmost first. */
  entries: Uint32Array;
  /** Each entry's place in the palette; without them, all take its first colour. */
  shades?: Uint8Array;
  palette: string[];
}

const FAINT = ["#8a929c"];
/** So long after a slider has come to rest, many lines are drawn in full, the best on top. */
const RESTACK_MS = 250;
/** A canvas strokes about this many lines in a frame. */
const SMOOTH_LINES = 600;
/** While a slider moves, so many lines stand for all on their way to a score. */
const MOVING_LINES = 5000;

export const opacityOf = (count: number): number =>
  Math.min(Math.max(12 / Math.sqrt(count), 0.3), 0.85);

function stroke(context: CanvasRenderingContext2D, frame: Frame, lines: Lines): void {
  const { rulers, entries, shades, palette } = lines;
  context.globalAlpha = opacityOf(entries.length);
  for (const entry of entries.toReversed()) {
    context.strokeStyle = palette[shades?.[entry] ?? 0];
    context.beginPath();
    for (const [axis, { at }] of rulers.entries())
      context.lineTo(frame.x(axis), frame.y(at[entry]));
    context.stroke();
  }
}

/** By their entry, so that the same lines stay whatever their order. */
function everyNth(entries: Uint32Array, stride: number): Uint32Array {
  const found = new Uint32Array(entries.length);
  let count = 0;
  for (let i = 0; i < entries.length; i++)
    if (entries[i] % stride === 0) found[count++] = entries[i];
  return found.subarray(0, count);
}

/** Between two axes: for each pixel, how many lines cross it, and which of them lies on top. */
class Band {
  readonly counts: Uint32Array;
  readonly topmost: Uint32Array;

  /** Lines that join the same two pixels are drawn as one, so the work has a bound at any size. */
  constructor(
    readonly frame: Frame,
    readonly from: Ruler,
    readonly to: Ruler,
    all: Uint32Array,
    stride: number,
  ) {
    const entries = stride > 1 ? everyNth(all, stride) : all;
    const { height } = frame.outer;
    this.counts = new Uint32Array(frame.step * height);
    this.topmost = new Uint32Array(frame.step * height);
    const [weights, pairs] = [new Uint32Array(height * height), new Uint32Array(entries.length)];
    for (let i = 0; i < pairs.length; i++) {
      pairs[i] = (frame.y(from.at[entries[i]]) | 0) * height + (frame.y(to.at[entries[i]]) | 0);
      weights[pairs[i]]++;
    }
    for (let i = 0; i < pairs.length; i++) {
      const [pair, weight] = [pairs[i], weights[pairs[i]]];
      if (weight) this.#add((pair / height) | 0, pair % height, weight * stride, entries[i]);
      weights[pair] = 0;
    }
  }

  /** `weight` lines from one height to another, in steps of 1/65,536 pixel. */
  #add(start: number, end: number, weight: number, entry: number): void {
    const [{ counts, topmost }, width] = [this, this.frame.step];
    const steps = Math.max(width, Math.abs(end - start));
    const [dx, dy] = [((width << 16) / steps) | 0, (((end - start) << 16) / steps) | 0];
    for (let step = 0, x = 0, y = (start << 16) + 32768; step < steps; step++, x += dx, y += dy) {
      const pixel = (y >> 16) * width + (x >> 16);
      if (counts[pixel] === 0) topmost[pixel] = entry;
      counts[pixel] += weight;
    }
  }
}

/** The more lines cross a pixel, the more solid it is. */
function imageOf({ counts, topmost, frame }: Band, { entries, shades, palette }: Lines): ImageData {
  const image = new ImageData(frame.step, frame.outer.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = Uint32Array.from(
    palette.map(channelsOf),
    ([r, g, b]) => r | (g << 8) | (b << 16),
  );
  const half = entries.length / frame.outer.height;
  for (let pixel = 0; pixel < counts.length; pixel++) {
    const count = counts[pixel];
    if (!count) continue;
    const colour = colours[shades ? shades[topmost[pixel]] : 0];
    pixels[pixel] = colour | ((50 + (205 * count) / (count + half)) << 24);
  }
  return image;
}

/**
 * Returns what it worked out. Pass that as `earlier` where the same lines have only changed their
 * order and colours: bands whose axes stand still are then coloured anew, in their earlier order,
 * and the others are drawn from a sample.
 */
function paint(
  canvas: HTMLCanvasElement,
  frame: Frame,
  lines: Lines,
  ratio: number,
  earlier: Band[] = [],
): Band[] {
  const { width, height } = frame.outer;
  const smooth = lines.entries.length <= SMOOTH_LINES;
  const scale = smooth ? ratio : 1;
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d");
  context?.scale(scale, scale);
  if (context && smooth) stroke(context, frame, lines);
  const stride = earlier.length ? Math.ceil(lines.entries.length / MOVING_LINES) : 1;
  return lines.rulers.slice(smooth ? Infinity : 1).map((to, axis) => {
    const [from, old] = [lines.rulers[axis], earlier[axis]];
    const same = old?.frame === frame && old.from === from && old.to === to;
    const band = same ? old : new Band(frame, from, to, lines.entries, stride);
    context?.putImageData(imageOf(band, lines), frame.x(axis), 0);
    return band;
  });
}

/** Every line in grey, which a brush leaves as it is, under those in colour. */
export function canvases(plot: Plot, scope: Scope, frame: ReadonlySignal<Frame>): HTMLElement[] {
  const [faint, full] = ["faint", "full"].map((kind) =>
    h("canvas", { class: `strep-${kind}-lines` }),
  );
  const ratio = scope.pixelRatio();
  const anyFaint = computed(() => plot.lit.value.includes(0));
  scope.watch(() => {
    const rulers = plot.rulers.value;
    const entries = new Uint32Array(anyFaint.value ? rulers[0]?.at.length : 0).map((_, i) => i);
    paint(faint, frame.value, { rulers, entries, palette: FAINT }, ratio.value);
  });
  let drawn: { lit?: Uint8Array; bands: Band[] } = { bands: [] };
  let timer: ReturnType<typeof setTimeout> | undefined;
  scope.watch(() => {
    const [lit, size, scale] = [plot.lit.value, frame.value, ratio.value];
    const entries = among(plot.order.value, lit);
    const lines = { rulers: plot.rulers.value, entries, ...plot.shades.value };
    const draw = (earlier: Band[]) => {
      drawn = { lit, bands: paint(full, size, lines, scale, earlier) };
    };
    const earlier = lit === drawn.lit ? drawn.bands : [];
    draw(earlier);
    clearTimeout(timer);
    if (earlier.length) timer = setTimeout(draw, RESTACK_MS, []);
  });
  scope.onClose(() => clearTimeout(timer));
  return [faint, full];
}
