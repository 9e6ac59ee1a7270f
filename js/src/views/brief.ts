/** A report's first screen: the recommendation, what it gives up, how sure it is, and of what. */

import { computed, signal } from "@preact/signals-core";
import { shownNotices } from "../answer/notices";
import { showWords } from "../answer/parts";
import { placeOnScreen, placesOf } from "../answer/places";
import { whyNoRanking } from "../answer/verdict";
import { unbroken } from "../answer/words";
import { requestsField } from "../answer/workload";
import { assumptions, yearly } from "../answer/yearly";
import { compared, subjectOf } from "../brief/compared";
import { type Line, type Overview, ofOne, overviewPlan, type Summary } from "../brief/summary";
import { capitalised, counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { deferred, steady } from "../store/deferred";
import { showComparisons } from "../store/places";
import type { Store } from "../store/store";
import { type Child, h, link, setText, update, wrapping } from "../ui/dom";
import type { Scope, View } from "../ui/scope";
import { howSure } from "./verdict";
import { isOpening } from "./weights";

const FIRST_CHOICES = 5;

const fact = (title: string, ...body: Child[]) =>
  h("div", {}, h("dt", {}, title), h("dd", {}, ...body));

/** Warnings may change the conclusion, so the summary leads to them. */
function cautions(store: Store, scope: Scope): Child[] {
  const count = () => shownNotices(store).filter(({ warns }) => warns).length;
  const more = link("", () => {
    const fold = more.closest(".strep-root")?.querySelector<HTMLDetailsElement>(".strep-notices");
    fold?.toggleAttribute("open", true);
    fold?.querySelector("summary")?.focus({ preventScroll: true });
    fold?.scrollIntoView({ block: "center" });
  });
  const text = () => count() > 0 && `See ${counted(count(), "warning")} about the data`;
  scope.bind(more, { hidden: () => !count() }, text);
  return [" ", showWords(scope, h("span"), () => [store.catalog.value.caveat]), " ", more];
}

/** The reader may change the traffic. `saving` is what follows from it. */
function yearLine(store: Store, scope: Scope, saving: () => string): HTMLElement {
  const shown = computed(() => Boolean(store.settings.workload.value && saving()));
  const element = scope.h("p", { class: "strep-year", hidden: () => !shown.value });
  return scope.render(element, shown, (given, inner) => {
    if (!given) return [];
    const { input, note } = requestsField(store, inner, true);
    const text = showWords(inner, h("span"), () => [` requests a day, ${saving()}. `]);
    const busy = showWords(inner, h("span", { class: "strep-where" }), () => {
      const workload = store.settings.workload.value;
      return [`That counts busy time only.${workload ? assumptions(workload) : ""} `];
    });
    return ["At ", input, text, busy, note];
  });
}

/** The overview's choice for each dataset. A click on one makes the report about it. */
function choices(scope: Scope, noun: string, read: () => Line[], show: (id: number) => void) {
  const [lines, whole] = [steady(read), signal(false)];
  const few = () => lines.value.length <= FIRST_CHOICES + 1;
  const listed = computed(() =>
    lines.value.slice(0, whole.value || few() ? Infinity : FIRST_CHOICES),
  );
  const line = ({ id, place, method, text }: Line) => {
    const explore = link("", () => show(id));
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        update(explore, { "aria-label": `Explore ${place}` }, wrapping(place)),
      ),
      h("td", {}, h("b", {}, ...wrapping(method))),
      h("td", {}, unbroken(text)),
    );
  };
  const heads = [capitalised(noun), "Choice", "Against the best quality"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const body = scope.render(h("tbody"), listed, (own) => own.map(line));
  const more = link("", () => {
    whole.value = !whole.value;
  });
  const offer = () => (whole.value ? "Show fewer" : `Show all ${thousands(lines.value.length)}`);
  return h(
    "div",
    { class: "strep-choices" },
    h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body),
    scope.bind(more, { hidden: few }, () => !few() && offer()),
  );
}

interface Content {
  summary: () => Summary;
  sure: Child[];
  saving: () => string;
  below?: Child;
}

