/** The answer's sentences. `wording.json` owns them, and `wording.py` fills them too. */
import templates from "../../../strep_widgets/wording.json";
import type { Comparison } from "../core/comparison";
import { percent, significant, thousands } from "../core/format";
import { shortMethods } from "../ui/names";

/**
 * Text, and methods' names, which stand out and may be cut short. They are plain values, so that a
 * sentence that has not changed is not drawn again.
 */
export type Words = (string | { short: string; whole: string })[];

type Key = keyof typeof templates;

/** A template with its gaps filled. Of two forms, the first is for a `count` of 1. */
export function words(key: Key, values: Record<string, number | Words[number]> = {}): Words {
  const forms = templates[key];
  const template = Array.isArray(forms) ? forms[Number(String(values.count) !== "1")] : forms;
  return template.split(/\{(\w+)\}/).map((part, i) => {
    const value = i % 2 ? values[part] : part;
    return typeof value === "number" ? thousands(value) : value;
  });
}

export const plain = (parts: Words): string =>
  parts.map((part) => (typeof part === "string" ? part : part.whole)).join("");

export const say = (...given: Parameters<typeof words>): string => plain(words(...given));

/** Those that have any words, with a space between them. */
export const sentences = (all: Words[]): Words =>
  all.filter((own) => own.some(Boolean)).flatMap((own, i) => (i ? [" ", ...own] : own));

/** In characters: a name reads the same in every heading and card, and in every aside. */
export const [HEADING, ASIDE] = [96, 48];

export const method = (comparison: Comparison, row: number, most = ASIDE) => ({
  short: shortMethods(comparison, [row], most)[0],
  whole: comparison.method(row),
});

/** One method by its name, or else how many. */
export const others = (comparison: Comparison, rows: number[]): Words[number] =>
  rows.length === 1 ? method(comparison, rows[0]) : say("others", { count: rows.length });

/** No line breaks before a per cent sign. */
export const unbroken = (text: string): string => text.replaceAll(" %", "\u00a0%");

/** "a, b and c", or "a, b and 3 more" where `count` is more than are named. */
export function listed(names: string[], most = 3, count = names.length): string {
  const named = names.slice(0, count === most + 1 ? count : most); // a name is no longer than "1 more"
  if (count > named.length) named.push(say("more", { count: count - named.length }));
  const last = named.pop() ?? "";
  return named.length ? say("list", { others: named.join(", "), last }) : last;
}

/** Without the capitals of ordinary words; names such as "BLEU" and "HellaSwag" keep theirs. */
export const inSentence = (label: string): string =>
  label
    .replace(/(?<![^ ])[A-Z][a-z]+(?![A-Za-z0-9])/g, (word) => word.toLowerCase())
    .replace(/^number of /, "");

export const twoDigits = (value: number): string => significant(value, 2).replace(/\.0$/, "");

export const shareInText = (share: number): string =>
  percent(share).replace(">", "over ").replace("<", "under ");

/** A difference between two measurements: that of two percentages is in points. */
export const inUnit = (amount: string, unit: string): string =>
  unit === "%" ? say("points", { count: amount }) : `${amount} ${unit}`.trimEnd();

/** Some of the shares from 0 to 1, but not all. */
export function between(low: number, high: number): string {
  const [from, to] = [low, high].map((share) => percent(share).replace(/[<>]/, ""));
  if (from === to) return `about ${to}`;
  if (low <= 0) return `up to ${to}`;
  return high >= 1 ? `${from} or more` : `${from.replace(" %", "")} to ${to}`;
}
