/** Everything that a label says, before any layout. `label/facts.py` has the same shapes. */

/** The origin of a figure that this library did not get by itself. */
export const REPORTED = "reported";

/** A letter from A to E, or null. */
export type Rating = string | null;

/** A rule that is not the default. */
export interface Term {
  kind: string;
  text: string;
}

export interface GroupFacts {
  name: string;
  rating: Rating;
  /** Its share of the weight, from 0 to 1. */
  share: number;
}

/** One of the properties reported in the comparison, in the schema's order. */
export interface PropertyFacts {
  column: string;
  label: string;
  group: string;
  higher: boolean;
  icon: string;
  origin: string;
  /** `value` times `factor` is in `unit`. */
  factor: number;
  unit: string;
  /** null where this method does not report it. */
  value: number | null;
  /** As it is printed, and only if it is, since it may be a rival's. */
  best: string | null;
  rating: Rating;
  share: number;
}

export interface LabelFacts {
  method: string;
  /** null where the table has no such column. */
  dataset: string | null;
  task: string | null;
  environment: string | null;
  score: number | null;
  rating: Rating;
  /** The least scores that earn A to D, where they are fixed. */
  cuts: number[] | null;
  /** null without a score, or outside the limits. */
  rank: number | null;
  /** How many methods have a rank, and how many are compared in all. */
  ranked: number;
  compared: number;
  aggregate: string;
  terms: Term[];
  groups: GroupFacts[];
  properties: PropertyFacts[];
  /** Positions in `properties` of those that are shown. */
  badges: number[];
  url: string | null;
  issuer: string | null;
  /** YYYY-MM-DD */
  date: string;
  /** A fault of the whole database, or the empty string. */
  caveat: string;
  digest: string;
}
