/** The key below the scatter, and a word on whatever the plot does not show. */
import { computed } from "@preact/signals-core";
import { sameJson, steady } from "../store/deferred";
import { shapeOf } from "../style";
import { ruleNotes } from "../tabs/covering";
import { fill, h, setText, shortName, svg } from "../ui/dom";
import { shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";
import { colourKey, entry, swatch } from "./colour-key";
import { omissions } from "./drawing";
import { outline } from "./overlay";
import type { Scene } from "./scene";

export const symbol = (environment: number): SVGElement =>
  swatch(
    svg("path", { d: shapeOf(environment), transform: "scale(4)", fill: "var(--strep-muted)" }),
  );

function markKey({ marks }: Scene, scope: Scope): HTMLElement {
  const element = h("span", { class: "strep-mark-key" });
  const kinds = steady(() => [...new Map(marks.value.map((m) => [m.title, m.shape]))], sameJson);
  scope.watch(() =>
    fill(element, ...kinds.value.map(([title, shape]) => entry(swatch(outline(shape, 5)), title))),
  );
  return element;
}

export function legend(scene: Scene, scope: Scope): HTMLElement {
  const { store, x, y } = scene;
  const front = entry(swatch(svg("path", { d: "M-7 0H7", class: "strep-front" })), "Pareto front");
  const directed = computed(() => x.value.higher !== null && y.value.higher !== null);
  const environments = h("span", { class: "strep-entries" });
  const [rules, notes] = [
    h("span", { class: "strep-stated" }),
    h("span", { class: "strep-omitted" }),
  ];
  scope.watch(() => {
    front.hidden = !directed.value;
  });
  scope.watch(() => {
    const names = store.shown.value.map(({ environment }) => environment);
    const keyed = shortNames(names, 23).map((text, c) =>
      entry(symbol(c), shortName(text, names[c])),
    );
    fill(environments, ...(names.length > 1 ? keyed : []));
  });
  scope.watch(() => setText(rules, ruleNotes(store).join(" · ")));
  scope.watch(() => setText(notes, omissions(scene).join(" · ")));
  const keys = [colourKey(scope, scene.colouring), front, markKey(scene, scope), environments];
  return h("div", { class: "strep-legend" }, ...keys, rules, notes);
}
