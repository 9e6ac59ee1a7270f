/** What one row gives up and gains against another. The twin of `answer/trade_offs.py`. */
import type { Shortlist } from "../analysis/shortlist";
import type { Column } from "../core/comparison";
import { inSentence, inUnit, say, twoDigits } from "./words";

/** A smaller ratio is given in per cent. */
export const TIMES_FROM = 2;
const NOTABLY_WORSE = 1.25;
const PLURAL = /([^su]|[A-Z])s$/;
const AMOUNT = /(time|memory|energy|power|compute|carbon|weight|usage)$/;

/** One property's measurement in a row, and the one that it is held against. */
export interface Pair {
  column: Column;
  own: number;
  other: number;
}

/** The parts of a trade-off, by the property that each speaks of. */
export type Terms = Map<Column, string>;

/** From -1 to 1, above 0 where the row is the better. A missing value is the worst. */
function gain({ column, own, other }: Pair): number {
  if (Number.isNaN(own)) return -1;
  const lead = (own - other) / (Math.max(Math.abs(own), Math.abs(other)) || 1);
  return Math.max(-1, Math.min(1, column.sign * lead));
}

/** As in "fewer parameters" and "less time", but "lower latency". */
function term(
  { column, own, other }: Pair,
  key: "unreported" | "same" | "by" | "amount" | "times",
  values = {},
): string {
  const property = inSentence(column.property.label);
  let both = property.endsWith("size") ? ["smaller", "larger"] : ["lower", "higher"];
  if (key !== "by" && PLURAL.test(property) && !column.property.higher) both = ["fewer", "more"];
  else if (key !== "by" && (column.display.unit === "%" || AMOUNT.test(property)))
    both = ["less", "more"];
  return say(`term.${key}`, { property, direction: both[Number(own > other)], ...values });
}

export function difference(pair: Pair): string {
  const { column, own, other } = pair;
  if (Number.isNaN(own) || own === other) return term(pair, own === other ? "same" : "unreported");
  const { factor, unit } = column.display;
  const amount = inUnit(twoDigits(Math.abs(own - other) * factor), unit);
  return term(pair, unit ? "amount" : "by", { amount });
}

export function ratio(pair: Pair): string {
  const { own, other } = pair;
  if (!(own > 0 && other > 0) || own === other) return difference(pair);
  const times = Math.max(own, other) / Math.min(own, other);
  if (times >= TIMES_FROM) return term(pair, "times", { times: twoDigits(times) });
  return term(pair, "amount", { amount: `${twoDigits(100 * Math.abs(own / other - 1))} %` });
}

/**
 * The quality in which `row` loses most against the best and the cost in which it saves most, with a
 * quality that it does not report and a cost that is notably worse.
 */
export function tradeOff({ outcome, best }: Shortlist, row: number): Terms {
  const pairs = outcome.comparison.columns
    .map((column, j) => {
      const pair = { column, own: column.values[row], other: column.values[best] };
      const share = outcome.shares[j];
      return { ...pair, share, weighted: share * gain(pair) };
    })
    .filter(({ share, other }) => share > 0 && !Number.isNaN(other));
  const least = (among: typeof pairs) => among.reduce((a, b) => (b.weighted < a.weighted ? b : a));
  const merits = pairs.filter(({ column }) => column.property.quality);
  const costs = pairs.filter(({ column }) => !column.property.quality);
  const reported = merits.filter(({ own }) => !Number.isNaN(own));
  // Around 0, a trifle is a large share of the value.
  const positive = reported.filter(({ other }) => other > 0);
  const lost = reported.length ? [least(positive.length ? positive : reported)] : [];
  lost.push(...merits.filter(({ own }) => Number.isNaN(own)).slice(0, 1));
  const terms: Terms = new Map(lost.map((pair) => [pair.column, difference(pair)]));
  if (!costs.length) return terms;
  const [saved, paid] = [costs.reduce((a, b) => (b.weighted > a.weighted ? b : a)), least(costs)];
  terms.set(saved.column, ratio(saved));
  if (paid !== saved && gain(paid) <= 1 / NOTABLY_WORSE - 1)
    terms.set(paid.column, say("term.but", { term: ratio(paid) }));
  return terms;
}

/** "lower by 18, 10 times fewer" would read as a list of numbers. */
export const joined = (parts: Iterable<string>): string =>
  [...parts].join(", ").replace(/(\d), (?=\d)/g, "$1; ");
