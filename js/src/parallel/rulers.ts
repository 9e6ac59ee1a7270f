/** Quantities as upright axes. The twin of `charts/_parallel.py`. */
import { range } from "d3-array";
import { titled } from "../core/format";
import { lastBy } from "../core/memo";
import { joined } from "../leaderboard/order";
import { FEW, fractionOn, plain, type Quantity, quantityOf, stepsOf } from "../scatter/quantity";
import type { Store } from "../store/store";
import type { Size } from "../ui/scope";
import type { Value } from "../wire/types";

/** Values lie from 0 to 1, and a row that has none passes here, below them. */
export const NONE_AT = -0.1;
const MOST_TICKS = 16;
const MOST_DIGITS = 8;
const CLEARANCE = 0.07;

export interface Ruler {
  id: string;
  quantity: Quantity;
  title: string;
  /** For every row on screen, one comparison after another. */
  at: Float64Array;
  ticks: [number, string][];
  /** Where its values lie, if they are categories or few; otherwise null. */
  steps: number[] | null;
  /** The table's own value at each step. */
  levels: Value[];
  missing: boolean;
}

/** Without the last digits that arithmetic in binary leaves behind. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

export const isScore = ({ id }: Ruler): boolean => id === "score" || id[0] === "g";

/** The ends first, then a grid's own steps or round numbers. */
function tickValues({ categories, extent, log }: Quantity, steps: number[] | null): number[] {
  const stride = Math.ceil(categories.length / MOST_TICKS);
  if (categories.length) return [...categories.keys()].filter((place) => place % stride === 0);
  if (steps) return [...steps.slice(0, 1), ...steps.slice(-1), ...steps];
  const [low, high] = extent;
  if (log) {
    const powers = range(Math.ceil(Math.log10(low)), Math.floor(Math.log10(high)) + 1);
    return [low, high, ...powers.map((power) => Number(`1e${power}`))];
  }
  const power = Number(`1e${Math.floor(Math.log10((high - low) / 5))}`);
  const step = power * ([1, 2, 5].find((times) => (high - low) / (power * times) <= 6) ?? 10);
  const multiples = range(Math.ceil(low / step), Math.floor(high / step) + 1);
  return [low, high, ...multiples.map((n) => n * step)];
}

/** With three digits, or as many more as keep two from reading alike. */
function toldApart(values: number[], digits = 3): string[] {
  const texts = values.map((value) => plain(value, digits));
  const apart = new Set(texts).size === texts.length;
  return apart || digits === MOST_DIGITS ? texts : toldApart(values, digits + 1);
}

function levelsOf(store: Store, id: string, quantity: Quantity, steps: number[]): Value[] {
  if (!quantity.categories.length) return steps.map((step) => tidy(step / quantity.factor));
  if (store.attributes.get(id)?.kind !== "number") return quantity.categories;
  const columns = store.shown.value.map((own) => store.attributes.column(own, id)?.values);
  return stepsOf(columns.flatMap((own) => own ?? []))?.filter(Number.isFinite) ?? [];
}

function made(store: Store, id: string, quantity: Quantity): Ruler {
  const { categories, values, label, unit, higher } = quantity;
  const along = fractionOn(quantity.log, quantity.extent);
  const steps = categories.length ? [...categories.keys()] : stepsOf(values, FEW);
  const marked: number[] = [];
  for (const value of tickValues(quantity, steps)) {
    const clear = marked.every((other) => Math.abs(along(value) - along(other)) >= CLEARANCE);
    if (categories.length || clear) marked.push(value);
  }
  const texts = toldApart(marked);
  const ticks: Ruler["ticks"] = marked.map((own, i) => [along(own), categories[own] ?? texts[i]]);
  const at = joined(values, Float64Array);
  const missing = at.includes(NaN);
  for (let i = 0; i < at.length; i++) at[i] = Number.isNaN(at[i]) ? NONE_AT : along(at[i]);
  if (missing) ticks.push([NONE_AT, "none"]);
  const title = titled(label, unit) + (higher === null ? "" : higher ? " ↑" : " ↓");
  const levels = levelsOf(store, id, quantity, steps ?? []);
  return { id, quantity, title, at, ticks, steps: steps?.map(along) ?? null, levels, missing };
}

const rulers = lastBy<Quantity, Ruler>();

/** The same object for as long as the quantity is. */
export function rulerOf(store: Store, id: string): Ruler {
  const quantity = quantityOf(store, id);
  return rulers(quantity, id, () => made(store, id, quantity));
}

export const PADDING = { left: 46, top: 34, right: 26, bottom: 8 };
/** Axes leave room for each other's ticks and titles; the plot scrolls instead. */
const CLOSEST = 64;

/** Where the axes stand, in pixels from the corner of a plot of some size. */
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
