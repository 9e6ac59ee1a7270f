/** The comparisons on screen as CSV. The twin of `to_csv` in `export/_csv.py`. */

import { namesByRole } from "../answer/places";
import { columnOf, groupsOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { rounded } from "../core/weighing";
import { rulesInWords } from "../label/terms";
import { byRank } from "../leaderboard/order";
import type { Store } from "../store/store";
import { style } from "../style";
import { isAttribute, nameOf } from "../wire/naming";
import type { Value } from "../wire/types";

function cell(raw: Value | null | undefined): string {
  if (typeof raw !== "string") return Number.isNaN(raw ?? NaN) ? "" : String(raw);
  const printable = raw.replace(/(?![\t\r\n\x80-\x9f])[\p{Cc}\p{Cs}]/gu, "\ufffd");
  const text = /^'*([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(printable) ? `'${printable}` : printable;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function linesOf(store: Store, outcome: Outcome, ids: string[], note: (name: string) => string[]) {
  const [catalog, { comparison }] = [store.catalog.value, outcome];
  const place = namesByRole(catalog, comparison).map(([, name]) => name);
  const present = groupsOf(comparison);
  const groups = catalog.groups.map((_, g) =>
    present.includes(g) ? outcome.score(`g${g}`) : undefined,
  );
  const columns = ids.map((id) => {
    if (isAttribute(id)) return store.attributes.valuesIn(comparison, id);
    const column = columnOf(comparison, id);
    const isCost = column && !column.property.quality;
    return (row: number) =>
      isCost && comparison.unscored?.[row] && Number.isNaN(column.values[row])
        ? "failed"
        : column?.values[row];
  });
  const [score, weighted] = [outcome.score(), outcome.shares.some(Boolean)];
  return Array.from(byRank([outcome]), (row) =>
    [
      comparison.method(row),
      ...place,
      score.values[row],
      outcome.standing.rank[row] || "",
      style.letters[score.grade(row)],
      weighted ? rounded(outcome.coverage(row)) : "",
      ...groups.flatMap((own) => [own?.values[row], own && style.letters[own.grade(row)]]),
      ...note(comparison.method(row)),
      ...columns.map((value) => value?.(row)),
    ]
      .map(cell)
      .join(),
  );
}

export const inTableOrder = (outcomes: Outcome[]) =>
  outcomes.toSorted((a, b) => a.comparison.rows[0] - b.comparison.rows[0]);

/** The attributes that are filtered by come last, so that the settings fit this table too. */
export function csvFile(store: Store): string {
  const catalog = store.catalog.value;
  // Where ratings depend on every comparison, the file needs them all to give the same ratings.
  const needsAll = store.settings.boundaries.value === "database";
  const outcomes = inTableOrder(needsAll ? store.everyOutcome.value : store.outcomes.value);
  const roles = Object.entries(catalog.roles).flatMap(([role, has]) => (has ? [role] : []));
  const reported = new Set(
    outcomes.flatMap(({ comparison }) => comparison.columns.map((c) => c.id)),
  );
  const ids = [
    ...catalog.properties.map((_, p) => `p${p}`).filter((id) => reported.has(id)),
    ...Object.keys(store.settings.filters.value).filter(isAttribute),
  ];
  const [rules, own] = [rulesInWords(store), new Set(store.settings.highlight.value)];
  const noted = rules.length > 0 || own.size > 0;
  const note = (name: string) =>
    noted ? [[...(own.has(name) ? ["highlighted"] : []), ...rules].join("; ")] : [];
  const theirs = ids.map((id) => nameOf(catalog, id));
  const computed = ["score", "rank", "rating", "coverage"];
  const groups = catalog.groups.flatMap(({ name }) => [`${name}_score`, `${name}_rating`]);
  const ours: string[] = [];
  for (let name of ["method", ...roles, ...computed, ...groups, ...(noted ? ["note"] : [])]) {
    while (theirs.includes(name) || ours.includes(name)) name = `strep_${name}`;
    ours.push(name);
  }
  const lines = outcomes.flatMap((outcome) => linesOf(store, outcome, ids, note));
  return `${[...ours, ...theirs].map(cell).join()}\n${lines.join("\n")}\n`;
}
