/** The values that settings hold. */

export type Weights = Record<string, number>;
export type Limit = [number | null, number | null];
/** Text for a method or a category, and a number for a column of numbers. */
export type Value = string | number;
export type Filter = { range: Limit } | { keep: Value[] } | { without: Value[] };
/** The values that are brushed on a parallel axis, and whether rows with no value are too. */
export type Brush = { missing: boolean } & (
  | { range: Limit }
  | { multiples: Limit } // of the baseline's measurement
  | { keep: Value[] }
);
/** The visible part of each axis, in fractions of the whole. */
export type Zoom = Record<"x" | "y", [number, number]>;

/** The fields of Python's `Workload`. Columns go by their names' text here, not by id. */
export interface Workload {
  requests_per_day: number;
  time: string | null;
  energy: string | null;
  price: string | null;
  per: number | Record<string, number>;
  price_per_hour: number | null;
  price_per_kwh: number | null;
  g_per_kwh: number | null;
  currency: string;
}

/** What `widgets/settings.py` says of a setting. */
export interface Declaration {
  /** Its section of a settings file, if it has one. */
  saved: "rules" | "view" | null;
  /** Where its value names columns, and which of them it may name. */
  at?: "keys" | "items" | "value";
  among?: "weights" | "properties" | "axes" | "filters" | "attributes";
}
