/** The leaderboard's columns for a width, their heads, and their words cut to fit. */
import { max, sum } from "d3-array";
import type { Comparison, Evaluation } from "../core/comparison";
import { thousands } from "../core/format";
import { textOn } from "../scatter/quantity";
import type { Store } from "../store/store";
import { h, shortName } from "../ui/dom";
import { breakable, methodsOf, roomIn, shortener, shortNames, widthOf } from "../ui/names";
import type { Scope } from "../ui/scope";
import { isAttribute } from "../wire/naming";
import { type Key, type Listing, showsQuantity } from "./listing";

export interface Column {
  key: Key;
  label: string;
  width: number;
  numeric?: boolean;
}

/** From this width on, the scatter's two axes get columns. */
const ROOMY = 700;
const [NARROWEST, WIDEST, AXIS, LEAST_METHOD] = [52, 120, 108, 100];
const [SYMBOL, PADDING, LEAST_NAMED, SAMPLED] = [34, 8, 100, 200];

const [SIZE, SMALL] = [12, 11];
/** Kerning and rounding make a line a little wider or narrower than its characters. */
const SLACK = 2;

/** A text's width in pixels. Columns are sized by the same ruler that cuts their words. */
type Ruler = (text: string) => number;

export function rulerOf(element: Element): Ruler {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = `${SIZE}px ${getComputedStyle(element).fontFamily}`;
  const widths: Record<string, number> = {};
  return (text) =>
    SLACK + sum(text, (own) => (widths[own] ??= context?.measureText(own).width ?? 7));
}

function attributeColumn(listing: Listing, key: Key, ruler: Ruler): Column {
  const { label, categories, extent } = listing.quantity(key);
  const longest = Math.max(7 * widthOf(label) + 7, ...categories.slice(0, SAMPLED).map(ruler));
  const least = categories.length || extent[0] % 1 === 0 ? NARROWEST : 76;
  const width = Math.round(Math.min(Math.max(longest + 12, least), WIDEST));
  return { key, label, width, numeric: !categories.length };
}

/** Of the `room` that it shares with the methods, it has what they spare, and two fifths at least. */
function environmentColumn(shown: Comparison[], room: number, ruler: Ruler): Column {
  const longest = (names: string[]) => Math.ceil(max(names, ruler) ?? 0);
  const named = SYMBOL + longest(shown.map(({ environment }) => environment));
  const spare = room - PADDING - longest(methodsOf(shown, SAMPLED));
  const share = Math.min(named, Math.max(spare, 0.4 * room));
  // Where no name would be readable, the scatter's symbols stand for them.
  const width = share < Math.min(named, LEAST_NAMED) ? SYMBOL : share;
  return { key: "environment", label: width < 80 ? "Env." : "Environment", width };
}

/** The method's column takes what the others leave. */
export function columnsFor(
  store: Store,
  listing: Listing,
  { width, ruler }: { width: number; ruler: Ruler },
): Column[] {
  const shown = store.shown.value;
  const attributes = listing.attributes.value.map((key) => attributeColumn(listing, key, ruler));
  const roomy = width - sum(attributes, (own) => own.width) >= ROOMY;
  const axes = (["y", "x"] as const)
    .map((key) => [key, store.settings[key].value])
    .filter(([, id]) => roomy && id !== "score" && !isAttribute(id))
    .map(([key]) => ({ key, label: listing.quantity(key).label, width: AXIS, numeric: true }));
  const digits = thousands(Math.max(0, ...shown.map(({ size }) => size))).length;
  const bars = attributes.length ? 0 : width / (shown.length > 1 ? 5 : 4);
  const method = { key: "method", label: "Method", width: 0 };
  const columns: Column[] = [
    { key: "rank", label: "Rank", width: Math.max(48, 7 * digits + 20), numeric: true },
    { key: "rating", label: "Rating", width: 45 },
    method,
    ...axes,
    { key: "score", label: "Score", width: Math.max(bars, 84) },
    ...attributes,
  ];
  const left = () => width - sum(columns, (own) => own.width);
  if (shown.length > 1) columns.splice(3, 0, environmentColumn(shown, left(), ruler));
  method.width = Math.max(left(), LEAST_METHOD);
  return columns;
}

export function header(listing: Listing, scope: Scope, columns: Column[]): HTMLElement {
  const labels = columns.map(({ label }) => label);
  const cells = columns.map(({ key, label, width, numeric }, i) => {
    const look = { scope: "col", class: numeric && "strep-number", style: `width:${width}px` };
    if (key === "rating") return h("th", look, label);
    const fitted = () => shortName(shortNames(labels, roomIn(width - 10))[i], label);
    const text = showsQuantity(key) ? fitted() : label;
    const order = () =>
      listing.sort.value.key === key ? (listing.rises(key) ? "ascending" : "descending") : null;
    return scope.h("th", { ...look, "aria-sort": order, onclick: () => listing.sortBy(key) }, () =>
      listing.unfolded.value ? h("button", { type: "button" }, text) : h("span", {}, text),
    );
  });
  return h("thead", {}, h("tr", { "aria-rowindex": 1 }, ...cells));
}

/** Breaks a name into one line, or two smaller ones of which the second may be empty, or fails. */
function lineBreaker(pixels: number, ruler: Ruler): (text: string) => string[] | null {
  const fits = (line: string) => (ruler(line.trimEnd()) * SMALL) / SIZE <= pixels;
  return (text) => {
    if (ruler(text) <= pixels) return [text];
    let first = "";
    for (const part of breakable(text)) {
      if (!fits(first + part)) break;
      first += part;
    }
    return first && fits(text.slice(first.length)) ? [first, text.slice(first.length)] : null;
  };
}

/** What a cell says, in one line or two, and what that is short for. */
export interface Text {
  lines: string[];
  whole: string;
}

/** Gives a column's words for the rows on show, cut so that different ones stay different. */
export function wordsOf(
  store: Store,
  listing: Listing,
  { key, width, numeric }: Column,
  ruler: Ruler,
): (rows: Evaluation[]) => Text[] {
  const shown = store.shown.value;
  if (key !== "method" && key !== "environment" && !showsQuantity(key)) return () => [];
  const broken = lineBreaker(width - (key === "environment" ? SYMBOL : PADDING), ruler);
  const fits = (text: string) => numeric || broken(text) !== null;
  const cut = (texts: string[], shorts = shortNames(texts, fits)) =>
    shorts.map((short, i) => ({ lines: (!numeric && broken(short)) || [short], whole: texts[i] }));
  if (key === "method") {
    const shorten = shortener(shown, fits);
    return (rows) => {
      const names = rows.map(({ comparison, row }) => comparison.method(row));
      return cut(names, shorten(names));
    };
  }
  if (key === "environment") {
    const names = shown.map(({ environment }) => environment);
    const texts = width > SYMBOL ? cut(names) : names.map((whole) => ({ lines: [""], whole }));
    return (rows) => rows.map(({ comparison }) => texts[shown.indexOf(comparison)]);
  }
  return (rows) => {
    const quantity = listing.quantity(key);
    const at = ({ comparison, row }: Evaluation) => quantity.values[shown.indexOf(comparison)][row];
    return cut(rows.map((own) => textOn(quantity, at(own))));
  };
}
