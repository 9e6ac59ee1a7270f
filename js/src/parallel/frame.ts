/** Where the axes stand, in pixels from the corner of a plot of some size. */
import type { Size } from "../ui/scope";
import { NONE_AT } from "./rulers";

export const PADDING = { left: 46, top: 34, right: 26, bottom: 8 };
/** Axes leave room for each other's ticks and titles; the plot scrolls instead. */
const CLOSEST = 64;

export class Frame {
  /** From one axis to the next. */
  readonly step: number;
  /** Between the outer axes, and from the top to where rows without a value pass. */
  readonly inner: Size;
  readonly outer: Size;

  constructor(
    room: Size,
    readonly count: number,
  ) {
    const { left, top, right, bottom } = PADDING;
    const gaps = Math.max(count - 1, 1);
    this.step = Math.max(Math.floor((room.width - left - right) / gaps), CLOSEST);
    this.inner = { width: this.step * gaps, height: Math.max(room.height - top - bottom, 40) };
    this.outer = {
      width: this.inner.width + left + right,
      height: this.inner.height + top + bottom,
    };
  }

  x(axis: number): number {
    return PADDING.left + axis * this.step;
  }

  y(at: number): number {
    return PADDING.top + ((1 - at) / (1 - NONE_AT)) * this.inner.height;
  }

  /** The reverse of `y`. */
  at(y: number): number {
    return 1 - ((y - PADDING.top) / this.inner.height) * (1 - NONE_AT);
  }
}
