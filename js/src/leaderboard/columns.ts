/** The leaderboard's columns for a width, their heads, and their words cut to fit. */
import { sum } from "d3-array";
import type { Evaluation } from "../core/comparison";
import { thousands } from "../core/format";
import { textOn } from "../scatter/quantity";
import type { Store } from "../store/store";
import { h, shortName } from "../ui/dom";
import { breakable, roomIn, shortener, shortNames, widthOf } from "../ui/names";
import type { Scope } from "../ui/scope";
import { isAttribute } from "../wire/ids";
import { type Key, type Listing, showsQuantity } from "./listing";

export interface Column {
  key: Key;
  label: string;
  width: number;
  numeric?: boolean;
}

/** From these widths on, long environments are named, and the scatter's two axes get columns. */
const [NAMING, ROOMY] = [520, 700];
const [NARROWEST, WIDEST, AXIS, LEAST_METHOD] = [52, 120, 108, 100];
const [SYMBOL, PADDING] = [34, 8];

function attributeColumn(listing: Listing, key: Key): Column {
  const { label, categories, extent } = listing.quantity(key);
  const longest = Math.max(widthOf(label) + 1, ...categories.slice(0, 200).map(widthOf));
  const least = categories.length || extent[0] % 1 === 0 ? NARROWEST : 76;
  const width = Math.round(Math.min(Math.max(7 * longest + 12, least), WIDEST));
  return { key, label, width, numeric: !categories.length };
}

/** The method's column takes what the others leave. */
export function columnsFor(store: Store, listing: Listing, width: number): Column[] {
  const shown = store.shown.value;
  const attributes = listing.attributes.value.map((key) => attributeColumn(listing, key));
  const roomy = width - sum(attributes, (own) => own.width) >= ROOMY;
  const axes = (["y", "x"] as const)
    .map((key) => [key, store.settings[key].value])
    .filter(([, id]) => roomy && id !== "score" && !isAttribute(id))
    .map(([key]) => ({ key, label: listing.quantity(key).label, width: AXIS, numeric: true }));
  // Where environments' names would squeeze the methods', the scatter's symbols stand for them.
  const named = SYMBOL + 7 * Math.max(...shown.map(({ environment }) => widthOf(environment)));
  const room = width < NAMING && named > width / 5 ? SYMBOL : Math.min(named, width / 5);
  const environment = {
    key: "environment",
    label: room < 80 ? "Env." : "Environment",
    width: room,
  };
  const digits = thousands(Math.max(0, ...shown.map(({ size }) => size))).length;
  const method = { key: "method", label: "Method", width: 0 };
  const columns: Column[] = [
    { key: "rank", label: "Rank", width: Math.max(48, 7 * digits + 20), numeric: true },
    { key: "rating", label: "Rating", width: 45 },
    method,
    ...(shown.length > 1 ? [environment] : []),
    ...axes,
    { key: "score", label: "Score", width: attributes.length ? 84 : Math.max(width / 4, 84) },
    ...attributes,
  ];
  method.width = Math.max(width - sum(columns, (own) => own.width), LEAST_METHOD);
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

const [SIZE, SMALL] = [12, 11];
/** Kerning and rounding make a line a little wider or narrower than its characters. */
const SLACK = 2;

/** Breaks a name into one line, or two smaller ones of which the second may be empty, or fails. */
function lineBreaker(pixels: number, family: string): (text: string) => string[] | null {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = `${SIZE}px ${family}`;
  const widths: Record<string, number> = {};
  const widthOf = (text: string) =>
    SLACK + sum(text, (own) => (widths[own] ??= context?.measureText(own).width ?? 7));
  const fits = (line: string) => (widthOf(line.trimEnd()) * SMALL) / SIZE <= pixels;
  return (text) => {
    if (widthOf(text) <= pixels) return [text];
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
  family: string,
): (rows: Evaluation[]) => Text[] {
  const shown = store.shown.value;
  if (key === "method") {
    const broken = lineBreaker(width - PADDING, family);
    const shorten = shortener(shown, (text) => broken(text) !== null);
    return (rows) => {
      const names = rows.map(({ comparison, row }) => comparison.method(row));
      return shorten(names).map((short, i) => ({
        lines: broken(short) ?? [short],
        whole: names[i],
      }));
    };
  }
  const cut = (texts: string[], room: number) =>
    shortNames(texts, room).map((short, i) => ({ lines: [short], whole: texts[i] }));
  if (key === "environment") {
    const names = shown.map(({ environment }) => environment);
    const texts =
      width > SYMBOL
        ? cut(names, (width - SYMBOL) / 7 + 0.5)
        : names.map((whole) => ({ lines: [""], whole }));
    return (rows) => rows.map(({ comparison }) => texts[shown.indexOf(comparison)]);
  }
  if (!showsQuantity(key)) return () => [];
  return (rows) => {
    const quantity = listing.quantity(key);
    const values = rows.map(
      ({ comparison, row }) => quantity.values[shown.indexOf(comparison)][row],
    );
    const texts = values.map((value) => textOn(quantity, value));
    return cut(texts, numeric ? Infinity : roomIn(width - PADDING, SIZE));
  };
}
