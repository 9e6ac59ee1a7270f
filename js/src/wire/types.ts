/** What Python sends. `naming.ts` says how properties, groups and attributes are known here. */
import type { Declared } from "./declared";
import type { Weights } from "./values";

export type { Brush, Filter, Limit, Value, Weights, Workload, Zoom } from "./values";

/** A user's name for something. */
export interface Named {
  text: string;
}

export interface Property {
  name: Named;
  label: string;
  group: number;
  quality: boolean;
  /** The number of test cases, if it is a proportion of those. */
  samples: number | null;
  higher: boolean;
  /** That of the numbers as they stand. */
  unit: string;
  icon: string;
  description: string;
  guessed: boolean;
  scale: "ratio" | "log" | "range" | "percentile";
  /** The same text for percentiles of one measurement; otherwise empty. */
  family: string;
  best: number | null;
  worst: number | null;
  /** What it says about serving requests, as `Cost` in `workload.py`. */
  cost: {
    kind: "time" | "rate" | "energy" | "power" | "price";
    factor: number | null;
    per: number;
    found: boolean;
  } | null;
  /** How this library got it, if it did. */
  origin: "measured" | "sampled" | "counted" | "estimated" | "";
}

/** A column that describes a row and is not scored. */
export interface Attribute {
  id: string;
  name: Named;
  label: string;
  kind: "number" | "category";
  distinct: number;
  /** Whether it holds whole numbers only. */
  whole: boolean;
}

/** An attribute in one comparison. */
export interface AttributeColumn {
  attribute: Attribute;
  /** Each row's number, or its place in `categories`; NaN where it has none. */
  values: Float64Array;
  /** In order, and the same for every comparison. Numbers have none. */
  categories: string[];
  text: (row: number) => string;
}

export interface Notice {
  kind: string;
  finding: string;
  /** What to write in Python to change it. A report has none. */
  fix: string;
  warns: boolean;
  /** The ids of the columns that it names. */
  columns: string[];
  /** Whether it is about some rows only, which each comparison's `concerns` then names. */
  local: boolean;
}

export type Role =
  | ("method" | "dataset" | "task" | "environment")
  | ("repeat" | "attribute" | "property" | "ignored");

/** How the table was read. In the catalog, it says nothing of the columns that are not scored. */
export interface Reading {
  notices: Notice[];
  columns: { name: string; role: Role; reason: string; property: string | null }[];
  /** The part of a settings file that no slider changes. */
  settings: Record<string, unknown>;
}

export interface Catalog extends Reading {
  revision: number;
  /** Whether every comparison is here, or only those that are shown. */
  whole: boolean;
  /** False in a report. */
  live: boolean;
  /** Which roles have a column. */
  roles: Record<"dataset" | "task" | "environment", boolean>;
  score: string;
  /** The key of a filter on methods. */
  method: string;
  groups: { name: string; weight: Named; score: string }[];
  properties: Property[];
  benchmarks: { dataset: string[]; task: string[] };
  /** `removed` counts the rows that a report's author filtered out, which are not in the file. */
  comparisons: { benchmark: number[]; environment: string[]; size: number[]; removed?: number[] };
  /** In a report: how many methods have lost a row that way. */
  removed?: number;
  /** In a report: those of the author's filters that can be told without naming what is gone. */
  filtered?: string[];
  /** In a report: whether it opens with all datasets, or with the one on screen. */
  overview?: boolean;
  opening: Weights;
  report: { topic: string; value: string; finding: string; ok: boolean }[];
  caveat: string;
}

export type Aggregate = Declared["aggregate"];
export const AGGREGATES: readonly Aggregate[] = ["mean", "geometric", "median", "min", "max"];

export type Place = Pick<Declared, "current_dataset" | "current_task" | "current_environments">;

/** The settings in the page's terms. On the wire and in files they are `Declared`, by name. */
export interface Settings extends Omit<Declared, keyof Place> {
  /** The comparisons on screen, all of one benchmark. */
  shown: number[];
}

/** Bytes as a host delivers them, or as base64 from a report. */
export type Bytes = ArrayBufferView | ArrayBuffer | string | object;

export interface Snapshot {
  catalog: Catalog;
  blocks: Bytes;
  /** Those that a setting uses. */
  attributes: Bytes;
  settings: Declared;
  /** The least values that earn A to D, for whatever is not rated within its comparison. */
  cuts: Record<string, number[]>;
  selection: Bytes;
  edition?: number;
  refusal?: string;
}

/** An edit in the Columns tab. */
export interface ColumnEdit {
  column: string;
  role?: Role;
  better?: string;
  group?: string;
}

export type Patch = Partial<Settings> & { selection?: Int32Array };

/** Selected methods of one comparison, by name. */
export type Stretch = Place & { methods: string[] };

export type NamedPatch = Partial<Declared> & { selection?: Stretch[] };

export interface Templates {
  specs: Record<string, object>;
  colours: Record<string, string>;
}
