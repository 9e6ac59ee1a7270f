/** One benchmark in one environment: its methods and their measurements. */
import type { Property, Settings } from "../wire/types";
import type { Display } from "./format";
import { againstBest, extent, scale } from "./indices";
import { once } from "./memo";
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

export type ScaleName = Settings["scale"];

export interface Counting {
  /** Whether it has a share of its group's weight. */
  counts: boolean;
  /** Why it has none, or less than a full one; otherwise empty. */
  reason: string;
  /** The same text for percentiles that share one weight; otherwise empty. */
  family: string;
}

const gapsOf = once((values: Float64Array) => {
  const gaps: number[] = [];
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) gaps.push(row);
  return gaps;
});
const extentOf = once(extent);

/** One property's measurements; NaN is "not reported". A table's scale makes a changed copy. */
export class Column implements Counting {
  /** The one in force: the property's own, or else the table's. */
  readonly scale: Property["scale"] | ScaleName;
  readonly counts: boolean = true;
  readonly reason: string = "";
  readonly family: string = "";
  /** On the balanced scale: k or m, and 1 or 100 if it is scaled as its complement, else 0. */
  readonly curve?: { bend: number; whole: number };
  /** As it was before the table's scale. */
  readonly unscaled: Column = this;
  readonly makeIndex = () => scale(this.values, this.property);
  #index?: Float64Array;
  #ratio?: Float64Array;

  constructor(
    readonly id: string,
    readonly property: Property,
    readonly display: Display,
    readonly values: Float64Array,
    /** Standard errors, from repeats, ± figures or the size of the test set. */
    readonly errors: Float64Array | null,
    /** The id of a cost that it only restates. */
    readonly restates: string | null = null,
  ) {
    this.scale = property.scale;
  }

  get index(): Float64Array {
    this.#index ??= this.makeIndex();
    return this.#index;
  }

  /** A property with a scale or a fixed end of its own keeps that. */
  get followsTable(): boolean {
    const { scale, best, worst } = this.property;
    return scale === "ratio" && best === null && worst === null;
  }

  /** The paper's index with no fixed end, whatever the scale. */
  get ratio(): Float64Array {
    if (this.followsTable) return this.unscaled.index;
    this.#ratio ??= againstBest(this.values, this.property.higher);
    return this.#ratio;
  }

  /** The rows that do not report it. */
  get gaps(): number[] {
    return gapsOf(this.values);
  }

  get best(): number {
    return extentOf(this.values)[this.property.higher ? 1 : 0];
  }

  /** 1 where higher is better and -1 where lower is. */
  get sign(): number {
    return this.property.higher ? 1 : -1;
  }

  /** Other measurements of the same property, on the ratio scale. */
  with(values: Float64Array, errors: Float64Array | null = null, restates = this.restates): Column {
    return new Column(this.id, this.property, this.display, values, errors, restates);
  }

  /** These rows alone, which are then scaled among themselves. */
  take(rows: Int32Array): Column {
    return this.with(taken(this.values, rows), this.errors && taken(this.errors, rows));
  }

  /** What a table's scale makes of it. */
  on(scaling: Partial<Counting & Pick<Column, "scale" | "curve" | "makeIndex">>): Column {
    const kept = { unscaled: this, makeIndex: () => this.index };
    return Object.assign(this.with(this.values, this.errors), kept, scaling);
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
  /** Such as "1 of 3 runs failed"; empty where none did. */
  failure: Texts;
  /** 1 for the rows that have no score, since a cost says that their every run failed. */
  unscored: Uint8Array | null;
  columns: Column[];
  /** That of `columns`, if it is not the ratio scale. */
  scale?: ScaleName;
  /** The single runs, where some method was repeated. */
  repeats?: Repeats | null;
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

export const byGroup = (columns: Column[]): Column[] =>
  columns.toSorted((a, b) => a.property.group - b.property.group);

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
