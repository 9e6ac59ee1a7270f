/** The few methods worth a closer look, each with what it gives up. A click selects one. */
import { computed } from "@preact/signals-core";
import { PICK_MARKS, qualityGroup } from "../analysis/shortlist";
import { type Card, cardsOf, doubtOf } from "../answer/cards";
import { tolerance } from "../answer/tolerance";
import { type Words, written } from "../answer/words";
import { capitalised } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { fill, h, setText } from "../ui/dom";
import { keepHeight } from "../ui/height";
import { refill } from "../ui/morph";
import type { Scope, View } from "../ui/scope";

/** The card in one place of the list. It stays while picks come and go, and so does the keyboard. */
function slot(store: Store, scope: Scope, read: () => Card | undefined): HTMLElement {
  const card = steady(read, sameJson);
  const evaluation = () => {
    const comparison = store.shown.value[0];
    return card.value && comparison ? { comparison, row: card.value.row } : null;
  };
  const [marks, title] = [
    h("span", { class: "strep-pick-glyph", "aria-hidden": "true" }),
    h("span"),
  ];
  const [kept, name, text, doubt] = ["kept", "name", "text", "doubt"].map((part) =>
    h("span", { class: `strep-pick-${part}` }),
  );
  const element = h(
    "button",
    {
      type: "button",
      class: "strep-pick",
      onclick: ({ shiftKey, ctrlKey, metaKey }: MouseEvent) => {
        const own = evaluation();
        if (own) store.pick(own, shiftKey || ctrlKey || metaKey);
      },
      onpointerenter: ({ pointerType }: PointerEvent) =>
        pointerType === "mouse" && store.point(evaluation()),
      onpointerleave: () => store.point(null),
    },
    h("span", { class: "strep-pick-title" }, marks, title, kept),
    name,
    text,
    doubt,
  );
  scope.watch(() => {
    const own = card.value;
    element.hidden = !own;
    element.toggleAttribute("data-recommended", own?.recommended === true);
    setText(marks, own?.kinds.map((kind) => PICK_MARKS[kind]).join("") ?? "");
    setText(title, own?.title ?? "");
    setText(kept, own?.kept ? ` · ${own.kept}` : "");
    refill(name, ...written(own ? [own.name] : []));
    setText(text, capitalised(own?.text ?? "").replaceAll(" %", "\u00a0%"));
  });
  const selected = computed(() => {
    const own = evaluation();
    return Boolean(own && store.marks.value.get(own.comparison)?.[own.row]);
  });
  scope.watch(() => element.setAttribute("aria-pressed", String(selected.value)));
  // While the next doubts are worked out, those about the same pick stay.
  let last: { card?: Card; words: Words } = { words: [] };
  const noise = steady((): Words => {
    const [lead, doubts, own] = [store.lead.value, store.insights.doubts.value, card.value];
    if (lead && doubts && own) last = { card: own, words: doubtOf(lead, own, doubts) };
    return last.card === own ? last.words : [];
  }, sameJson);
  scope.watch(() => fill(doubt, ...written(noise.value)));
  return element;
}

export const shortlist: View = (store, scope) => {
  const cards = computed(() => {
    const list = store.insights.shortlist.value;
    return list
      ? cardsOf(list, qualityGroup(store.catalog.value), store.settings.tolerance.value)
      : [];
  });
  const slots = [0, 1, 2].map((place) => slot(store, scope, () => cards.value[place]));
  const within = tolerance(store, scope);
  const element = h(
    "div",
    { class: "strep-shortlist", role: "group", "aria-label": "Shortlist" },
    ...slots,
    within,
  );
  const trades = computed(() => {
    const quality = qualityGroup(store.catalog.value);
    const { columns = [], size = 0 } = store.shown.value[0] ?? {};
    return size > 1 && new Set(columns.map(({ property }) => property.group === quality)).size > 1;
  });
  const weighted = computed(() => cards.value.some(({ kinds }) => kinds.includes("best_value")));
  scope.watch(() => {
    within.hidden = !trades.value;
    // It keeps its room while a slider stands at 0.
    within.style.visibility = weighted.value ? "" : "hidden";
  });
  keepHeight(element, scope, () => store.shown.value);
  return element;
};
