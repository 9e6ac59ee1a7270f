/** What is compared: the rows that pass the filters, on the chosen scale. */
import type { Filter, Value } from "../wire/types";
import {
  type Column,
  type Comparison,
  columnOf,
  rowsWhere,
  type ScaleName,
  type Texts,
} from "./comparison";
import { lastBy } from "./memo";
import { reach } from "./outcome";
import { SCALES } from "./scales";

/** Null where a row has no value. */
type Cell = Value | null;
/** By "method", or the id of a property or an attribute. */
type Filters = Record<string, Filter>;

interface Attributes {
  valuesIn(whole: Comparison, id: string): ((row: number) => Cell) | undefined;
}

export function testOf(filter: Filter): (value: Cell) => boolean {
  if ("range" in filter) {
    const [low, high] = reach(filter.range);
    return (value) => typeof value === "number" && value >= low && value <= high;
  }
  const listed = new Set<Cell>("keep" in filter ? filter.keep : filter.without);
  const keeps = "keep" in filter;
  return (value) => listed.has(value) === keeps;
}

/** What a filter looks at in each row; null where the row has no value. */
export function valuesOf(whole: Comparison, id: string, attributes: Attributes) {
  if (id === "method") return whole.method;
  const values = columnOf(whole, id)?.values;
  return values
    ? (row: number): Cell => values[row]
    : (attributes.valuesIn(whole, id) ?? (() => null));
}

export function passing(whole: Comparison, filters: Filters, attributes: Attributes) {
  const passes = new Uint8Array(whole.size).fill(1);
  for (const [id, filter] of Object.entries(filters)) {
    const [value, test] = [valuesOf(whole, id, attributes), testOf(filter)];
    for (let row = 0; row < passes.length; row++) if (!test(value(row))) passes[row] = 0;
  }
  return rowsWhere(passes);
}

/** Some rows as a comparison of their own, with the properties that any of them reports. */
export function among(whole: Comparison, kept: Int32Array): Comparison {
  if (kept.length === whole.size) return whole;
  const { unscored } = whole;
  const texts =
    (text: Texts): Texts =>
    (row) =>
      text(kept[row]);
  return {
    ...whole,
    size: kept.length,
    rows: kept.map((row) => whole.rows[row]),
    method: texts(whole.method),
    link: texts(whole.link),
    failure: texts(whole.failure),
    unscored: unscored && Uint8Array.from(kept, (row) => unscored[row]),
    scale: "ratio",
    details: whole.details.map((detail) => ({ ...detail, text: texts(detail.text) })),
    columns: whole.columns.map((c) => c.take(kept)).filter(({ best }) => Number.isFinite(best)),
  };
}

/** The same rows with other columns, which are put on the given scale. */
export const withColumns = (own: Comparison, columns: Column[], scale = own.scale): Comparison => ({
  ...own,
  scale,
  columns: SCALES[scale ?? "ratio"].columns(columns.map((column) => column.unscaled)),
});

const lastRescaled = lastBy<Comparison, Comparison>();

export const rescaled = (own: Comparison, scale: ScaleName): Comparison =>
  (own.scale ?? "ratio") === scale
    ? own
    : lastRescaled(own, scale, () => withColumns(own, own.columns, scale));

/** `whole` itself if neither filters nor scale change it. It may be left with no row. */
export function narrowed(
  whole: Comparison,
  filters: Filters,
  scale: ScaleName,
  attributes: Attributes,
): Comparison {
  const filtered = among(whole, passing(whole, filters, attributes));
  const byName = filters.method ? testOf(filters.method) : () => true;
  const failed = whole.failed.filter(byName);
  if (filtered === whole && scale === "ratio" && failed.length === whole.failed.length)
    return whole;
  return withColumns({ ...filtered, failed }, filtered.columns, scale);
}
