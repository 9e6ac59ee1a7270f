/** A report's first screen: the recommendation, what it gives up, how sure it is, and of what. */
import { computed } from "@preact/signals-core";
import { doubts } from "../analysis/firmness";
import { isNoisy } from "../analysis/noise";
import { cellsOf } from "../analysis/robustness";
import type { Work } from "../analysis/sampling";
import { qualityGroup, shortlist } from "../analysis/shortlist";
import { whyNoRanking } from "../answer/no-ranking";
import { placesOf } from "../answer/places";
import { withoutCode } from "../answer/plain";
import { type Words, written } from "../answer/words";
import { compared } from "../brief/compared";
import { glossary } from "../brief/glossary";
import { ofOne, type Summary } from "../brief/one";
import { type Judged, ofSeveral } from "../brief/several";
import { choiceIn, choices, type Line } from "../brief/table";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { deferred, type Plan, sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h } from "../ui/dom";
import type { View } from "../ui/scope";

interface Brief extends Summary {
  compared: Words;
  lines: Line[];
}

const NOTHING = {
  eyebrow: "Recommendation",
  headline: ["None"],
  reason: [],
  givesUp: [],
  sure: [],
};
/** Judging a lead against the noise costs about as much as so many cells. */
const NOISE_COST = 100_000;

function plan(store: Store): Plan<Brief> {
  const [catalog, tolerance] = [store.catalog.value, store.settings.tolerance.value];
  const outcomes = [...store.comparisons.value.values()].map(
    (own) => new Outcome(own, store.rules.value),
  );
  const [places, quality] = [placesOf(catalog), qualityGroup(catalog)];
  const several = catalog.comparisons.size.length > 1;
  function* work(): Work<Brief> {
    const judged: Judged[] = [];
    const lines: Line[] = [];
    for (const outcome of outcomes) {
      const { comparison } = outcome;
      const list = shortlist(outcome, quality, tolerance);
      if (list)
        judged.push({
          list,
          doubts: yield* doubts({ ...list, picks: [list.recommended] }, tolerance),
        });
      if (several)
        lines.push({
          id: comparison.id,
          place: places.nameOf(comparison),
          ...choiceIn(list, quality),
        });
      yield;
    }
    const rest = { compared: [compared(store, outcomes, places)], lines };
    if (!judged.length)
      return {
        ...NOTHING,
        ...rest,
        reason: outcomes.slice(0, 1).map((own) => whyNoRanking(catalog, own)),
      };
    const summary = several
      ? ofSeveral(judged, outcomes.length, places)
      : ofOne(judged[0].list, judged[0].doubts, quality);
    return { ...summary, ...rest };
  }
  return {
    cost: sum(outcomes.map((own) => 10 * cellsOf(own) + 1000 + (isNoisy(own) ? NOISE_COST : 0))),
    work,
  };
}

/** Such notices may change the conclusion, so the summary does not pass over them. */
function cautions(store: Store): string {
  const count = store.notices.value.filter(
    ({ warns, message }) => warns && withoutCode(message),
  ).length;
  const caveat = withoutCode(store.catalog.value.caveat);
  return caveat
    ? ` ${caveat}`
    : count
      ? ` See also ${counted(count, "warning")} about the data, below.`
      : "";
}

export const brief: View = (store, scope) => {
  let last: Brief | undefined;
  // The first is ready before anything is drawn. After that the last stays until the next is.
  const fresh = deferred(() => ({ ...plan(store), ...(last ? {} : { cost: 0 }) }));
  const now = computed(() => {
    last = fresh.value ?? last;
    return last as Brief;
  });
  const part = (element: HTMLElement, read: () => Words) => {
    const words = steady(read, sameJson);
    scope.watch(() => fill(element, ...written(words.value)));
    return element;
  };
  const fact = (title: string, read: () => Words) =>
    h("div", {}, h("dt", {}, title), part(h("dd"), read));
  const orNone = (words: Words) => (words.length ? words : ["–"]);

  const changed = computed(() =>
    Object.entries(store.opening.value).some(
      ([key, value]) => !sameJson(store.settings[key as "weights"].value, value),
    ),
  );
  const own = h(
    "span",
    {},
    " under your own settings. ",
    button("Back to the published ones", () => store.reset(), { class: "strep-link" }),
  );
  scope.watch(() => {
    own.hidden = !changed.value;
  });
  const onward = h("h2", { tabindex: -1 }, "Explore the results");
  const goOn = () => {
    onward.focus({ preventScroll: true });
    onward.scrollIntoView({ block: "start" });
  };
  const summary = h(
    "section",
    { class: "strep-brief", "aria-label": "Summary" },
    h(
      "p",
      { class: "strep-eyebrow" },
      part(h("span"), () => [now.value.eyebrow]),
      own,
    ),
    part(h("h2"), () => now.value.headline),
    part(h("p", { class: "strep-reason" }), () => now.value.reason),
    h(
      "dl",
      {},
      fact("What it gives up", () => orNone(now.value.givesUp)),
      fact("How sure that is", () => [...orNone(now.value.sure), cautions(store)]),
      fact("What was compared", () => now.value.compared),
    ),
    choices(
      store,
      scope,
      placesOf(store.catalog.peek()).noun,
      steady(() => now.value.lines, sameJson),
      goOn,
    ),
  );
  return h("div", {}, summary, h("div", { class: "strep-onward" }, onward, glossary()));
};
