/** The rules in words, for labels, tables and figures. The twin of `core/rule_words.py`. */
import { nameAndUnit } from "../core/figure-names";
import { counted, exactly, thousands } from "../core/format";
import { nameOf, propertyOf } from "../wire/naming";
import type { Catalog, Filter, Limit, Value } from "../wire/types";

const NAMED = 3;
const LONGEST_NAME = 40;
const SINGULAR = ["thousands", "millions", "billions", "trillions"];

/** Such as "only Parameters ≤ 10 billion". `id` is the filter's key in the settings. */
export function filterText(catalog: Catalog, id: string, filter: Filter): string {
  const isProperty = id[0] === "p";
  const label = isProperty ? propertyOf(catalog, id).label : nameOf(catalog, id);
  if ("range" in filter) {
    const [name, unit] = nameAndUnit(label, isProperty ? propertyOf(catalog, id).unit : "");
    return `only ${name} ${rangeText(filter.range, unit)}`;
  }
  const [word, values] = "keep" in filter ? ["only", filter.keep] : ["without", filter.without];
  if (id !== "method") return `${word} ${label} ${some(values)}`;
  const few = values.length > 0 && values.length <= NAMED && word === "without";
  return `${word} ${few ? some(values.toSorted()) : counted(values.length, "chosen method")}`;
}

/** With the ends as they were given, so that two different ranges never read alike. */
export function rangeText([low, high]: Limit, unit: string): string {
  if (low === null) return `≤ ${amount(high ?? 0, unit)}`;
  if (high === null) return `≥ ${amount(low, unit)}`;
  return `${exactly(unit === "fraction" ? low * 100 : low)} to ${amount(high, unit)}`;
}

export function amount(value: number, unit: string): string {
  if (unit === "fraction") return `${exactly(value * 100)} %`;
  return `${exactly(value)} ${SINGULAR.includes(unit) ? unit.slice(0, -1) : unit}`.trimEnd();
}

/** The twin of `shorten` in `core/errors.py`. */
export function cutShort(text: string, most: number): string {
  const all = [...text];
  return all.length <= most ? text : `${all.slice(0, most - 1).join("")}…`;
}

function named(value: Value): string {
  if (typeof value === "number") return exactly(value);
  return cutShort(value.trim() || "unknown", LONGEST_NAME);
}

/** The first few, and a count of the rest. */
export function some(values: Value[]): string {
  const more = values.length > NAMED ? ` and ${thousands(values.length - NAMED)} more` : "";
  return values.slice(0, NAMED).map(named).join(", ") + more;
}
