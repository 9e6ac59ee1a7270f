/** The comparisons on screen as CSV, with the columns and the guards of `export.to_csv`. */
import { columnOf, groupsOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { rounded } from "../core/weighing";
import { byRank } from "../leaderboard/order";
import type { Store } from "../store/store";
import { style } from "../style";
import { propertyOf } from "../wire/ids";
import type { Catalog } from "../wire/types";

export function cell(raw: string): string {
  const printable = raw.replace(/(?![\t\r\n\x80-\x9f])[\p{Cc}\p{Cs}]/gu, "\ufffd");
  const text = /^([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(printable) ? `'${printable}` : printable;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const number = (value = NaN) => (Number.isNaN(value) ? "" : String(value));

function linesOf(catalog: Catalog, outcome: Outcome, roles: string[], ids: string[]): string[] {
  const { comparison } = outcome;
  const { benchmark, environment } = comparison;
  const { dataset, task } = catalog.benchmarks;
  const setting: Record<string, string> = {
    dataset: dataset[benchmark],
    task: task[benchmark],
    environment,
  };
  const place = roles.map((role) => cell(setting[role]));
  const present = groupsOf(comparison);
  const groups = catalog.groups.map((_, g) =>
    present.includes(g) ? outcome.score(`g${g}`) : undefined,
  );
  const columns = ids.map((id) => columnOf(comparison, id));
  const [score, weighted] = [outcome.score(), outcome.shares.some(Boolean)];
  return Array.from(byRank([outcome]), (row) =>
    [
      cell(comparison.method(row)),
      ...place,
      number(score.values[row]),
      outcome.standing.rank[row] || "",
      style.letters[score.grade(row)],
      weighted ? rounded(outcome.coverage(row)) : "",
      ...groups.flatMap((own) => [number(own?.values[row]), own && style.letters[own.grade(row)]]),
      ...columns.map((column) => number(column?.values[row])),
    ].join(),
  );
}

export function csvOf(store: Store): string {
  const catalog = store.catalog.value;
  const roles = Object.entries(catalog.roles).flatMap(([role, has]) => (has ? [role] : []));
  const reported = new Set(store.shown.value.flatMap(({ columns }) => columns.map(({ id }) => id)));
  const ids = catalog.properties.map((_, p) => `p${p}`).filter((id) => reported.has(id));
  const theirs = ids.map((id) => propertyOf(catalog, id).name.text);
  const groups = catalog.groups.flatMap(({ name }) => [`${name}_score`, `${name}_rating`]);
  const ours: string[] = [];
  for (let name of ["method", ...roles, "score", "rank", "rating", "coverage", ...groups]) {
    while (theirs.includes(name) || ours.includes(name)) name = `strep_${name}`;
    ours.push(name);
  }
  const lines = store.outcomes.value.flatMap((outcome) => linesOf(catalog, outcome, roles, ids));
  return `${[...ours, ...theirs].map(cell).join()}\n${lines.join("\n")}\n`;
}
