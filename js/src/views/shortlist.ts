/** The few methods worth a closer look, each with what it gives up. A click selects one. */

import { computed } from "@preact/signals-core";
import { PICK_MARKS } from "../analysis/shortlist";
import { type Texts, type TitledPick, textsOf } from "../answer/cards";
import { showWords } from "../answer/parts";
import { HEADING, method, others, say, type Words, words } from "../answer/words";
import { basis, yearly } from "../answer/yearly";
import { capitalised } from "../core/format";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { adds, h } from "../ui/dom";
import type { Scope, View } from "../ui/scope";

interface Card extends TitledPick, Texts {
  name: Words[number];
  failure: string;
  year: string;
}

const WITH_UNIT = /((?:^| )[−\d.,]*\d) (?=\D)/g;

/** That the best value may be chance is for the verdict to say. */
function doubtAbout(store: Store, { row, kinds }: Card): Words | undefined {
  const [lead, doubts] = [store.lead.value, store.insights.doubts.value];
  if (!lead || !doubts) return undefined;
  const doubt = doubts.find(
    (own) => own.row === row && own.kind !== "best_value" && kinds.includes(own.kind),
  );
  if (!doubt) return [];
  const figure = doubt.kind === "cheapest" ? "cost" : "quality";
  return words("sure.card", { figure, rivals: others(lead.comparison, doubt.rivals) });
}

/** The card in one place of the list. It stays while picks come and go, and so does the keyboard. */
function slot(store: Store, scope: Scope, read: () => Card | undefined): HTMLElement {
  const card = steady(read);
  const evaluation = () => {
    const comparison = store.shown.value[0];
    return card.value && comparison ? { comparison, row: card.value.row } : null;
  };
  const line = (name: string, text: (own: Card) => Words) =>
    showWords(scope, h("span", { class: `strep-pick-${name}` }), () =>
      card.value ? text(card.value) : [],
    );
  // While the next doubts are worked out, those about the same pick stay.
  let last: { card?: Card; words: Words } = { words: [] };
  const doubt = (own: Card) => {
    last = { card: own, words: doubtAbout(store, own) ?? (last.card === own ? last.words : []) };
    return last.words;
  };
  const glyph = () => card.value && PICK_MARKS[card.value.kinds[0]];
  const mark = scope.h("span", { class: "strep-pick-glyph", "aria-hidden": true }, glyph);
  const kinds = line("kinds", ({ title }) => [title]);
  return scope.h(
    "button",
    {
      type: "button",
      class: "strep-pick",
      hidden: () => !card.value,
      "aria-pressed": () => {
        const own = evaluation();
        return Boolean(own && store.marks.value.get(own.comparison)?.[own.row]);
      },
      onclick: (event: MouseEvent) => {
        const own = evaluation();
        if (own) store.pick(own, adds(event));
      },
      onpointerenter: ({ pointerType }: PointerEvent) =>
        pointerType === "mouse" && store.point(evaluation()),
      onpointerleave: () => store.point(null),
    },
    h("span", { class: "strep-pick-title" }, mark, kinds),
    line("name", ({ name }) => [name]),
    line("text", ({ tradeOff }) => [
      tradeOff && capitalised(say("term.against", { terms: tradeOff })),
    ]),
    line("text", ({ figures }) => [capitalised(figures).replace(WITH_UNIT, "$1\u00a0")]),
    line("year", ({ year }) => [capitalised(year)]),
    line("failure", ({ failure }) => [failure]),
    line("doubt", doubt),
  );
}

export const shortlist: View = (store, scope) => {
  const cards = computed((): Card[] => {
    const [list, picks] = [store.insights.shortlist.value, store.insights.picks.value];
    if (!list) return [];
    const [{ comparison }, workload] = [list.outcome, store.settings.workload.value];
    const texts = textsOf(
      list,
      picks.map(({ row }) => row),
    );
    return picks.map((pick, i) => ({
      ...pick,
      ...texts[i],
      name: method(comparison, pick.row, HEADING),
      failure: comparison.failure(pick.row),
      year: workload ? yearly(store.catalog.value, workload, list, pick.row) : "",
    }));
  });
  const slots = [0, 1, 2].map((place) => slot(store, scope, () => cards.value[place]));
  slots[0].toggleAttribute("data-recommended");
  const element = h(
    "div",
    { class: "strep-shortlist", role: "group", "aria-label": "Shortlist" },
    ...slots,
    showWords(scope, h("p", { class: "strep-note" }), () => {
      const workload = store.settings.workload.value;
      return workload && cards.value.length ? [basis(workload)] : [];
    }),
  );
  return scope.keepHeight(element, store.shown);
};
