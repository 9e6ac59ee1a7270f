/** The key below the scatter, and a word on whatever the plot does not show. */
import { computed } from "@preact/signals-core";
import { KINDS, qualityGroup } from "../analysis/shortlist";
import { groupsOf } from "../core/comparison";
import { counted } from "../core/format";
import { shapeOf } from "../style";
import { ruleNotes } from "../tabs/covering";
import { fill, h, setText, shortName, svg } from "../ui/dom";
import { shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";
import { colourKey, entry, swatch } from "./colour-key";
import { omissions } from "./drawing";
import { keyTitle } from "./marks";
import { outline } from "./overlay";
import { type Scene, WHOLE } from "./scene";

export const symbol = (environment: number): SVGElement =>
  swatch(
    svg("path", { d: shapeOf(environment), transform: "scale(4)", fill: "var(--strep-muted)" }),
  );

function outOfView({ zoom, pixels, hidden }: Scene): string[] {
  if (zoom.value === WHOLE) return [];
  let unseen = -hidden.value;
  for (const { x } of pixels.value) for (const at of x) if (Number.isNaN(at)) unseen++;
  return [`${counted(unseen, "point")} out of view`];
}

/** Every pick that the table can have, so that no slider changes the key's height. */
function markKey({ store, highlighted }: Scene, scope: Scope): HTMLElement {
  const element = h("span", { class: "strep-entries" });
  scope.watch(() => {
    const groups = store.shown.value.flatMap(groupsOf);
    const merits = groups.filter((group) => group === qualityGroup(store.catalog.value)).length;
    const [quality, cost] = [merits > 0, merits < groups.length];
    const possible = { best_quality: quality, best_value: quality && cost, cheapest: cost };
    const picks = KINDS.filter((kind) => possible[kind]).map((kind) =>
      entry(swatch(outline(kind, 4.8)), keyTitle([kind])),
    );
    const ring = entry(swatch(outline("highlight", 6)), "Highlighted");
    fill(element, ...picks, highlighted.value.length > 0 && ring);
  });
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
  scope.watch(() => setText(notes, [...omissions(scene), ...outOfView(scene)].join(" · ")));
  const keys = [colourKey(scope, scene.colouring), front, markKey(scene, scope), environments];
  return h("div", { class: "strep-legend" }, ...keys, rules, notes);
}
