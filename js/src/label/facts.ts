/** Everything that a label says, before any layout. The twin of `label/facts.py`. */

export interface GroupFacts {
  name: string;
  /** 0 is A, 4 is E, and -1 is no rating. */
  grade: number;
  /** Its share of the weight, from 0 to 1. */
  share: number;
}

/** One of the properties reported in the comparison, in the schema's order. */
export interface PropertyFacts {
  label: string;
  group: string;
  higher: boolean;
  icon: string;
  /** `value` and `best` times `factor` are in `unit`. */
  factor: number;
  unit: string;
  /** null where this method does not report it. */
  value: number | null;
  best: number;
  grade: number;
  share: number;
}

export interface LabelFacts {
  method: string;
  /** null where the table has no such column. */
  dataset: string | null;
  task: string | null;
  environment: string | null;
  score: number | null;
  grade: number;
  /** null without a score, or outside the limits. */
  rank: number | null;
  /** How many methods have a rank, and how many are compared in all. */
  ranked: number;
  compared: number;
  aggregate: string;
  /** Each end of a limit, as in "Latency ≤ 50.0 ms". */
  limits: string[];
  groups: GroupFacts[];
  properties: PropertyFacts[];
  /** Positions in `properties` of the chosen badges; null for the default choice. */
  badges: number[] | null;
  url: string | null;
  issuer: string | null;
  /** YYYY-MM-DD */
  date: string;
  /** A fault of the whole database, or the empty string. */
  caveat: string;
}
