/** The key below the scatter, and a word on whatever the plot does not show. */
import { counted } from "../core/format";
import { areaOf, fillOf, shapeOf, style } from "../style";
import { type Child, fill, h, name, setText, svg } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { omissions } from "./drawing";
import { type Scene, WHOLE } from "./scene";

const swatch = (mark: SVGElement) =>
  svg("svg", { viewBox: "-7 -7 14 14", class: "strep-swatch", "aria-hidden": "true" }, mark);

export const symbol = (
  environment: number,
  colour = "var(--strep-muted)",
  radius = 4,
): SVGElement =>
  swatch(svg("path", { d: shapeOf(environment), transform: `scale(${radius})`, fill: colour }));

const entry = (...children: Child[]) => h("span", { class: "strep-entry" }, ...children);

function outOfView({ zoom, pixels, hidden }: Scene): string[] {
  if (zoom.value === WHOLE) return [];
  let unseen = -hidden.value;
  for (const { x } of pixels.value) for (const at of x) if (Number.isNaN(at)) unseen++;
  return [`${counted(unseen, "point")} out of view`];
}

export function legend(scene: Scene, scope: Scope): HTMLElement {
  const ratings = style.letters.map((letter, grade) =>
    entry(symbol(0, fillOf(grade), Math.sqrt(areaOf(grade)) / 2), letter),
  );
  const front = entry(swatch(svg("path", { d: "M-7 0H7", class: "strep-front" })), "Pareto front");
  const environments = h("span", { class: "strep-entries" });
  const notes = h("span", { class: "strep-omitted" });
  scope.watch(() => {
    const shown = scene.store.shown.value;
    const keyed = shown.map(({ environment }, c) => entry(symbol(c), name(environment)));
    fill(environments, ...(shown.length > 1 ? keyed : []));
  });
  scope.watch(() => setText(notes, [...omissions(scene), ...outOfView(scene)].join(" · ")));
  return h(
    "div",
    { class: "strep-legend" },
    entry("Rating", ...ratings),
    front,
    environments,
    notes,
  );
}
