/** What is said of each pick. The twin of `answer/cards.py`. */
import { greatest, least } from "d3-array";
import type { Kind, Pick, Shortlist, Tolerance } from "../analysis/shortlist";
import type { Column } from "../core/comparison";
import { nameAndUnit } from "../core/figure-names";
import { capitalised, exactly, significant } from "../core/format";
import type { Outcome } from "../core/outcome";
import { clipped } from "../core/weighing";
import { inSentence, inUnit, listed, say, twoDigits } from "./words";

/** A smaller ratio is given in per cent. */
export const TIMES_FROM = 2;
const NOTABLY_WORSE = 1.25;
const PLURAL = /([^su]|[A-Z])s$/;
const AMOUNT = /(time|memory|energy|power|compute|carbon|weight|usage)$/;
const ORDER: Kind[] = ["best_value", "best_quality", "cheapest"];
const MOST_FIGURES = 3;
const PREFIX_AND_PLURAL = /^(?:[kKMGTP](?=[A-Z]))?(.{3,}?)s?$/;

/** One property's measurement in a row, and the one that it is held against. */
interface Pair {
  column: Column;
  own: number;
  other: number;
}

/** From -1 to 1, above 0 where the row is the better. A missing value is the worst. */
function gain({ column, own, other }: Pair): number {
  if (Number.isNaN(own)) return -1;
  const lead = (own - other) / (Math.max(Math.abs(own), Math.abs(other)) || 1);
  return clipped(column.sign * lead, -1, 1);
}

type Phrase = "unreported" | "same" | "by" | "amount" | "times";

/** As in "fewer parameters" and "less time", but "lower latency". */
function term({ column, own, other }: Pair, key: Phrase, amount = ""): string {
  const property = inSentence(column.property.label);
  let both = property.endsWith("size") ? ["smaller", "larger"] : ["lower", "higher"];
  if (key !== "by" && PLURAL.test(property) && !column.property.higher) both = ["fewer", "more"];
  else if (key !== "by" && (column.display.unit === "%" || AMOUNT.test(property)))
    both = ["less", "more"];
  return say(`term.${key}`, { property, direction: both[Number(own > other)], amount });
}

export function difference(pair: Pair): string {
  const { column, own, other } = pair;
  if (Number.isNaN(own) || own === other) return term(pair, own === other ? "same" : "unreported");
  const { factor, unit } = column.display;
  const amount = inUnit(twoDigits(Math.abs(own - other) * factor), unit);
  return term(pair, unit ? "amount" : "by", amount);
}

export function ratio(pair: Pair): string {
  const { own, other } = pair;
  if (!(own > 0 && other > 0) || own === other) return difference(pair);
  const times = Math.max(own, other) / Math.min(own, other);
  if (times >= TIMES_FROM) return term(pair, "times", twoDigits(times));
  return term(pair, "amount", `${twoDigits(100 * Math.abs(own / other - 1))} %`);
}

/**
 * The quality in which `row` loses most against the best and the cost in which it saves most, with a
 * quality that it does not report and a cost that is notably worse.
 */
function tradeOff({ outcome, best }: Shortlist, row: number): Map<Column, string> {
  const pairs = outcome.comparison.columns
    .map((column, j) => ({ column, own: column.values[row], other: column.values[best], j }))
    .filter(({ other, j }) => outcome.shares[j] > 0 && !Number.isNaN(other));
  const weighed = (pair: Pair & { j: number }) => outcome.shares[pair.j] * gain(pair);
  const merits = pairs.filter(({ column }) => column.property.quality);
  const costs = pairs.filter(({ column }) => !column.property.quality);
  const reported = merits.filter(({ own }) => !Number.isNaN(own));
  // Around 0, a trifle is a large share of the value.
  const positive = reported.filter(({ other }) => other > 0);
  const lost = least(positive.length ? positive : reported, weighed);
  const lacking = merits.find(({ own }) => Number.isNaN(own));
  const [saved, paid] = [greatest(costs, weighed), least(costs, weighed)];
  const terms = new Map<Column, string>();
  for (const pair of [lost, lacking]) if (pair) terms.set(pair.column, difference(pair));
  if (saved) terms.set(saved.column, ratio(saved));
  if (paid && paid !== saved && gain(paid) <= 1 / NOTABLY_WORSE - 1)
    terms.set(paid.column, say("term.but", { term: ratio(paid) }));
  return terms;
}

/** "lower by 18, 10 times fewer" would read as a list of numbers. */
const joined = (parts: Iterable<string>): string =>
  [...parts].join(", ").replace(/(\d), (?=\d)/g, "$1; ");

export interface TitledPick extends Pick {
  title: string;
}

/** The qualities that have weight, or the costs, the weightiest first. */
const weighted = ({ comparison: { columns }, shares }: Outcome, quality: boolean): Column[] =>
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
    const said = list.outcome.comparison.size > 1 ? kinds : (["alone"] as const);
    const titles = said.map((kind) => say(`pick.${kind}`, values).trimEnd());
    return { row, kinds, title: capitalised(listed(titles)) };
  });
}

const stemOf = (unit: string) => unit.replace(PREFIX_AND_PLURAL, "$1").toLowerCase();

/** Such as "latency 20.0 ms", but "8.37 GFLOP" where the label ends in the unit. */
function figure({ property: { label }, display, values }: Column, row: number): string {
  const [[head, per], [unit, below]] = [label.split(/ per |\//), display.unit.split("/")];
  const words = head.split(" ");
  const repeats = stemOf(words.pop() ?? "") === stemOf(unit) && !per === !below;
  const [name, shown] = repeats
    ? [words.join(" "), display.unit]
    : nameAndUnit(label, display.unit);
  return `${inSentence(name)} ${significant(values[row] * display.factor)} ${shown}`.trim();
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
