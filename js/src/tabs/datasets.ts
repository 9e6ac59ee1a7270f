/** Who can be told from whom across datasets: a sentence, the diagram of mean ranks, a heat map. */
import { computed } from "@preact/signals-core";
import type { MeanRanks } from "../analysis/significance";
import { capitalised, counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { heatMap } from "../datasets/heat-map";
import { laidOut, SHOWN } from "../datasets/layout";
import { type Overview, overview } from "../datasets/overview";
import { deferred } from "../store/deferred";
import { showBenchmark } from "../store/places";
import type { Store } from "../store/store";
import { fill, h, scroller, setText } from "../ui/dom";
import { type Drawing, Figure, specOf } from "../ui/figure";
import { type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import type { Catalog } from "../wire/types";
import { WORKING } from "./chart";
import { ruleNotes } from "./covering";

const PARTIAL =
  "The table is too large for the page to hold at once. Call charts.across_datasets(model.scores) or charts.critical_difference(model.scores) instead.";
const [WIDEST, TALL] = [560, 14];

function subjects({ groups, properties }: Catalog): Option[] {
  const ofGroups = groups.map(({ name }, g): Option => [`g${g}`, `${capitalised(name)} score`]);
  return [
    ["score", "Score"],
    ...(groups.length > 1 ? ofGroups : []),
    ...properties.map(({ label }, p): Option => [`p${p}`, label]),
  ];
}

function diagram(store: Store, { ranks, unit }: Overview, room: number): Drawing | null {
  if (!ranks) return null;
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

function diagramNote({ ranks }: Overview): string {
  if (!ranks) return "";
  const { length } = ranks.methods;
  const cut = length > SHOWN && `The best ${SHOWN} of ${counted(length, "method")}.`;
  return [...ranks.notes, cut].filter(Boolean).join(" ");
}

export const datasets: View = (store, scope) => {
  const options = computed(() => subjects(store.catalog.value));
  const subject = computed(() => {
    const id = store.settings.across.value;
    return options.value.some(([own]) => own === id) ? id : "score";
  });
  const found = deferred(() => {
    const [catalog, id] = [store.catalog.value, subject.value];
    if (!catalog.whole) return null;
    const outcomes = [...store.comparisons.value.values()].map(
      (c) => new Outcome(c, store.rules.value),
    );
    return {
      cost: 1000 * sum(catalog.comparisons.size),
      work: () => overview(catalog, outcomes, id),
    };
  });

  const figure = new Figure(scope, store.templates, "Critical-difference diagram");
  const [covers, sentence] = [h("b", { class: "strep-covers" }), h("span", {}, WORKING)];
  const [method, legend] = [0, 1].map(() => h("p", { class: "strep-note" }));
  const warnings = h("p", { class: "strep-note strep-omitted" });
  const lead = h("p", { class: "strep-told" }, sentence);
  let chosen = false;
  const onclick = () => {
    chosen = true;
  };
  const fold = h(
    "details",
    {},
    h("summary", { onclick }, "Diagram of mean ranks"),
    figure.element,
    method,
  );
  const above = h("div", { class: "strep-across-above" }, lead, warnings, fold, legend);
  const table = h("div", { class: "strep-across-table", onclick: open });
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
    const { whole, roles, comparisons } = store.catalog.value;
    const all = new Set(comparisons.environment).size > 1 && roles.environment;
    setText(
      covers,
      [`All datasets${all ? " and environments" : ""}`, ...ruleNotes(store)].join(" · "),
    );
    const now = found.value;
    room.classList.toggle("strep-stale", whole && !now);
    for (const part of [warnings, legend, table]) part.hidden = !whole;
    if (!whole || now) fold.hidden = !now?.ranks;
    if (!whole) setText(sentence, PARTIAL);
    if (!now || !width.value) return;
    setText(sentence, now.sentence);
    setText(method, diagramNote(now));
    setText(warnings, now.warning);
    const [made, note] = now.standings.length
      ? heatMap(now, store.settings.highlight.value, width.value)
      : [];
    fill(table, made);
    setText(legend, note ?? "");
    const drawing = diagram(store, now, width.value);
    if (drawing) figure.draw(drawing);
  });

  scope.watch(() => {
    const ranks = found.value?.ranks;
    if (ranks && !chosen) fold.open = showsMuch(ranks);
  });

  const control = picker(scope, {
    label: "Compare on",
    options: () => options.value,
    value: () => subject.value,
    choose: (across) => store.change({ across }),
  });
  const controls = h(
    "div",
    { class: "strep-controls" },
    h("p", { class: "strep-note" }, covers),
    control,
  );
  return h("div", { class: "strep-tab" }, controls, room);
};
