/** A small card beside the pointer, kept inside the chart that it belongs to. */
import { fill, h } from "./dom";

export class Tooltip {
  readonly element = h("div", { class: "strep-tooltip", hidden: true });

  /** `x` and `y` are in pixels from the corner of the parent, which is `width` by `height`. */
  show(lines: [string, string][], x: number, y: number, width: number, height: number): void {
    const [[, title], ...rest] = lines;
    const cells = rest.flatMap(([label, text]) => [h("span", {}, label), h("span", {}, text)]);
    fill(this.element, h("b", {}, title), ...cells);
    // Anchored on the side with more room, which needs no measuring and so no layout.
    const side = (at: number, size: number) =>
      at < size / 2 ? [`${at + 12}px`, ""] : ["", `${size - at + 12}px`];
    const { style } = this.element;
    [style.left, style.right] = side(x, width);
    [style.top, style.bottom] = side(y, height);
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
