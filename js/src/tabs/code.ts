/** The Python that gives what is on screen. */
import { sameJson } from "../store/deferred";
import type { Store } from "../store/store";
import { preset } from "../store/weighting";
import { groupOf, propertyOf } from "../wire/ids";

function literal(value: unknown): string {
  if (value === null) return "None";
  if (Array.isArray(value)) return `(${value.map(literal).join(", ")})`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, own]) => `${literal(key)}: ${literal(own)}`)
    .join(", ")}}`;
}

export function codeOf(store: Store): string {
  const catalog = store.catalog.value;
  const { weights, limits, aggregate, missing, baseline } = store.settings;
  const { given } = store.boundaries.value;
  const key = (id: string) =>
    (id[0] === "p" ? propertyOf(catalog, id).name : groupOf(catalog, id).weight).literal;
  const byName = (values: Record<string, unknown>) =>
    `{${Object.entries(values)
      .map(([id, value]) => `${key(id)}: ${literal(value)}`)
      .join(", ")}}`;
  const balanced = preset(catalog, () => true);
  const usual = sameJson(weights.value, balanced) && sameJson(catalog.opening, balanced);
  const options = [
    ...catalog.arguments,
    !usual && `weights=${byName(weights.value)}`,
    Object.keys(limits.value).length > 0 && `limits=${byName(limits.value)}`,
    aggregate.value !== "mean" && `aggregate=${literal(aggregate.value)}`,
    missing.value !== "zero" && `missing=${literal(missing.value)}`,
    baseline.value !== null && `baseline=${literal(baseline.value)}`,
    given !== "comparison" && `boundaries=${literal(given)}`,
  ].filter(Boolean);
  if (!options.length) return "StrepExplorer(df)";
  return `StrepExplorer(\n${["df", ...options].map((option) => `    ${option},\n`).join("")})`;
}
