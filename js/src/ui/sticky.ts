/** Keeping a tall chart's axes and legends in view while its rows scroll. */
import { fill, h } from "./dom";

/** Above this share of the room, guides would hide too many rows. */
const MOST = 0.45;

/** A copy of the drawing from `top` to `bottom`, without its marks. */
function strip(drawing: SVGSVGElement, top: number, bottom: number): SVGSVGElement {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  for (const marks of copy.querySelectorAll(".role-mark")) marks.remove();
  const { width } = drawing.viewBox.baseVal;
  copy.setAttribute("viewBox", `0 ${top} ${width} ${bottom - top}`);
  copy.setAttribute("height", String(bottom - top));
  return copy;
}

/** Two strips that lie over whatever is drawn above and below the marks, and stay put. */
export class StickyGuides {
  readonly above = h("div", { class: "strep-guides strep-guides-above", "aria-hidden": "true" });
  readonly below = h("div", { class: "strep-guides strep-guides-below", "aria-hidden": "true" });

  /** After each drawing. The strips are empty unless the chart scrolls. */
  follow(drawing: SVGSVGElement | null): void {
    for (const own of [this.above, this.below]) {
      fill(own);
      own.style.margin = "";
    }
    const room = drawing?.closest(".strep-scroll");
    if (!drawing || !room || room.scrollHeight <= room.clientHeight) return;
    const whole = drawing.getBoundingClientRect();
    const boxes = [...drawing.querySelectorAll(".role-mark, .role-axis-grid")]
      .map((marks) => marks.getBoundingClientRect())
      .filter(({ height }) => height > 0);
    if (!boxes.length) return;
    const top = Math.floor(Math.min(...boxes.map((box) => box.top)) - whole.top);
    const bottom = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) - whole.top);
    const most = MOST * room.clientHeight;
    if (top > 0 && top < most) {
      fill(this.above, strip(drawing, 0, top));
      this.above.style.marginBottom = `${-top}px`;
    }
    if (bottom < whole.height && whole.height - bottom < most) {
      fill(this.below, strip(drawing, bottom, whole.height));
      this.below.style.marginTop = `${bottom - whole.height}px`;
    }
  }
}
