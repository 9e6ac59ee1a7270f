/** Drawing the lines on a canvas: smoothly where they are few, and pixel by pixel where many. */
import { channelsOf } from "../scatter/colours";
import type { Frame } from "./frame";
import type { Ruler } from "./rulers";

export interface Lines {
  rulers: Ruler[];
  /** The entries to draw, the topmost first. */
  entries: Uint32Array;
  /** Each entry's place in the palette; without them, all take its first colour. */
  shades?: Uint8Array;
  palette: string[];
}

/** A canvas strokes about this many lines in a frame. */
const SMOOTH_LINES = 600;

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

/** For each pixel, how many lines cross it, and the shade of the topmost. */
class Tally {
  readonly counts: Uint32Array;
  readonly shades: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.counts = new Uint32Array(width * height);
    this.shades = new Uint8Array(width * height);
  }

  /** `weight` lines from one pixel to another, in steps of 1/65,536 pixel. */
  add(x: number, y: number, across: number, down: number, weight: number, shade: number): void {
    const { counts, shades, width } = this;
    const steps = Math.max(across, Math.abs(down));
    const [dx, dy] = [((across << 16) / steps) | 0, ((down << 16) / steps) | 0];
    let [left, top] = [(x << 16) + 32768, (y << 16) + 32768];
    for (let step = 0; step < steps; step++, left += dx, top += dy) {
      const pixel = (top >> 16) * width + (left >> 16);
      if (counts[pixel] === 0) shades[pixel] = shade;
      counts[pixel] += weight;
    }
  }
}

/** Lines that join the same two pixels are drawn as one, so the work has a bound at any size. */
function tallied(frame: Frame, { rulers, entries, shades }: Lines): Tally {
  const tally = new Tally(frame.outer.width, frame.outer.height);
  const { height } = tally;
  const weights = new Uint32Array(height * height);
  const heights = rulers.map(({ at }) => {
    const own = new Int32Array(entries.length);
    for (let i = 0; i < own.length; i++) own[i] = frame.y(at[entries[i]]);
    return own;
  });
  for (let axis = 1; axis < rulers.length; axis++) {
    const [from, to, x] = [heights[axis - 1], heights[axis], frame.x(axis - 1)];
    for (let i = 0; i < entries.length; i++) weights[from[i] * height + to[i]]++;
    for (let i = 0; i < entries.length; i++) {
      const pair = from[i] * height + to[i];
      if (weights[pair] === 0) continue;
      const shade = shades ? shades[entries[i]] : 0;
      tally.add(x, from[i], frame.step, to[i] - from[i], weights[pair], shade);
      weights[pair] = 0;
    }
  }
  return tally;
}

/** The more lines cross a pixel, the more solid it is. */
function imageOf(frame: Frame, lines: Lines): ImageData {
  const { counts, shades, width, height } = tallied(frame, lines);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = Uint32Array.from(
    lines.palette.map(channelsOf),
    ([r, g, b]) => r | (g << 8) | (b << 16),
  );
  const half = lines.entries.length / height;
  for (let pixel = 0; pixel < counts.length; pixel++) {
    const count = counts[pixel];
    if (count)
      pixels[pixel] = colours[shades[pixel]] | ((50 + (205 * count) / (count + half)) << 24);
  }
  return image;
}

export function paint(canvas: HTMLCanvasElement, frame: Frame, lines: Lines, ratio: number): void {
  const { width, height } = frame.outer;
  const smooth = lines.entries.length <= SMOOTH_LINES;
  const scale = smooth ? ratio : 1;
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d");
  context?.scale(scale, scale);
  if (context && smooth) stroke(context, frame, lines);
  else context?.putImageData(imageOf(frame, lines), 0, 0);
}
