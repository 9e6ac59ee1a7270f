/** What Python sends. Properties are p0, p1, …; groups and their scores g0, g1, …. */

/** A user's name for something, as text and as Python source. */
export interface Named {
  text: string;
  literal: string;
}

export interface Property {
  name: Named;
  label: string;
  group: number;
  higher: boolean;
  icon: string;
  description: string;
  guessed: boolean;
  scale: "ratio" | "log" | "range" | "percentile";
  best: number | null;
  worst: number | null;
}

export interface Notice {
  message: string;
  warns: boolean;
}

export interface Catalog {
  revision: number;
  /** Whether every comparison is here, or only those that are shown. */
  whole: boolean;
  /** Whether there is a kernel to read the table again. */
  live: boolean;
  /** Which roles have a column. */
  roles: Record<"dataset" | "task" | "environment", boolean>;
  score: string;
  groups: { name: string; weight: Named; score: string }[];
  properties: Property[];
  benchmarks: { dataset: string[]; task: string[] };
  comparisons: { benchmark: number[]; environment: string[]; size: number[] };
  opening: Weights;
  notices: Notice[];
  report: { topic: string; value: string; finding: string; ok: boolean }[];
  caveat: string;
  columns: { name: string; role: string; reason: string; property: string | null }[];
  arguments: string[];
  settings: Record<string, unknown>;
}

export type Weights = Record<string, number>;
export type Limit = [number | null, number | null];
export const AGGREGATES = ["mean", "geometric", "median", "min", "max"] as const;
export type Aggregate = (typeof AGGREGATES)[number];

export interface Settings {
  weights: Weights;
  aggregate: Aggregate;
  missing: "zero" | "skip";
  limits: Record<string, Limit>;
  baseline: string | null;
  /** The comparisons on screen, all of one benchmark. */
  shown: number[];
  x: string;
  y: string;
  show: "measurements" | "indices";
  issuer: string | null;
  badges: string[] | null;
}

export interface Boundaries {
  given: unknown;
  /** The least values that earn A to D, for whatever is not rated within its comparison. */
  cuts: Record<string, number[]>;
}

export interface Snapshot {
  catalog: Catalog;
  blocks: DataView;
  refusal: string;
  settings: Settings;
  boundaries: Boundaries;
  selection: DataView;
  received: { page?: string; number?: number; error?: string };
}

/** An edit in the Columns panel; with neither direction nor group, the column is left out. */
export interface ColumnEdit {
  place: number;
  better?: string;
  groups?: string;
}

export type Patch = Partial<Settings> & { selection?: Int32Array; column?: ColumnEdit };

export interface Templates {
  specs: Record<string, object>;
  colours: Record<string, string>;
}
