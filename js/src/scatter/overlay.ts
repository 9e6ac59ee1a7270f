/**
 * What lies over the points: names, outlines, rings and the brush. They change with every step of a
 * slider, so they are kept out of Vega, and only what has moved is written.
 */
import type { ReadonlySignal } from "@preact/signals-core";
import type { Evaluation } from "../core/comparison";
import { style } from "../style";
import { fill, svg } from "../ui/dom";
import { refill } from "../ui/morph";
import type { Scope } from "../ui/scope";
import { namesOf, type Placed } from "./names";
import type { Box, Scene } from "./scene";

const ANCHORS: Record<string, string> = { left: "start", center: "middle", right: "end" };

function names(scene: Scene, scope: Scope): SVGElement {
  const group = svg("g", { class: "strep-names" });
  const text = ({ evaluation, text, align, dx, dy, weight }: Placed) => {
    const [across, down] = scene.at(evaluation) ?? [0, 0];
    const [x, y] = [Math.round(across + dx), Math.round(down + dy) + 4];
    return svg("text", { x, y, "text-anchor": ANCHORS[align], "font-weight": weight }, text);
  };
  scope.watch(() => refill(group, ...namesOf(scene).map(text)));
  return group;
}

export const outline = (shape: keyof typeof style.marks, size: number, x = 0, y = 0): SVGElement =>
  svg("path", {
    d: style.marks[shape],
    transform: `translate(${x} ${y}) scale(${size})`,
    class: "strep-outline",
    "data-mark": shape,
    stroke: shape === "highlight" ? style.highlight : "var(--strep-ink)",
  });

function outlines(scene: Scene, scope: Scope): SVGElement {
  const group = svg("g");
  const around = (mark: Scene["marks"]["value"][number]) => {
    const at = scene.at(mark);
    return at && outline(mark.shape, 10, ...at);
  };
  scope.watch(() => refill(group, ...scene.marks.value.map(around)));
  return group;
}

export function overlay(scene: Scene, scope: Scope, brush: ReadonlySignal<Box | null>): SVGElement {
  const ring = (evaluation: Evaluation | null, kind: string) => {
    const at = evaluation && scene.at(evaluation);
    return at && svg("circle", { cx: at[0], cy: at[1], r: 9, class: `strep-ring-${kind}` });
  };
  const [selected, hovered, box] = [svg("g"), svg("g"), svg("g")];
  scope.watch(() => fill(selected, ...scene.ringed.value.map((own) => ring(own, "selected"))));
  scope.watch(() => fill(hovered, ring(scene.store.hovered.value, "hovered")));
  scope.watch(() => {
    const b = brush.value;
    const size = b && { x: b.left, y: b.top, width: b.right - b.left, height: b.bottom - b.top };
    fill(box, size && svg("rect", { ...size, class: "strep-brush" }));
  });
  const layers = [names(scene, scope), outlines(scene, scope), selected, hovered, box];
  return svg("svg", { class: "strep-marks", "aria-hidden": "true" }, ...layers);
}
