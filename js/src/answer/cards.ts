/** What is said of each pick. The twin of `answer/cards.py`. */
import type { Kind, Pick, Shortlist, Tolerance } from "../analysis/shortlist";
import type { Column } from "../core/comparison";
import { capitalised, measurement } from "../core/format";
import type { Outcome } from "../core/outcome";
import { exactly } from "../label/rule-words";
import { joined, tradeOff } from "./trade-offs";
import { inSentence, inUnit, listed, say } from "./words";

const ORDER: Kind[] = ["best_value", "best_quality", "cheapest"];
const MOST_FIGURES = 3;
const PREFIX_AND_PLURAL = /^(?:[kKMGTP](?=[A-Z]))?(.{3,}?)s?$/;

export interface TitledPick extends Pick {
  title: string;
}

/** The qualities that have weight, or the costs, the weightiest first. */
export const weighted = (
  { comparison: { columns }, shares }: Outcome,
  quality: boolean,
): Column[] =>
  [...columns.keys()]
    .filter((j) => shares[j] > 0 && columns[j].property.quality === quality)
    .sort((a, b) => shares[b] - shares[a])
    .map((j) => columns[j]);

/** How near to the best quality the cheapest pick is. */
function near({ outcome, best }: Shortlist, tolerance: Tolerance): string {
  if (best < 0) return "";
  if (typeof tolerance === "number") {
    const [amount, count] = [`${exactly(100 * tolerance)} %`, weighted(outcome, true).length];
    return say(count > 1 ? "near.blend" : "near.amount", { amount, count });
  }
  const amounts = outcome.comparison.columns
    .filter(({ id }) => id in tolerance)
    .map(({ id, display, property }) =>
      say("near.property", {
        amount: inUnit(exactly(tolerance[id] * display.factor), display.unit),
        property: inSentence(property.label),
      }),
    );
  return say("near.amount", { amount: listed(amounts) || "0 %" });
}

/** The recommendation first. The first of a pick's kinds gives its mark in a chart. */
export function titled(list: Shortlist, tolerance: Tolerance): TitledPick[] {
  const values = { near: near(list, tolerance) };
  return list.picks.map(({ row, kinds: given }) => {
    const kinds = ORDER.filter((kind) => given.includes(kind));
    const titles = kinds.map((kind) => say(`pick.${kind}`, values).trimEnd());
    return { row, kinds, title: capitalised(listed(titles)) };
  });
}

const stemOf = (unit: string) => unit.replace(PREFIX_AND_PLURAL, "$1").toLowerCase();

/** Such as "latency 20.0 ms", but "8.37 GFLOP" where the label ends in the unit. */
function figure({ property: { label }, display, values }: Column, row: number): string {
  const [[head, per], [unit, below]] = [label.split(/ per |\//), display.unit.split("/")];
  const words = head.split(" ");
  const repeats = stemOf(words.pop() ?? "") === stemOf(unit) && !per === !below;
  return `${inSentence(repeats ? words.join(" ") : label)} ${measurement(values[row], display)}`.trim();
}

/** The weightiest quality and cost that a row reports; without both, all that have weight. */
function weightiest(outcome: Outcome, row: number): Column[] {
  const groups = [true, false].map((quality) =>
    weighted(outcome, quality).filter(({ values }) => !Number.isNaN(values[row])),
  );
  return groups.every((own) => own.length) ? groups.map(([first]) => first) : groups.flat();
}

export interface Texts {
  /** Against the best quality; empty for that method itself. */
  tradeOff: string;
  figures: string;
}

/**
 * For each of some rows. The best is measured in the properties in which the others are held
 * against it, and every row in those that have a limit.
 */
export function textsOf(list: Shortlist, rows: number[]): Texts[] {
  const { outcome } = list;
  const { columns } = outcome.comparison;
  const isBest = (row: number) => row === list.best || list.best < 0;
  const terms = rows.map((row) => (isBest(row) ? new Map() : tradeOff(list, row)));
  const named = (column: Column) =>
    rows.some((row, i) => terms[i].has(column) && !Number.isNaN(column.values[row]));
  const ofBest = columns.filter(named).sort((a, b) => +b.property.quality - +a.property.quality);
  const limited = columns.filter(({ id }) => id in outcome.rules.limits);
  return rows.map((row, i) => {
    const own = !isBest(row) ? [] : ofBest.length ? ofBest : weightiest(outcome, row);
    const measured = new Set([...own.slice(0, MOST_FIGURES), ...limited]);
    return {
      tradeOff: joined(terms[i].values()),
      figures: joined([...measured].map((column) => figure(column, row))),
    };
  });
}

/** Both in one line. */
export function particulars(list: Shortlist, row: number): string {
  const [{ tradeOff, figures }] = textsOf(list, [row]);
  return [tradeOff, figures].filter(Boolean).join("; ");
}
