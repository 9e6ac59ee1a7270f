/** The strip along a slider that says who wins where. */
import type { ReadonlySignal } from "@preact/signals-core";
import type { Reign } from "../analysis/tipping";
import type { Comparison } from "../core/comparison";
import { percent } from "../core/format";
import { seriesColour } from "../style";
import { h, setAttribute, setText } from "../ui/dom";
import { roomIn, shortNames, widthOf } from "../ui/names";
import type { Scope, Size } from "../ui/scope";

const [FONT, INDENT] = [9.5, 3];
/** In fewer characters than this, a name that was cut says nothing. */
const LEAST_ROOM = 5;

const colours = new WeakMap<Comparison, Map<number, string>>();

/** A method keeps its colour on every track, however the sliders move. */
function colourOf(comparison: Comparison, row: number): string {
  const known = colours.get(comparison) ?? new Map<number, string>();
  colours.set(comparison, known);
  const colour = known.get(row) ?? seriesColour(known.size);
  known.set(row, colour);
  return colour;
}

/** One winner's name within so many pixels, told apart from the strip's other winners. */
function labelOf(winners: string[], place: number, pixels: number): string {
  const room = roomIn(pixels - INDENT, FONT);
  if (widthOf(winners[place]) <= room) return winners[place];
  return room < LEAST_ROOM ? "" : shortNames(winners, room)[place];
}

export class Track {
  readonly element = h("div", { class: "strep-track", "aria-hidden": "true" });
  readonly #size: ReadonlySignal<Size>;

  constructor(scope: Scope) {
    this.#size = scope.sizeOf(this.element);
  }

  /** `positionAt` turns a share of the weight into a place on the slider, from 0 to 100. */
  paint(comparison: Comparison, reigns: Reign[], positionAt: (share: number) => number): void {
    const { children } = this.element;
    while (children.length > reigns.length) children[reigns.length].remove();
    const winners = reigns.map(({ row }) => comparison.method(row));
    reigns.forEach(({ from, row }, i) => {
      const part = (children[i] ?? this.element.appendChild(h("span"))) as HTMLElement;
      const until = reigns[i + 1]?.from ?? 1;
      const width = positionAt(until) - positionAt(from);
      setAttribute(
        part,
        "style",
        `width:${width.toFixed(2)}%;--strep-own:${colourOf(comparison, row)}`,
      );
      setAttribute(part, "title", `${winners[i]} wins from ${percent(from)} to ${percent(until)}`);
      setText(part, labelOf(winners, i, (this.#size.value.width * width) / 100));
    });
    this.element.classList.remove("strep-stale");
  }

  /** The last ranges stay, faded, while the next are worked out. */
  fade(): void {
    this.element.classList.add("strep-stale");
  }
}
