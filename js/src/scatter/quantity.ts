/**
 * What an axis, a colour or a column can show: a property, a score or an attribute.
 * The twin of `charts/_quantities.py`.
 */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { type Column, type Comparison, columnOf, groupsOf, rowNamed } from "../core/comparison";
import { capitalised, significant, thousands, titled, trimmed } from "../core/format";
import { extent, mapped } from "../core/indices";
import { lastBy } from "../core/memo";
import { ratedIndex } from "../core/outcome";
import type { Rated } from "../core/ranking";
import { SCALES } from "../core/scales";
import { sameItems, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { isAttribute, placeOf } from "../wire/naming";

export type Domain = [number, number];

export interface Quantity {
  label: string;
  unit: string;
  /** From the table's own numbers to `values`. */
  factor: number;
  title: string;
  /** Null for an attribute, of which no value is better. */
  higher: boolean | null;
  /** For each comparison on screen; NaN where a row has none. */
  values: Float64Array[];
  errors: (Float64Array | null)[];
  /** In the first environment. */
  rated?: Rated;
  /** If there are any, the values are positions among them. */
  categories: string[];
  extent: Domain;
  log: boolean;
  note: string;
  /** Its values are still on their way from the kernel. */
  waiting?: boolean;
}

const WIDE_RANGE = 50;
export const FEW = 12;

const nothing = ({ size }: Comparison) => new Float64Array(size).fill(NaN);
const spansDecades = ([low, high]: Domain) => low > 0 && high / low > WIDE_RANGE;

export function labelOf(store: Store, id: string): string {
  const { properties, groups } = store.catalog.value;
  if (id === "score") return "Score";
  if (isAttribute(id)) return store.attributes.get(id)?.label ?? id.slice(2);
  const place = placeOf(id);
  return id[0] === "p" ? properties[place].label : `${capitalised(groups[place].name)} score`;
}

/** A setting as one would type it: 0.001, 64 or 1e−5. */
export function plain(value: number, digits = 4): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e9)
    return (value < 0 ? "−" : "") + thousands(Math.abs(value));
  return trimmed(value, digits);
}

export function textOn({ unit, higher, categories }: Quantity, value: number): string {
  if (Number.isNaN(value)) return "–";
  if (higher === null) return categories[value] ?? plain(value);
  return `${significant(value)}${unit === "×" ? "" : " "}${unit}`.trimEnd();
}

/** The different values in ascending order, or null if there are more than `most`. */
export function stepsOf(values: Float64Array[], most = Infinity): number[] | null {
  const steps = new Set<number>();
  for (const own of values) {
    for (const value of own) if (!Number.isNaN(value) && steps.add(value).size > most) return null;
  }
  return [...steps].sort((a, b) => a - b);
}

function made(label: string, values: Float64Array[], rest: Partial<Quantity>): Quantity {
  const ends = values.map(extent);
  const [low, high] = [Math.min(...ends.map(([v]) => v)), Math.max(...ends.map(([, v]) => v))];
  const range: Domain = low <= high ? [low, high] : [0, 1];
  const usual = { unit: "", title: label, higher: true, errors: [], categories: [], note: "" };
  return { label, values, extent: range, log: spansDecades(range), factor: 1, ...usual, ...rest };
}

function scoreOf(store: Store, id: string, label: string): Quantity {
  const rated = store.outcomes.value.map((outcome) =>
    id === "score" || groupsOf(outcome.comparison).includes(placeOf(id))
      ? outcome.score(id)
      : undefined,
  );
  const values = store.shown.value.map((comparison, c) => rated[c]?.values ?? nothing(comparison));
  const title = `${label} (${SCALES[store.settings.scale.value].words})`;
  return made(label, values, { title, log: false, rated: rated[0] });
}

/** What turns each comparison's measurements into multiples of the baseline's; NaN without one. */
function ratiosTo(baseline: string, shown: Comparison[], columns: (Column | undefined)[]) {
  return columns.map((column, c) =>
    column ? Math.abs(1 / (column.values[rowNamed(shown[c], baseline)] || NaN)) : 1,
  );
}

