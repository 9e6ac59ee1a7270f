// Written by scripts/settings_types.py from strep_widgets/widgets/settings.py. Do not edit.
import type { Brush, Declaration, Filter, Limit, Weights, Workload, Zoom } from "./values";

export interface Declared {
  weights: Weights;
  aggregate: "mean" | "geometric" | "median" | "min" | "max";
  boundaries: string | number[] | Record<string, number[]>;
  missing: "zero" | "skip";
  limits: Record<string, Limit>;
  baseline: string | null;
  scale: "balanced" | "ratio" | "percentile";
  filters: Record<string, Filter>;
  current_dataset: string;
  current_task: string;
  current_environments: string[];
  show: "measurements" | "indices";
  issuer: string | null;
  x: string;
  y: string;
  badges: string[] | null;
  tolerance: number | Record<string, number>;
  color: string;
  highlight: string[];
  workload: Workload | null;
  listed: string[];
  parallel: string[] | null;
  past_x: string[];
  past_y: string[];
  across: string;
  around: "any" | "near";
  sort: { key: string; turned: boolean };
  search: string;
  selected_only: boolean;
  tab: string;
  ranges: Record<string, Brush>;
  zooms: Record<string, Zoom>;
}

export const DECLARED: Record<keyof Declared, Declaration> = {
  weights: { saved: "rules", at: "keys", among: "weights" },
  aggregate: { saved: "rules" },
  boundaries: { saved: "rules", at: "keys", among: "axes" },
  missing: { saved: "rules" },
  limits: { saved: "rules", at: "keys", among: "properties" },
  baseline: { saved: "rules" },
  scale: { saved: "rules" },
  filters: { saved: "rules", at: "keys", among: "filters" },
  current_dataset: { saved: "view" },
  current_task: { saved: "view" },
  current_environments: { saved: "view" },
  show: { saved: "view" },
  issuer: { saved: "view" },
  x: { saved: "view", at: "value", among: "axes" },
  y: { saved: "view", at: "value", among: "axes" },
  badges: { saved: "view", at: "items", among: "properties" },
  tolerance: { saved: "view", at: "keys", among: "properties" },
  color: { saved: "view", at: "value", among: "attributes" },
  highlight: { saved: "view" },
  workload: { saved: "view" },
  listed: { saved: "view", at: "items", among: "attributes" },
  parallel: { saved: "view", at: "items", among: "axes" },
  past_x: { saved: null, at: "items", among: "axes" },
  past_y: { saved: null, at: "items", among: "axes" },
  across: { saved: null, at: "value", among: "axes" },
  around: { saved: null },
  sort: { saved: null },
  search: { saved: null },
  selected_only: { saved: null },
  tab: { saved: null },
  ranges: { saved: null, at: "keys", among: "axes" },
  zooms: { saved: null },
};
