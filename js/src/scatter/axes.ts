/** What an axis shows: a property, a group's score or the score. As `charts/_scatter_data.py`. */
import { type Comparison, columnOf, groupsOf, rowNamed } from "../core/comparison";
import { capitalised, significant, titled } from "../core/format";
import { extent, mapped } from "../core/indices";
import { ratedIndex } from "../core/outcome";
import type { Rated } from "../core/ranking";
import type { Store } from "../store/store";
import { placeOf } from "../wire/ids";
import type { Catalog } from "../wire/types";

export type Domain = [number, number];

export interface Axis {
  label: string;
  unit: string;
  title: string;
  higher: boolean;
  log: boolean;
  domain: Domain;
  /** The worst values that earn A to D in the first environment; empty where nothing is rated. */
  cuts: number[];
  /** For each comparison on screen. */
  values: Float64Array[];
  errors: (Float64Array | null)[];
}

type Series = Pick<Axis, "label" | "unit" | "title" | "higher" | "values" | "errors"> & {
  rated?: Rated;
};

const WIDE_RANGE = 50;
const MARGIN = 0.06;

const nothing = ({ size }: Comparison) => new Float64Array(size).fill(NaN);

export function axisLabel({ properties, groups }: Catalog, id: string): string {
  if (id === "score") return "Score";
  const place = placeOf(id);
  return id[0] === "p" ? properties[place].label : `${capitalised(groups[place].name)} score`;
}

export const textOn = ({ unit }: Axis, value: number): string =>
  Number.isNaN(value) ? "–" : `${significant(value)}${unit === "×" ? "" : " "}${unit}`.trimEnd();

function scoreSeries(store: Store, id: string, label: string): Series {
  const rated = store.outcomes.value.map((outcome) =>
    id === "score" || groupsOf(outcome.comparison).includes(placeOf(id))
      ? outcome.score(id)
      : undefined,
  );
  const values = store.shown.value.map((comparison, c) => rated[c]?.values ?? nothing(comparison));
  return { label, unit: "", title: label, higher: true, values, errors: [], rated: rated[0] };
}

function propertySeries(store: Store, id: string, label: string): Series {
  const shown = store.shown.value;
  const columns = shown.map((comparison) => columnOf(comparison, id));
  const rated = columns[0] && ratedIndex(columns[0], store.boundaries.value.cuts);
  const first = columns.find(Boolean);
  if (!first || store.settings.show.value === "indices") {
    const values = columns.map((column, c) => column?.index ?? nothing(shown[c]));
    const title = `${label} index`;
    return { label: title, unit: "", title, higher: true, values, errors: [], rated };
  }
  const baseline = store.settings.baseline.value;
  const factors = columns.map((column, c) =>
    baseline === null
      ? first.display.factor
      : Math.abs(1 / (column?.values[rowNamed(shown[c], baseline)] || NaN)),
  );
  const scaled = (values: Float64Array, c: number) => mapped(values, (own) => own * factors[c]);
  const { higher } = first.property;
  const name = titled(label, baseline === null ? first.display.unit : `× ${baseline}`);
  return {
    label,
    unit: baseline === null ? first.display.unit : "×",
    title: `${name}, ${higher ? "higher" : "lower"} is better`,
    higher,
    values: columns.map((column, c) => scaled(column?.values ?? nothing(shown[c]), c)),
    errors: columns.map((column, c) => (column?.errors ? scaled(column.errors, c) : null)),
    rated,
  };
}

function cutsOf({ rated, higher, values: [values] }: Series): number[] {
  if (!rated) return [];
  const sign = higher ? 1 : -1;
  const least = new Float64Array(5).fill(Infinity);
  for (let row = 0; row < values.length; row++) {
    const grade = rated.grade(row);
    if (grade >= 0 && sign * values[row] < least[grade]) least[grade] = sign * values[row];
  }
  if (!least.some(Number.isFinite)) return [];
  return [1, 2, 3, 4].map((count) => sign * Math.min(...least.subarray(0, count)));
}

function padded(low: number, high: number, log: boolean): Domain {
  if (low > high) return [0, 1];
  if (log) return [low / (high / low) ** MARGIN, high * (high / low) ** MARGIN];
  const margin = (high - low) * MARGIN || Math.abs(high) * 0.1 || 1;
  return [low - margin, high + margin];
}

export function axisOf(store: Store, id: string): Axis {
  const measured = id[0] === "p";
  const label = axisLabel(store.catalog.value, id);
  const series = (measured ? propertySeries : scoreSeries)(store, id, label);
  const ends = series.values.map(extent);
  const low = Math.min(...ends.map(([own]) => own));
  const high = Math.max(...ends.map(([, own]) => own));
  const log = measured && low > 0 && high / low > WIDE_RANGE;
  return { ...series, log, domain: padded(low, high, log), cuts: cutsOf(series) };
}

/** From a value to how far along the domain it lies, from 0 to 1. */
export function fractionOn(log: boolean, domain: Domain): (value: number) => number {
  const turn = log ? Math.log : Number;
  const [low, span] = [turn(domain[0]), turn(domain[1]) - turn(domain[0])];
  return (value) => (turn(value) - low) / span;
}

export const valueOn = (log: boolean, [low, high]: Domain, fraction: number): number =>
  log ? low * (high / low) ** fraction : low + (high - low) * fraction;
