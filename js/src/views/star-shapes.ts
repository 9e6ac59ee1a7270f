/**
 * The methods' shapes over the star chart's frame. They change with the slider, so they are kept out
 * of Vega: two paths for each method, rewritten in place.
 */
import { decimals } from "../core/format";
import { seriesColour, style } from "../style";
import { h, setAttribute, svg } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { Tooltip } from "../ui/tooltip";
import type { Corner } from "./star-data";

const REACH = 10;

/** In pixels. `half` is from the centre to the edge of the room. */
interface Frame {
  radius: number;
  half: { x: number; y: number };
}

export function starShapes(scope: Scope, frame: () => Frame, corners: () => Corner[]): HTMLElement {
  const tooltip = new Tooltip();
  const series = style.dashes.map((dashes, place) => {
    const stroke = seriesColour(place);
    const look = { fill: stroke, "fill-opacity": 0.1, "stroke-dasharray": dashes.join(" ") };
    const outline = svg("path", { stroke, "stroke-width": 1.8, ...look });
    return [outline, svg("path", { stroke, "stroke-width": 5.5, "stroke-linecap": "round" })];
  });
  const pixel = ({ x, y }: Corner) => {
    const { radius, half } = frame();
    return [half.x + x * radius, half.y - y * radius];
  };
  const at = (corner: Corner) => pixel(corner).map((own) => own.toFixed(1));

  scope.watch(() => {
    const all = frame().radius > 0 ? corners() : [];
    series.forEach(([outline, dots], place) => {
      const own = all.filter((corner) => corner.place === place);
      const path = own.map((corner) => `${corner.order ? "L" : "M"}${at(corner)}`).join("");
      setAttribute(outline, "d", own.length && own[0].tip ? `${path}Z` : path);
      setAttribute(dots, "d", own.map((corner) => (corner.tip ? `M${at(corner)}h0` : "")).join(""));
    });
  });

  function explain({ clientX, clientY }: MouseEvent): void {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const distance = (corner: Corner) => Math.hypot(pixel(corner)[0] - x, pixel(corner)[1] - y);
    const near = corners().filter((corner) => corner.tip && distance(corner) < REACH);
    const [found] = near.sort((a, b) => distance(a) - distance(b));
    if (!found) tooltip.hide();
    else {
      const index: [string, string] = [found.property, decimals(found.index ?? NaN)];
      tooltip.show([["", found.method], index], x, y, width, height);
    }
  }

  const events = { onpointermove: explain, onclick: explain, onpointerleave: () => tooltip.hide() };
  const paths = svg("svg", { class: "strep-marks", "aria-hidden": "true" }, ...series.flat());
  const element = h("div", { class: "strep-star-shapes", ...events }, paths, tooltip.element);
  return element;
}
