/** A report's first screen: the recommendation, what it gives up, how sure it is, and of what. */

import { computed, signal } from "@preact/signals-core";
import { whyNoRanking } from "../answer/no-ranking";
import { shownNotices } from "../answer/notices";
import { showWords } from "../answer/parts";
import { placeOnScreen, placesOf } from "../answer/places";
import { requestsField } from "../answer/workload";
import { assumptions, yearly } from "../answer/yearly";
import { compared, subjectOf } from "../brief/compared";
import { ofOne, type Summary } from "../brief/one";
import { type Overview, overviewPlan } from "../brief/overview";
import { choices } from "../brief/table";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { deferred, sameJson } from "../store/deferred";
import { showComparisons } from "../store/places";
import type { Store } from "../store/store";
import { button, type Child, fill, h, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";
import { howSure } from "./verdict";

const link = (text: string, act: (event: MouseEvent) => void) =>
  button(text, act, { class: "strep-link" });

const fact = (title: string, ...body: Child[]) =>
  h("div", {}, h("dt", {}, title), h("dd", {}, ...body));

/** Warnings may change the conclusion, so the summary leads to them. */
function cautions(store: Store, scope: Scope): Child[] {
  const more = link("", () => {
    const fold = more.closest(".strep-root")?.querySelector<HTMLDetailsElement>(".strep-notices");
    fold?.toggleAttribute("open", true);
    fold?.querySelector("summary")?.focus({ preventScroll: true });
    fold?.scrollIntoView({ block: "center" });
  });
  scope.watch(() => {
    const count = shownNotices(store).filter(({ warns }) => warns).length;
    more.hidden = !count;
    setText(more, count ? `See ${counted(count, "warning")} about the data` : "");
  });
  return [" ", showWords(scope, h("span"), () => [store.catalog.value.caveat]), " ", more];
}

/** The reader may change the traffic. `saving` is what follows from it. */
function yearLine(store: Store, scope: Scope, saving: () => string): HTMLElement {
  const element = h("p", { class: "strep-year" });
  const shown = computed(() => Boolean(store.settings.workload.value && saving()));
  scope.rebuild(shown, (given, inner) => {
    element.hidden = !given;
    if (!given) return fill(element);
    const { input, note } = requestsField(store, inner, true);
    const text = showWords(inner, h("span"), () => [` requests a day, ${saving()}. `]);
    const busy = showWords(inner, h("span", { class: "strep-where" }), () => {
      const workload = store.settings.workload.value;
      return [`That counts busy time only.${workload ? assumptions(workload) : ""} `];
    });
    fill(element, "At ", input, text, busy, note);
  });
  return element;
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
    const reason = () => [whyNoRanking(catalog.value, store.lead.value)];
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
  const published = () =>
    Object.entries(store.opening.value).every(([key, value]) =>
      sameJson(store.settings[key as "weights"].value, value),
    );
  const back = link("Back to the published ones", () => store.reset());
  const words = () => (published() ? [] : [", under your own settings."]);
  return showWords(scope, h("span"), words, () => back);
}

export const brief: View = (store, scope) => {
  const places = placesOf(store.catalog.peek());
  const total = store.catalog.peek().comparisons.size.length;
  const overview = signal(total > 1 && store.catalog.peek().overview === true);
  const outcomes = computed(() =>
    overview.value
      ? [...store.comparisons.value.values()].map((own) => new Outcome(own, store.rules.value))
      : store.outcomes.value.slice(0, 1),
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
  scope.rebuild(overview, (whole, inner) => {
    const { summary, sure, saving, below } = whole
      ? overall(store, inner, () => outcomes.value, show)
      : onScreen(store, inner);
    const part = (element: HTMLElement, key: keyof Summary) =>
      showWords(inner, element, () => [summary()[key]].flat());
    const other = whole
      ? `Show one ${places.noun} only`
      : `Overview of all ${counted(total, places.noun)}`;
    const what = showWords(inner, h("span"), () => [compared(store, outcomes.value, whole)]);
    fill(
      section,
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
    );
  });
  // A title that the author did not give says what is compared.
  const title = document.querySelector("h1[data-default-title]");
  scope.watch(() => {
    if (!title) return;
    document.title = subjectOf(store, outcomes.value, overview.value, " compared");
    setText(title, document.title);
  });
  const onward = showWords(scope, h("h2", { class: "strep-onward" }), () => [
    overview.value ? `Explore one ${places.noun}` : "Explore the results",
  ]);
  return h("div", {}, section, onward);
};
