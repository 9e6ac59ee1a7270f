/** Choosing what the colours stand for, and the parts of a chart's key. */
import type { ReadonlySignal } from "@preact/signals-core";
import type { Store } from "../store/store";
import { areaOf, fillOf, shapeOf, style } from "../style";
import { type Child, entry, h, name, svg } from "../ui/dom";
import { type Option, picker } from "../ui/picker";
import type { Scope } from "../ui/scope";
import type { Colouring } from "./colours";
import { plain } from "./quantity";

export const swatch = (mark: SVGElement): SVGElement =>
  svg("svg", { viewBox: "-7 -7 14 14", class: "strep-swatch", "aria-hidden": "true" }, mark);

export const symbol = (environment: number): SVGElement =>
  swatch(
    svg("path", { d: shapeOf(environment), transform: "scale(4)", fill: "var(--strep-muted)" }),
  );

const disc = (colour: string, r = 4.5) => swatch(svg("circle", { r, fill: colour }));

function entriesOf(colouring: Colouring | null): Child[] {
  if (!colouring) {
    const rated = (grade: number) => disc(fillOf(grade), Math.sqrt(areaOf(grade)) / 2);
    return [entry("Rating", ...style.letters.map((letter, grade) => entry(rated(grade), letter)))];
  }
  const { keys, palette, note, quantity } = colouring;
  const title = name(quantity.label, "b");
  if (keys) return [title, ...keys.map((text, i) => entry(disc(palette[i]), text))];
  const [low, high] = quantity.extent.map((end) => h("span", {}, plain(end, 3)));
  const ramp = `background:linear-gradient(to right,${style.ramp})`;
  const bar = h("span", { class: "strep-ramp", style: ramp });
  return [
    entry(title, low, bar, high, quantity.log && "(log)"),
    note && entry(disc(style.unrated.fill), "none"),
  ];
}

export const colourKey = (scope: Scope, colouring: ReadonlySignal<Colouring | null>): HTMLElement =>
  scope.h("span", { class: "strep-colour-key" }, () => entriesOf(colouring.value));

/** The attributes that differ between rows, and any of `used`. */
export const attributeOptions = (store: Store, ...used: string[]): Option[] =>
  store.attributes.all.value
    .filter(({ id, distinct }) => distinct > 1 || used.includes(id))
    .map(({ id, label }) => [id, label]);

export const colourPicker = (store: Store, scope: Scope): HTMLElement =>
  picker(scope, {
    label: "Colour",
    options: () => [["rating", "Rating"], ...attributeOptions(store, store.settings.color.value)],
    value: () => store.settings.color.value,
    choose: (color) => store.change({ color }),
  });
