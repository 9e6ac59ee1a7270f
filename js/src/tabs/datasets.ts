/** Who can be told from whom across datasets: a sentence, the diagram of mean ranks, a heat map. */
import { computed, signal } from "@preact/signals-core";
import type { MeanRanks } from "../analysis/significance";
import { ruleNotes } from "../answer/places";
import { counted } from "../core/format";
import { sum } from "../core/weighing";
import { heatMap } from "../datasets/heat-map";
import { laidOut, SHOWN } from "../datasets/layout";
import { type Overview, overview } from "../datasets/overview";
import { labelOf } from "../scatter/quantity";
import { deferred } from "../store/deferred";
import { showBenchmark } from "../store/places";
import type { Store } from "../store/store";
import { fill, h, scroller } from "../ui/dom";
import { type Drawing, Figure, specOf } from "../ui/figure";
import { type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import { framed, WORKING } from "./chart";

const PARTIAL =
  "The table is too large for the page to hold at once. Call charts.across_datasets(model.scores) or charts.critical_difference(model.scores) instead.";
const [WIDEST, TALL] = [560, 14];

function subjects(store: Store): Option[] {
  const { groups, properties } = store.catalog.value;
  const ofGroups = groups.length > 1 ? groups.map((_, g) => `g${g}`) : [];
  const ids = ["score", ...ofGroups, ...properties.map((_, p) => `p${p}`)];
  return ids.map((id) => [id, labelOf(store, id)]);
}

function diagram(store: Store, ranks: MeanRanks, unit: string, room: number): Drawing {
  const own = store.settings.highlight.value;
  const { rows, domain, ticks, width, height } = laidOut(ranks, own, Math.min(room - 12, WIDEST));
  const title = `Mean rank over ${counted(ranks.count, unit)}`;
  const spec = () => {
    const made = specOf(store.templates, "critical_difference");
    for (const { encoding } of made.layer) {
      encoding.x.scale.domain = domain;
      Object.assign(encoding.x.axis, { values: ticks, title });
    }
    return { ...made, width, height };
  };
  return { shape: [domain, ticks, width, height, title], spec, data: { rows } };
}

/** A tall diagram with one bar over all its methods would only hide the heat map. */
function showsMuch({ methods, differs }: MeanRanks): boolean {
  const drawn = methods.slice(0, SHOWN);
  return drawn.length <= TALL || drawn.some((_, a) => drawn.some((_, b) => b < a && differs(a, b)));
}

function diagramNote(ranks?: MeanRanks | null): string {
  if (!ranks) return "";
  const { length } = ranks.methods;
  const cut = length > SHOWN && `The best ${SHOWN} of ${counted(length, "method")}.`;
  return [...ranks.notes, cut].filter(Boolean).join(" ");
}

export const datasets: View = (store, scope) => {
  const options = computed(() => subjects(store));
  const subject = computed(() => {
    const id = store.settings.across.value;
    return options.value.some(([own]) => own === id) ? id : "score";
  });
  const found = deferred(() => {
    const [catalog, id] = [store.catalog.value, subject.value];
    if (!catalog.whole) return null;
    const outcomes = store.everyOutcome.value;
    return {
      cost: 1000 * sum(catalog.comparisons.size),
      work: () => overview(catalog, outcomes, id),
    };
  });

  // While the next overview is worked out, the last one stays, faded.
  const last = signal<Overview | undefined>(undefined);
  const partial = () => !store.catalog.value.whole;
  const figure = new Figure(scope, store.templates, "Critical-difference diagram");
  let chosen = false;
  const onclick = () => {
    chosen = true;
  };
  const fold = scope.h(
    "details",
    { hidden: () => partial() || last.value?.ranks === null },
    h("summary", { onclick }, "Diagram of mean ranks"),
    figure.element,
    scope.h("p", { class: "strep-note" }, () => diagramNote(last.value?.ranks)),
  );
  const sentence = () => (partial() ? PARTIAL : (last.value?.sentence ?? WORKING));
  const legend = scope.h("p", { class: "strep-note", hidden: partial });
  const above = h(
    "div",
    { class: "strep-across-above" },
    h("p", { class: "strep-told" }, scope.h("span", {}, sentence)),
    scope.h("p", { class: "strep-note strep-omitted", hidden: partial }, () => last.value?.warning),
    fold,
    legend,
  );
  const table = scope.h("div", { class: "strep-across-table", hidden: partial, onclick: open });
  const room = scroller("Scores across datasets", above, table);
  room.classList.add("strep-chart-room", "strep-across");
  const size = scope.sizeOf(room);
  const width = computed(() => size.value.width);

  function open({ target }: MouseEvent): void {
    const benchmark = (target as Element).closest<HTMLElement>("[data-benchmark]")?.dataset
      .benchmark;
    if (benchmark) showBenchmark(store, Number(benchmark));
  }

  scope.watch(() => {
    const [now, own] = [found.value, store.settings.highlight.value];
    room.classList.toggle("strep-stale", !partial() && !now);
    if (!now || !width.value) return;
    last.value = now;
    const [made, note] = now.standings.length ? heatMap(now, own, width.value) : [];
    fill(table, made);
    fill(legend, note);
    if (!now.ranks) return;
    figure.draw(diagram(store, now.ranks, now.unit, width.value));
    if (!chosen) fold.open = showsMuch(now.ranks);
  });

  function covers(): string {
    const { roles, comparisons } = store.catalog.value;
    const all = new Set(comparisons.environment).size > 1 && roles.environment;
    return [`All datasets${all ? " and environments" : ""}`, ...ruleNotes(store)].join(" · ");
  }

  const control = picker(scope, {
    label: "Compare on",
    options: () => options.value,
    value: () => subject.value,
    choose: (across) => store.change({ across }),
  });
  return framed(scope, covers, null, control, room);
};
