/** The words of the rows on show, cut to their cells so that different ones stay different. */
import { computed } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { textOn } from "../scatter/quantity";
import type { Store } from "../store/store";
import { breakable, roomIn, shortener, shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";
import type { Layout } from "./columns";
import type { Listing } from "./listing";

/** What a row shows in words, each already fitted to its cell. */
export interface Texts {
  name: string[];
  environment: string;
  /** Short and whole, for the axes' columns and then the attributes'. */
  values: [string, string][];
}

const [SIZE, SMALL] = [12, 11];
/** Kerning and rounding make a line a little wider or narrower than its characters. */
const SLACK = 2;

/** Breaks a name into one line, or two smaller ones of which the second may be empty, or fails. */
function lineBreaker(pixels: number, family: string): (text: string) => string[] | null {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.font = `${SIZE}px ${family}`;
  const widths: Record<string, number> = {};
  const widthOf = (text: string) => {
    let total = SLACK;
    for (const own of text) {
      widths[own] ??= context?.measureText(own).width ?? 7;
      total += widths[own];
    }
    return total;
  };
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

/** `head` is the table's, whose cells have the columns' widths. */
export function textsFor(
  store: Store,
  scope: Scope,
  listing: Listing,
  layout: Layout,
  head: HTMLElement,
): (rows: Evaluation[]) => Texts[] {
  const [method, environment] = ["method", "environment"].map((key) => {
    const size = scope.sizeOf(head.querySelector(`.strep-column-${key}`) ?? head);
    return computed(() => size.value.width || 400);
  });
  const linesOf = computed(() => lineBreaker(method.value, getComputedStyle(head).fontFamily));
  const shorten = computed(() => {
    const broken = linesOf.value;
    return shortener(store.shown.value, (text) => broken(text) !== null);
  });
  const environments = computed(() => {
    const names = store.shown.value.map((own) => own.environment);
    return shortNames(names, Math.max(roomIn(environment.value - 18, 12), 8));
  });

  return (rows) => {
    const places = rows.map(({ comparison }) => store.shown.value.indexOf(comparison));
    const names = shorten.value(rows.map(({ comparison, row }) => comparison.method(row)));
    const columns = [...layout.axes, ...layout.attributes].map(({ key, width, numeric }) => {
      const quantity = listing.quantity(key);
      const whole = rows.map(({ row }, i) => textOn(quantity, quantity.values[places[i]][row]));
      return [numeric ? whole : shortNames(whole, roomIn(width - 8, 12)), whole];
    });
    return rows.map((_, i) => ({
      name: linesOf.value(names[i]) ?? [names[i]],
      environment: environments.value[places[i]],
      values: columns.map(([short, whole]) => [short[i], whole[i]]),
    }));
  };
}
