/** Sentences as plain values, so that one that has not changed is not drawn again. */
import type { Comparison } from "../core/comparison";
import { counted, percentInText } from "../core/format";
import { type Child, h, wrapping } from "../ui/dom";
import { shortMethods } from "../ui/names";

/** Text, and methods' names, which stand out and may be cut short. */
export type Words = (string | { short: string; whole: string })[];

export function method(comparison: Comparison, row: number, most = 56): Words[number] {
  return { short: shortMethods(comparison, [row], most)[0], whole: comparison.method(row) };
}

/** One method by its name, or else how many. */
export const others = (comparison: Comparison, rows: number[], most?: number): Words[number] =>
  rows.length === 1 ? method(comparison, rows[0], most) : counted(rows.length, "other");

export const written = (words: Words): Child[] =>
  words.map((part) =>
    typeof part === "string" ? part : h("b", { title: part.whole }, ...wrapping(part.short)),
  );

/** "a, b and c", or "a, b and 3 more" where `count` is more than are named. */
export function listed(names: string[], most = 3, count = names.length): string {
  const named = names.slice(0, count === most + 1 ? count : most); // a name is no longer than "1 more"
  const all =
    count > named.length ? [...named, counted(count - named.length, "more", "more")] : named;
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} and ${all.at(-1)}` : all.join();
}

/** Some of the shares from 0 to 1, but not all. */
export function between(low: number, high: number): string {
  const [from, to] = [low, high].map((share) => percentInText(share).replace(/[<>]/, ""));
  if (from === to) return `about ${to}`;
  if (low <= 0) return `up to ${to}`;
  return high >= 1 ? `${from} or more` : `${from.replace(/\s%/, "")} to ${to}`;
}

export const shareInText = (share: number): string =>
  percentInText(share).replace(">", "over ").replace("<", "under ");
