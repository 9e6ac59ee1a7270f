/** The strip along a slider that says who wins where. */
import type { Reign } from "../analysis/tipping";
import type { Comparison } from "../core/comparison";
import { percent } from "../core/format";
import { seriesColour } from "../style";
import { h, setAttribute, setText } from "../ui/dom";

const colours = new WeakMap<Comparison, Map<number, string>>();

/** A method keeps its colour on every track, however the sliders move. */
function colourOf(comparison: Comparison, row: number): string {
  const known = colours.get(comparison) ?? new Map<number, string>();
  colours.set(comparison, known);
  const colour = known.get(row) ?? seriesColour(known.size);
  known.set(row, colour);
  return colour;
}

export class Track {
  readonly element = h("div", { class: "strep-track", "aria-hidden": "true" });

  /** `positionAt` turns a share of the weight into a place on the slider, from 0 to 100. */
  paint(comparison: Comparison, reigns: Reign[], positionAt: (share: number) => number): void {
    const { children } = this.element;
    while (children.length > reigns.length) children[reigns.length].remove();
    reigns.forEach(({ from, row }, i) => {
      const part = (children[i] ?? this.element.appendChild(h("span"))) as HTMLElement;
      const until = reigns[i + 1]?.from ?? 1;
      const width = positionAt(until) - positionAt(from);
      const method = comparison.method(row);
      setAttribute(
        part,
        "style",
        `width:${width.toFixed(2)}%;--strep-own:${colourOf(comparison, row)}`,
      );
      setAttribute(part, "title", `${method} wins from ${percent(from)} to ${percent(until)}`);
      setText(part, width > 14 ? method : "");
    });
    this.element.classList.remove("strep-stale");
  }

  /** The last ranges stay, faded, while the next are worked out. */
  fade(): void {
    this.element.classList.add("strep-stale");
  }
}
