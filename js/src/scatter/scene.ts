/** Where every point lies, for a plot of some size under some zoom. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { count, sum } from "d3-array";
import { frontOf } from "../analysis/pareto";
import type { Evaluation } from "../core/comparison";
import { eligibleIn } from "../core/outcome";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import type { Size } from "../ui/scope";
import { axisOf } from "./axes";
import { colouringOf } from "./colours";
import { highlighted, picked } from "./marks";
import { fractionOn } from "./quantity";
import { Zoom } from "./zoom";

/** One comparison's points in pixels; `x` is NaN where a point is missing or out of view. */
interface Pixels {
  x: Float32Array;
  y: Float32Array;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const REACH = 14;
const OBSTACLES = 400;
const MOST_RINGED = 40;

export class Scene {
  constructor(
    readonly store: Store,
    readonly size: ReadonlySignal<Size>,
  ) {
    this.zoom = new Zoom(store, () => ({ x: this.x.value, y: this.y.value }));
  }

  readonly x = computed(() => axisOf(this.store, "x"));
  readonly y = computed(() => axisOf(this.store, "y"));
  readonly colouring = computed(() => colouringOf(this.store));
  readonly highlighted = computed(() => highlighted(this.store));
  readonly marks = computed(() => [...this.highlighted.value, ...picked(this.store)]);

  /** The selected rows, unless they are too many to ring. */
  readonly ringed = steady(
    () => (this.store.selected.value.length > MOST_RINGED ? [] : this.store.selected.value),
    (a, b) => a === b || a.length + b.length === 0,
  );
  readonly zoom: Zoom;

  readonly count = computed(() => sum(this.store.shown.value, ({ size }) => size));

  /** How many points lack one of the two values. */
  readonly hidden = computed(() => {
    const [across, up] = [this.x.value.at, this.y.value.at];
    return this.count.value - sum(across, (xs, c) => count(xs.map((x, row) => x + up[c][row])));
  });

  readonly pixels = computed((): Pixels[] => {
    const { width, height } = this.size.value;
    const across = fractionOn(this.x.value.log, this.zoom.domains.value.x);
    const up = fractionOn(this.y.value.log, this.zoom.domains.value.y);
    return this.x.value.at.map((xs, c) => {
      const ys = this.y.value.at[c];
      const [x, y] = [new Float32Array(xs.length), new Float32Array(xs.length)];
      for (let row = 0; row < xs.length; row++) {
        const a = across(xs[row]);
        const b = up(ys[row]);
        x[row] = a >= 0 && a <= 1 && b >= 0 && b <= 1 ? a * width : NaN;
        y[row] = (1 - b) * height;
      }
      return { x, y };
    });
  });

  readonly inView = computed(() => sum(this.pixels.value, ({ x }) => count(x)));

  /** The rows on each comparison's Pareto front. An attribute's axis has none. */
  readonly fronts = computed(() => {
    const [x, y] = [this.x.value, this.y.value];
    const [across, up] = [x, y].map(({ higher }) => (higher ? 1 : -1));
    return this.store.shown.value.map((comparison, c) => {
      if (x.higher === null || y.higher === null) return [];
      const [xs, ys] = [x.at[c], y.at[c]];
      const eligible = eligibleIn(comparison, this.store.settings.limits.value);
      return frontOf(
        [...xs.keys()].filter((row) => eligible[row] && !Number.isNaN(xs[row] + ys[row])),
        (row) => across * xs[row],
        (row) => up * ys[row],
      );
    });
  });

  /** What names keep clear of: the front, and some points that stand in for the cloud. */
  readonly obstacles = computed(() => {
    const [found, step]: [number[], number] = [[], Math.ceil(this.count.value / OBSTACLES)];
    this.pixels.value.forEach(({ x, y }, c) => {
      for (let row = 0; row < x.length; row += step) found.push(x[row], y[row], 0);
      for (const row of this.fronts.value[c].slice(0, OBSTACLES)) found.push(x[row], y[row], 1);
    });
    return found;
  });

  /** A point's place in pixels, if it is in view. */
  at({ comparison, row }: Evaluation): [number, number] | null {
    const { x, y } = this.pixels.value[this.store.shown.value.indexOf(comparison)];
    return Number.isNaN(x[row]) ? null : [x[row], y[row]];
  }

  nearest(left: number, top: number): Evaluation | null {
    let [found, least]: [Evaluation | null, number] = [null, REACH ** 2];
    this.pixels.value.forEach(({ x, y }, c) => {
      for (let row = 0; row < x.length; row++) {
        const distance = (x[row] - left) ** 2 + (y[row] - top) ** 2;
        if (distance < least)
          [found, least] = [{ comparison: this.store.shown.value[c], row }, distance];
      }
    });
    return found;
  }

  /** The positions in `scores.table` of the points in a box. */
  within({ left, top, right, bottom }: Box): number[] {
    return this.pixels.value.flatMap(({ x, y }, c) => {
      const inside = (_: number, row: number) =>
        x[row] >= left && x[row] <= right && y[row] >= top && y[row] <= bottom;
      return [...this.store.shown.value[c].rows.filter(inside)];
    });
  }
}
