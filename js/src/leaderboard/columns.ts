/** The leaderboard's columns for a width, and their heads. */
import type { Store } from "../store/store";
import { fill, h, setAttribute, shortName } from "../ui/dom";
import { roomIn, shortNames, widthOf } from "../ui/names";
import type { Scope } from "../ui/scope";
import { isAttribute } from "../wire/ids";
import type { Key, Listing } from "./listing";

/** From this width on, the scatter's two axes get columns. */
const ROOMY = 700;
const [NARROWEST, WIDEST, AXIS] = [52, 120, 108];

/** A column of a quantity's values. */
export interface Valued {
  key: Key;
  label: string;
  width: number;
  numeric: boolean;
}

export interface Layout {
  /** The head of the environments' column, if there is one. */
  environments: string;
  /** Those before the score, and those after it. */
  axes: Valued[];
  attributes: Valued[];
}

function attributeColumn(listing: Listing, key: Key): Valued {
  const { label, categories } = listing.quantity(key);
  const longest = Math.max(widthOf(label) + 1, ...categories.slice(0, 200).map(widthOf));
  const least = categories.length || listing.quantity(key).extent[0] % 1 === 0 ? NARROWEST : 76;
  const width = Math.round(Math.min(Math.max(7 * longest + 12, least), WIDEST));
  return { key, label, width, numeric: !categories.length };
}

export function layoutOf(store: Store, listing: Listing, width: number): Layout {
  const attributes = listing.attributes.value.map((key) => attributeColumn(listing, key));
  const room = attributes.reduce((left, own) => left - own.width, width);
  const axes = (room < ROOMY ? [] : (["y", "x"] as const)).flatMap((key) => {
    const id = store.settings[key].value;
    if (id === "score" || isAttribute(id)) return [];
    return { key, label: listing.quantity(key).label, width: AXIS, numeric: true };
  });
  const environments = store.shown.value.length < 2 ? "" : width < 520 ? "Env." : "Environment";
  return { environments, axes, attributes };
}

export function header(listing: Listing, scope: Scope, layout: Layout): HTMLElement {
  const sorting = (key: Key, text: Node | string, attributes = {}) => {
    const onclick = () => listing.sortBy(key);
    const cell = h("th", { scope: "col", class: `strep-column-${key}`, onclick, ...attributes });
    scope.watch(() =>
      fill(
        cell,
        listing.unfolded.value ? h("button", { type: "button" }, text) : h("span", {}, text),
      ),
    );
    scope.watch(() => {
      const sorted = listing.sort.value.key === key;
      setAttribute(
        cell,
        "aria-sort",
        sorted ? (listing.rises(key) ? "ascending" : "descending") : "",
      );
    });
    return cell;
  };
  const valued = (columns: Valued[]) =>
    columns.map(({ key, label, width, numeric }, i) => {
      const labels = columns.map((own) => own.label);
      const text = shortName(shortNames(labels, roomIn(width - 10))[i], label);
      return sorting(key, text, { class: numeric && "strep-number", style: `width:${width}px` });
    });
  const cells = [
    sorting("rank", "Rank"),
    h("th", { scope: "col", class: "strep-column-rating" }, "Rating"),
    sorting("method", "Method"),
    layout.environments && sorting("environment", layout.environments),
    ...valued(layout.axes),
    sorting("score", "Score"),
    ...valued(layout.attributes),
  ];
  return h("thead", {}, h("tr", { "aria-rowindex": 1 }, ...cells));
}