function measurementOf(store: Store, columns: (Column | undefined)[], first: Column): Quantity {
  const [shown, baseline] = [store.shown.value, store.settings.baseline.value];
  const { label, higher } = first.property;
  let [factors, unit] = [columns.map(() => first.display.factor), first.display.unit];
  let [name, note] = [titled(label, unit), ""];
  if (baseline !== null) {
    const ratios = ratiosTo(baseline, shown, columns);
    if (!ratios.some(Number.isNaN))
      [factors, unit, name] = [ratios, "×", `${label} (× ${baseline})`];
    else if (shown.some((comparison) => rowNamed(comparison, baseline) >= 0))
      note = `plain ${label}, since the baseline ${baseline} gives no ratio for it`;
    else note = `plain measurements, since the baseline ${baseline} is not here`;
  }
  const scaled = (values: Float64Array, c: number) => mapped(values, (own) => own * factors[c]);
  const values = columns.map((column, c) => scaled(column?.values ?? nothing(shown[c]), c));
  const errors = columns.map((column, c) => (column?.errors ? scaled(column.errors, c) : null));
  const title = `${name}, ${higher ? "higher" : "lower"} is better`;
  const factor = unit === "×" ? 1 : factors[0];
  return made(label, values, { unit, factor, title, higher, errors, note });
}

function propertyOf(store: Store, id: string, label: string, indices: boolean): Quantity {
  const shown = store.shown.value;
  const columns = shown.map((comparison) => columnOf(comparison, id));
  const rated = columns[0] && ratedIndex(columns[0], store.cuts.value);
  const first = columns.find(Boolean);
  if (first && !indices) return { ...measurementOf(store, columns, first), rated };
  const values = columns.map((column, c) => column?.index ?? nothing(shown[c]));
  return first?.scale === "percentile"
    ? made(`${label} percentile`, values, { rated, log: false })
    : made(`${label} index`, values, { rated });
}

function attributeOf(store: Store, id: string, label: string): Quantity {
  const shown = store.shown.value;
  const columns = shown.map((comparison) => store.attributes.column(comparison, id));
  const finite = (value: number) => (Number.isFinite(value) ? value : NaN);
  const values = columns.map((own, c) => (own ? mapped(own.values, finite) : nothing(shown[c])));
  const categories = columns[0]?.categories ?? [];
  const steps = stepsOf(values, categories.length ? Infinity : FEW) ?? [];
  // A grid such as 0, 1e-5, 0.001 suits neither kind of scale.
  const grid = steps[0] === 0 && spansDecades([steps[1], steps[steps.length - 1]]);
  if (!categories.length && !grid)
    return made(label, values, { higher: null, waiting: columns.includes(undefined) });
  // Only the steps that occur on screen, set evenly.
  const places = new Map(steps.map((step, place) => [step, place]));
  const placed = values.map((own) => mapped(own, (value) => places.get(value) ?? NaN));
  const texts = steps.map((step) => categories[step] ?? plain(step));
  return made(label, placed, { higher: null, categories: texts });
}

const known = lastBy<Store, ReadonlySignal<Quantity>>();

/** A group's slider moves no group's score, so an axis that shows one is not drawn again. */
const sameScores = (a: Quantity, b: Quantity) =>
  a.rated === b.rated && a.title === b.title && sameItems(a.values, b.values);

/** Reactive, and the same object for every view until its values change. */
export function quantityOf(store: Store, id: string, indices = false): Quantity {
  function workOut(): Quantity {
    const label = labelOf(store, id);
    if (isAttribute(id)) return attributeOf(store, id, label);
    return id[0] === "p" ? propertyOf(store, id, label, indices) : scoreOf(store, id, label);
  }
  const make = () => (id[0] === "g" ? steady(workOut, sameScores) : computed(workOut));
  return known(store, "", make, `${indices && id[0] === "p"} ${id}`).value;
}

/** What is on one of the scatter's axes. */
export const quantityAlong = (store: Store, axis: "x" | "y"): Quantity =>
  quantityOf(store, store.settings[axis].value, store.settings.show.value === "indices");

/** From a value to how far along the domain it lies, from 0 to 1. */
export function fractionOn(log: boolean, domain: Domain): (value: number) => number {
  const turn = log ? Math.log : Number;
  const [low, span] = [turn(domain[0]), turn(domain[1]) - turn(domain[0])];
  return span ? (value) => (turn(value) - low) / span : (value) => value * 0 + 0.5;
}

export const valueOn = (log: boolean, [low, high]: Domain, fraction: number): number =>
  log ? low * (high / low) ** fraction : low + (high - low) * fraction;
