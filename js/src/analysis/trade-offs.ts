/** What one row gives up and gains against another. The twin of `core/trade_offs.py`. */
import type { Column } from "../core/comparison";
import { significant } from "../core/format";
import type { Outcome } from "../core/outcome";

/** A smaller ratio is given in per cent. */
const TIMES_FROM = 2;
const NOTABLY_WORSE = 1.25;
const PLURAL = /([^su]|[A-Z])s$/;
const AMOUNT = /(time|memory|energy|power|compute|carbon|weight|usage)$/;

/** One property's measurement in the row, and in the one that it is held against. */
interface Pair {
  column: Column;
  label: string;
  share: number;
  own: number;
  other: number;
}

/** One part of a trade-off, and the property that it speaks of. */
export interface Term {
  column: Column;
  text: string;
}

/** Without the capitals of ordinary words; names such as "BLEU" and "HellaSwag" keep theirs. */
export const inSentence = (label: string): string =>
  label
    .replace(/(?<![^ ])[A-Z][a-z]+(?![A-Za-z0-9])/g, (word) => word.toLowerCase())
    .replace(/^number of /, "");

export const twoDigits = (value: number): string => significant(value, 2).replace(/\.0$/, "");

/** From -1 to 1, above 0 where the row is the better. A missing value is the worst. */
function gain({ column, own, other }: Pair): number {
  if (Number.isNaN(own)) return -1;
  const lead = (own - other) / (Math.max(Math.abs(own), Math.abs(other)) || 1);
  return Math.max(-1, Math.min(1, column.sign * lead));
}

/** As in "fewer parameters" and "less time", but "lower latency". */
function word({ column, label, own, other }: Pair): string {
  const more = Number(own > other);
  if (PLURAL.test(label) && !column.property.higher) return ["fewer", "more"][more];
  if (column.display.unit === "%" || AMOUNT.test(label)) return ["less", "more"][more];
  return (label.endsWith("size") ? ["smaller", "larger"] : ["lower", "higher"])[more];
}

function difference(pair: Pair): string {
  const { column, label, own, other } = pair;
  if (Number.isNaN(own)) return `${label} not reported`;
  if (own === other) return `the same ${label}`;
  const { factor, unit } = column.display;
  const amount = twoDigits(Math.abs(own - other) * factor);
  if (!unit) return `${label} ${own > other ? "higher" : "lower"} by ${amount}`;
  const points = amount === "1" ? "point" : "points";
  return `${amount} ${unit === "%" ? points : unit} ${word(pair)} ${label}`;
}

function ratio(pair: Pair): string {
  const { label, own, other } = pair;
  if (!(own > 0 && other > 0) || own === other) return difference(pair);
  const times = Math.max(own, other) / Math.min(own, other);
  if (times >= TIMES_FROM) return `${twoDigits(times)} times ${word(pair)} ${label}`;
  return `${twoDigits(100 * Math.abs(own / other - 1))} % ${word(pair)} ${label}`;
}

/** The first of those that weigh least (`sign` 1) or most (-1) in the row's favour. */
const extreme = (pairs: Pair[], sign: number): Pair =>
  pairs.reduce((a, b) => (sign * b.share * gain(b) < sign * a.share * gain(a) ? b : a));

/**
 * The quality in which `row` loses most against `best` and the cost in which it saves most, with a
 * quality that it does not report and a cost that is notably worse. `quality` is that group's place.
 */
export function tradeOff(outcome: Outcome, quality: number, row: number, best: number): Term[] {
  const pairs = outcome.comparison.columns.flatMap((column, j): Pair[] => {
    const [share, own, other] = [outcome.shares[j], column.values[row], column.values[best]];
    const label = inSentence(column.property.label);
    return share > 0 && !Number.isNaN(other) ? [{ column, label, share, own, other }] : [];
  });
  const merits = pairs.filter(({ column }) => column.property.group === quality);
  const costs = pairs.filter((pair) => !merits.includes(pair));
  const terms: Term[] = [];
  const add = (pair: Pair, words: (pair: Pair) => string) =>
    terms.push({ column: pair.column, text: words(pair) });
  const reported = merits.filter(({ own }) => !Number.isNaN(own));
  // Around 0, a trifle is a large share of the value.
  const positive = reported.filter(({ other }) => other > 0);
  if (reported.length) add(extreme(positive.length ? positive : reported, 1), difference);
  const unreported = merits.find(({ own }) => Number.isNaN(own));
  if (unreported) add(unreported, difference);
  if (!costs.length) return terms;
  const [saved, paid] = [extreme(costs, -1), extreme(costs, 1)];
  add(saved, ratio);
  if (paid !== saved && gain(paid) <= 1 / NOTABLY_WORSE - 1) add(paid, (p) => `but ${ratio(p)}`);
  return terms;
}
