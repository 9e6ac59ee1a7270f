/** One benchmark in one environment: its methods and their measurements. */
import type { Property } from "../wire/types";
import type { Display } from "./format";
import { extent, scale } from "./indices";
import type { Repeats } from "./repeats";

export type Texts = (row: number) => string;

export function taken(values: Float64Array, rows: Int32Array): Float64Array {
  const result = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) result[i] = values[rows[i]];
  return result;
}

/** The rows at which there is a 1. */
export function rowsWhere(mask: Uint8Array): Int32Array {
  const rows = new Int32Array(mask.length);
  let count = 0;
  for (let row = 0; row < mask.length; row++) if (mask[row]) rows[count++] = row;
  return rows.slice(0, count);
}

/** One property's measurements; NaN is "not reported". */
export class Column {
  #index?: Float64Array;
  #extent?: [number, number];

  constructor(
    readonly id: string,
    readonly property: Property,
    readonly display: Display,
    readonly values: Float64Array,
    /** Standard errors, from repeats or ± figures. */
    readonly errors: Float64Array | null,
  ) {}

  get index(): Float64Array {
    this.#index ??= scale(this.values, this.property);
    return this.#index;
  }

  get best(): number {
    this.#extent ??= extent(this.values);
    return this.#extent[this.property.higher ? 1 : 0];
  }

  /** 1 where higher is better and -1 where lower is. */
  get sign(): number {
    return this.property.higher ? 1 : -1;
  }

  /** These rows alone, which are then scaled among themselves. */
  take(rows: Int32Array): Column {
    const errors = this.errors && taken(this.errors, rows);
    return new Column(this.id, this.property, this.display, taken(this.values, rows), errors);
  }

  /** The same measurements on another scale. */
  describedAs(property: Property): Column {
    return new Column(this.id, property, this.display, this.values, this.errors);
  }
}

export interface Comparison {
  id: number;
  size: number;
  benchmark: number;
  environment: string;
  /** Each row's position in `scores.table`, ascending. */
  rows: Int32Array;
  method: Texts;
  link: Texts;
  details: { label: string; text: Texts }[];
  /** By kind of notice: the first few methods here that it concerns, and how many there are. */
  concerns: Record<string, { methods: string[]; count: number } | undefined>;
  /** The methods that have no row here, because all their runs failed. */
  failed: string[];
  columns: Column[];
  /** The single runs, where some method was repeated. */
  repeats?: Repeats | null;
  /** If filters or the scale have changed it: what it was before, and its rows there. */
  whole?: Comparison;
  kept?: Int32Array;
}

/** One method in one comparison. */
export interface Evaluation {
  comparison: Comparison;
  row: number;
}

export const columnOf = (comparison: Comparison, id: string): Column | undefined =>
  comparison.columns.find((column) => column.id === id);

/** One column for each property that any of the comparisons reports. */
export const columnsIn = (comparisons: Comparison[]): Column[] => [
  ...new Map(comparisons.flatMap(({ columns }) => columns.map((c) => [c.id, c] as const))).values(),
];

/** The groups that the comparison reports, in the catalog's order. */
export const groupsOf = ({ columns }: Comparison): number[] =>
  [...new Set(columns.map(({ property }) => property.group))].sort((a, b) => a - b);

export function rowNamed(comparison: Comparison, method: string | null): number {
  for (let row = 0; method !== null && row < comparison.size; row++) {
    if (comparison.method(row) === method) return row;
  }
  return -1;
}

export const same = (a: Evaluation | null, b: Evaluation | null): boolean =>
  a?.comparison === b?.comparison && a?.row === b?.row;
