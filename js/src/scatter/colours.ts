/** Colouring rows by an attribute. The twin of `charts/_quantities.py`. */
import { thousands } from "../core/format";
import type { Store } from "../store/store";
import { style } from "../style";
import type { Spec } from "../ui/figure";
import { distinct, shortNames } from "../ui/names";
import { fractionOn, type Quantity, quantityOf } from "./quantity";

export interface Colouring {
  quantity: Quantity;
  palette: string[];
  /** For each comparison on screen, each row's place in the palette. */
  shades: Uint8Array[];
  /** What each colour stands for; null for numbers, which run along the ramp. */
  keys: string[] | null;
  note: string;
}

const NO_VALUE = style.unrated.fill;
/** With more categories than colours, so many get their own, and the rest share the last. */
const NAMED = style.series.length - 1;
const KEY_LENGTH = 24;
const STEPS = 33;

/** The ratings' colours, of which a row has the one at its grade plus 1. */
export const RATED = [NO_VALUE, ...style.fills];

export const channelsOf = (colour: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

const RAMP = Array.from({ length: STEPS }, (_, step) => {
  const at = (step / (STEPS - 1)) * (style.ramp.length - 1);
  const [from, to] = [Math.floor(at), Math.ceil(at)].map((stop) => channelsOf(style.ramp[stop]));
  const mixed = from.map((own, i) => Math.round(own + (to[i] - own) * (at % 1)));
  return `#${mixed.map((own) => own.toString(16).padStart(2, "0")).join("")}`;
});

const anyMissing = ({ values }: Quantity) => values.some((own) => own.some(Number.isNaN));

const shadesOf = ({ values }: Quantity, missing: number, shade: (value: number) => number) =>
  values.map((own) => Uint8Array.from(own, (v) => (Number.isNaN(v) ? missing : shade(v))));

function byNumber(quantity: Quantity): Colouring {
  const along = fractionOn(quantity.log, quantity.extent);
  const shades = shadesOf(quantity, STEPS, (value) => Math.round(along(value) * (STEPS - 1)));
  const note = anyMissing(quantity) ? `grey: no ${quantity.label}` : "";
  return { quantity, palette: [...RAMP, NO_VALUE], shades, keys: null, note };
}

function byCategory(quantity: Quantity): Colouring {
  const { categories, values } = quantity;
  const uses = new Uint32Array(categories.length);
  for (const own of values) for (const code of own) if (!Number.isNaN(code)) uses[code]++;
  const named = [...categories.keys()]
    .sort((a, b) => uses[b] - uses[a])
    .slice(0, categories.length > NAMED + 1 ? NAMED : NAMED + 1)
    .sort((a, b) => a - b);
  const whole = named.map((code) => categories[code]);
  const others = categories.length - named.length;
  const texts = [
    ...shortNames(whole, KEY_LENGTH),
    ...(others ? [`${thousands(others)} others`] : []),
  ];
  const places = new Map(named.map((code, place) => [code, place]));
  const shown = texts.length + Number(anyMissing(quantity));
  return {
    quantity,
    palette: [...style.series.slice(0, texts.length), NO_VALUE].slice(0, shown),
    shades: shadesOf(quantity, texts.length, (code) => places.get(code) ?? named.length),
    keys: distinct([...texts, "none"]).slice(0, shown),
    note: "",
  };
}

/** Null where the colour is the rating. */
export function colouringOf(store: Store): Colouring | null {
  const id = store.settings.color.value;
  if (id === "rating") return null;
  const quantity = quantityOf(store, id);
  const numbers =
    !quantity.categories.length && quantity.values.some((v) => v.some(Number.isFinite));
  return numbers ? byNumber(quantity) : byCategory(quantity);
}

/** A row's field `colour`, which `channelOf` reads. */
export function colourAt({ keys, shades, quantity }: Colouring, c: number, row: number) {
  const value = quantity.values[c][row];
  return keys ? keys[shades[c][row]] : Number.isNaN(value) ? null : value;
}

export function channelOf({ keys, palette, quantity }: Colouring): Spec {
  const title = quantity.label;
  if (keys) {
    const legend = { title, symbolOpacity: 1 };
    return { field: "colour", type: "nominal", scale: { domain: keys, range: palette }, legend };
  }
  const [type, domain] = [quantity.log ? "log" : "linear", quantity.extent];
  return {
    field: "colour",
    type: "quantitative",
    condition: { test: "!isValid(datum.colour)", value: NO_VALUE },
    scale: { type, domain, range: style.ramp, interpolate: "rgb", nice: false },
    legend: {
      title,
      format: ",.4~g",
      gradientLength: 100,
      gradientThickness: 12,
      gradientOpacity: 1,
    },
  };
}