function onScreen(store: Store, scope: Scope): Content {
  const [{ shortlist }, { workload }] = [store.insights, store.settings];
  const [place, catalog] = [computed(() => placeOnScreen(store)), store.catalog];
  const summary = computed((): Summary => {
    // That the filters leave no method is said once, by the explorer, beside the filters.
    const reason = () => (store.lead.value ? [whyNoRanking(catalog.value, store.lead.value)] : []);
    const own = shortlist.value
      ? ofOne(shortlist.value)
      : { eyebrow: "Recommended", headline: ["None"], reason: reason(), givesUp: [] };
    const where = place.value && ` for ${place.value}`;
    return { ...own, eyebrow: own.eyebrow + where };
  });
  const saving = () => {
    const [list, load] = [shortlist.value, workload.value];
    if (!list || !load) return "";
    return `it ${yearly(catalog.value, load, list, list.recommended.row)}`;
  };
  return { summary: () => summary.value, sure: howSure(store, scope), saving };
}

function overall(
  store: Store,
  scope: Scope,
  all: () => Outcome[],
  show: (id: number) => void,
): Content {
  let last: Overview | undefined;
  // The first is ready before anything is drawn. After that the last stays until the next is.
  const fresh = deferred(() => ({ ...overviewPlan(store, all()), ...(last ? {} : { cost: 0 }) }));
  const now = computed(() => {
    last = fresh.value ?? last;
    return last as Overview;
  });
  const { noun } = placesOf(store.catalog.peek());
  return {
    summary: () => now.value,
    sure: [showWords(scope, h("span"), () => [now.value.sure])],
    saving: () => "the table says what a year of each choice saves",
    below: choices(scope, noun, () => now.value.lines, show),
  };
}

/** Says so once the reader has changed the author's settings. */
function ownSettings(store: Store, scope: Scope): HTMLElement {
  const back = link("Back to the published ones", () => store.reset());
  const words = () => (isOpening(store) ? [] : [", under your own settings."]);
  return showWords(scope, h("span"), words, () => back);
}

export const brief: View = (store, scope) => {
  const places = placesOf(store.catalog.peek());
  const total = store.catalog.peek().comparisons.size.length;
  const overview = signal(total > 1 && store.catalog.peek().overview === true);
  const outcomes = computed(() =>
    overview.value ? store.everyOutcome.value : store.outcomes.value.slice(0, 1),
  );
  const section = h("section", { class: "strep-brief", "aria-label": "Summary", tabindex: -1 });
  const turn = (to: boolean) => {
    overview.value = to;
    section.focus({ preventScroll: true });
    section.scrollIntoView({ block: "nearest" });
  };
  const show = (id: number) => {
    showComparisons(store, [id]);
    turn(false);
  };
  scope.render(section, overview, (whole, inner) => {
    const { summary, sure, saving, below } = whole
      ? overall(store, inner, () => outcomes.value, show)
      : onScreen(store, inner);
    const part = (element: HTMLElement, key: keyof Summary) =>
      showWords(inner, element, () => [summary()[key]].flat());
    const other = whole
      ? `Show one ${places.noun} only`
      : `Overview of all ${counted(total, places.noun)}`;
    const what = showWords(inner, h("span"), () => [compared(store, outcomes.value, whole)]);
    return [
      h(
        "div",
        { class: "strep-eyebrow" },
        h("p", {}, part(h("b"), "eyebrow"), ownSettings(store, inner)),
        total > 1 && link(other, () => turn(!whole)),
      ),
      part(h("h2"), "headline"),
      part(h("p", { class: "strep-reason" }), "reason"),
      yearLine(store, inner, saving),
      h(
        "dl",
        {},
        fact("What it gives up", part(h("span"), "givesUp")),
        fact("How sure that is", ...sure, ...cautions(store, inner)),
        fact("What was compared", what),
      ),
      below,
    ];
  });
  // A title that the author did not give says what is compared.
  const title = document.querySelector("h1[data-default-title]");
  scope.watch(() => {
    if (!title) return;
    document.title = subjectOf(store, outcomes.value, overview.value, " compared");
    setText(title, document.title);
  });
  const onward = scope.h("h2", { class: "strep-onward" }, () =>
    overview.value ? `Explore one ${places.noun}` : "Explore the results",
  );
  return h("div", {}, section, onward);
};
