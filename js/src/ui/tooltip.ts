/** A small card beside the pointer, kept inside the chart that it belongs to. */
import { fill, h, wrapping } from "./dom";

export type Lines = [string, string][];

const GAP = 12;
const WIDEST = 230;

/** A place in pixels from the corner of an element, and that element's size. */
type Spot = Record<"x" | "y" | "width" | "height", number>;

export function pointerIn(element: Element, { clientX, clientY }: MouseEvent): Spot {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top, width, height };
}

export class Tooltip {
  readonly element = h("div", { class: "strep-tooltip", hidden: true });

  /** At a spot in its parent. */
  show(lines: Lines, { x, y, width, height }: Spot, above = y > height / 2): void {
    const [[, title], ...rest] = lines;
    const cells = rest.flat().map((text) => h("span", {}, ...wrapping(text)));
    fill(this.element, h("b", {}, ...wrapping(title)), ...cells);
    // Anchored on the side with more room, which needs no measuring and so no layout.
    const side = (at: number, size: number, before: boolean) =>
      before ? ["", `${size - at + GAP}px`] : [`${at + GAP}px`, ""];
    const { style } = this.element;
    [style.left, style.right] = side(x, width, x > width / 2);
    [style.top, style.bottom] = side(y, height, above);
    style.maxWidth = `${Math.min(Math.max(x, width - x) - GAP, WIDEST)}px`;
    this.element.hidden = false;
    // A finger never leaves, so its next touch anywhere ends this.
    document.addEventListener("pointerdown", this.hide, { capture: true, once: true });
  }

  readonly hide = (): void => {
    this.element.hidden = true;
  };
}

/** A finger cannot hover, so a tap shows the `title` of whatever is no control. */
export function titlesOnTap(root: HTMLElement): HTMLElement {
  const tooltip = new Tooltip();
  const anchor = h("div", { class: "strep-tapped" }, tooltip.element);
  root.addEventListener("pointerup", (event) => {
    const tapped = event.target as Element;
    const title = tapped.closest("[title]")?.getAttribute("title");
    const isControl = tapped.closest("button, input, select, a, summary");
    if (event.pointerType !== "touch" || !title || isControl) return;
    tooltip.show([["", title]], pointerIn(anchor, event), pointerIn(root, event).y > 120);
  });
  return anchor;
}
