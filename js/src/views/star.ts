/** The indices of the selected methods, or else of the picks. */
import { computed } from "@preact/signals-core";
import { columnOf, columnsIn, type Evaluation, same } from "../core/comparison";
import { thousands } from "../core/format";
import { textWidth } from "../label/text";
import { among, byRank, evaluationAt, joined } from "../leaderboard/order";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { seriesColour, style } from "../style";
import { placeNotes, ruleNotes } from "../tabs/covering";
import { h, heading, setAttribute, setText, svg } from "../ui/dom";
import { Figure, footnote, pinned, type Spec, shortened, specOf, svgOf } from "../ui/figure";
import { distinct, roomIn, shortNames } from "../ui/names";
import type { View } from "../ui/scope";
import { guideRows, shapeRows, spokeRows, UPRIGHT } from "./star-data";
import { starShapes } from "./star-shapes";

const MOST = 5;
/** The places of the template's layers that no slider changes: the rings and the names. */
const FRAME = [0, 4];

function bestSelected(store: Store): Evaluation[] {
  const [shown, marks] = [store.shown.value, joined([...store.marks.value.values()], Uint8Array)];
  const entries = among(byRank(store.outcomes.value), marks);
  return Array.from(entries.subarray(0, MOST), (entry) => evaluationAt(shown, entry));
}

/** Without a selection, the method that the page is about comes first, beside its closest rivals. */
export function chosenIn(store: Store): Evaluation[] {
  const selected = store.selected.value;
  if (selected.length) return selected.length > MOST ? bestSelected(store) : selected;
  const [lead, subject] = [store.lead.value, store.insights.subject.value];
  if (!lead || !subject) return [];
  const rows = new Set([subject.row, ...store.insights.picks.value.map(({ row }) => row)]);
  if (lead.winner >= 0) rows.add(lead.winner);
  for (const row of lead.standing.ranked.subarray(0, 2)) if (rows.size < 2) rows.add(row);
  return [...rows].map((row) => ({ comparison: lead.comparison, row }));
}

export function starContent(store: Store, chosen: Evaluation[]) {
  const shown = store.shown.value;
  const columns = columnsIn(shown);
  columns.sort((a, b) => a.property.group - b.property.group);
  const labels = distinct(columns.map(({ property }) => property.label));
  const names = distinct(
    chosen.map(({ comparison: { method, environment }, row }) =>
      shown.length > 1 ? `${method(row)} (${environment})` : method(row),
    ),
  );
  const shapes = chosen.flatMap(({ comparison, row }, place) => {
    const indices = columns.map(({ id }) => columnOf(comparison, id)?.index[row] ?? NaN);
    return shapeRows(names[place], place, labels, indices);
  });
  return { labels, names, shapes };
}

export function starSvg(store: Store): Promise<string> {
  const { labels, names, shapes } = starContent(store, chosenIn(store));
  const data = {
    guides: guideRows(labels.length),
    spokes: spokeRows(labels, 130, { x: 310, y: 310 }),
    shapes,
  };
  const notes = [...placeNotes(store, store.shown.value), ...ruleNotes(store)];
  const spec: Spec = { ...specOf(store.templates, "star"), ...footnote(notes, 300) };
  const { color, strokeDash } = spec.layer[2].encoding;
  for (const { legend } of [color, strokeDash]) Object.assign(legend, shortened(names, 64));
  return svgOf({ shape: null, spec: () => spec, data });
}

const widestWord = (labels: string[]) =>
  Math.max(...labels.flatMap((label) => label.split(/[ _]/)).map((w) => textWidth(w, false, 10)));

function keyEntry(place: number): HTMLElement {
  const look = { stroke: seriesColour(place), "stroke-dasharray": style.dashes[place].join(" ") };
  const line = svg("path", { d: "M0 7H22", "stroke-width": 2, ...look });
  const swatch = svg("svg", { width: 22, height: 14, "aria-hidden": "true" }, line);
  return h("span", { class: "strep-entry" }, swatch, h("span", { class: "strep-name" }));
}

export const star: View = (store, scope) => {
  const chosen = steady(
    () => chosenIn(store),
    (a, b) => a.length === b.length && a.every((own, i) => same(own, b[i])),
  );
  const content = computed(() => starContent(store, chosen.value));
  const labels = steady(
    () => content.value.labels,
    (a, b) => a.join("\0") === b.join("\0"),
  );
  const figure = new Figure(scope, store.templates, "Star chart of indices");
  const plot = h("div", { class: "strep-plot" }, figure.element);
  const size = scope.sizeOf(plot);
  const frame = computed(() => {
    const [count, half] = [
      labels.value.length,
      { x: size.value.width / 2, y: size.value.height / 2 },
    ];
    const [side, top] =
      count < 3
        ? [6, 6]
        : count > UPRIGHT
          ? [half.x * 0.42, half.y * 0.42]
          : [
              Math.max(half.x * 0.42, 56, Math.min(widestWord(labels.value) + 8, half.x * 0.65)),
              24,
            ];
    const radius = Math.floor(Math.min(half.x - side, half.y - top));
    return {
      half,
      radius,
      guides: guideRows(count),
      spokes: spokeRows(labels.value, radius, half),
    };
  });
  scope.watch(() => {
    const { half, radius, guides, spokes } = frame.value;
    plot.style.visibility = labels.value.length ? "" : "hidden";
    if (radius <= 0 || !labels.value.length) return;
    const [x, y] = [half.x - radius, half.y - radius];
    const square = { width: 2 * radius, height: 2 * radius };
    const spec = () => {
      const whole = specOf(store.templates, "star");
      const layer = FRAME.map((place) => whole.layer[place]);
      return pinned({ ...whole, ...square, layer }, { left: x, right: x, top: y, bottom: y });
    };
    figure.draw({ shape: [radius, half], spec, data: { guides, spokes } });
  });
  plot.append(
    starShapes(
      scope,
      () => frame.value,
      () => content.value.shapes,
    ),
  );

  const [key, note] = [
    h("div", { class: "strep-legend strep-star-key" }),
    h("span", { class: "strep-note" }),
  ];
  const width = computed(() => size.value.width || 240);
  scope.watch(() => {
    const { names } = content.value;
    const short = shortNames(names, roomIn(width.value - 26));
    while (key.children.length > names.length) key.lastChild?.remove();
    while (key.children.length < names.length) key.append(keyEntry(key.children.length));
    key.querySelectorAll(".strep-name").forEach((element, place) => {
      setText(element, short[place]);
      setAttribute(element, "title", names[place]);
    });
  });
  scope.watch(() => {
    const count = store.selected.value.length;
    const among = count > MOST ? `best ${MOST} of ${thousands(count)} selected` : "selected";
    const picks = store.insights.picks.value.length > 1 ? "the picks" : "the top two";
    setText(note, count ? among : chosen.value.length > 1 ? picks : "");
  });
  return h("div", { class: "strep-panel strep-star" }, heading("Indices", note), plot, key);
};
