/** The indices of the selected methods, or else of the picks. */
import { computed } from "@preact/signals-core";
import { groups, least } from "d3-array";
import { covering } from "../answer/places";
import { byGroup, columnOf, columnsIn, type Evaluation, same } from "../core/comparison";
import { decimals, thousands } from "../core/format";
import { textWidth } from "../label/text";
import { among, byRank, evaluationAt, joined } from "../leaderboard/order";
import { ANCHORS } from "../scatter/surface";
import { sameItems, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { seriesColour, style } from "../style";
import { entry, h, heading, shortName, svg } from "../ui/dom";
import { footnote, type Spec, shortened, specOf, svgOf } from "../ui/figure";
import { refill } from "../ui/morph";
import { distinct, roomIn, shortNames } from "../ui/names";
import type { View } from "../ui/scope";
import { pointerIn, Tooltip } from "../ui/tooltip";
import { guideRows, type Point, shapeRows, spokeRows, UPRIGHT } from "./star-data";

const MOST = 5;
/** How near a corner the pointer must be for its tooltip, in pixels. */
const REACH = 10;

/** Without a selection, the method that the page is about comes first, beside its closest rivals. */
export function chosenIn(store: Store): Evaluation[] {
  const selected = store.selected.value;
  if (selected.length > MOST) {
    const marks = joined([...store.marks.value.values()], Uint8Array);
    const best = among(byRank(store.outcomes.value), marks).subarray(0, MOST);
    return Array.from(best, (entry) => evaluationAt(store.shown.value, entry));
  }
  if (selected.length) return selected;
  const [lead, subject] = [store.lead.value, store.insights.subject.value];
  if (!lead || !subject) return [];
  const rows = new Set([subject.row, ...store.insights.picks.value.map(({ row }) => row)]);
  if (lead.winner >= 0) rows.add(lead.winner);
  for (const row of lead.standing.ranked.subarray(0, 2)) if (rows.size < 2) rows.add(row);
  return [...rows].map((row) => ({ comparison: lead.comparison, row }));
}

export function starContent(store: Store, chosen: Evaluation[]) {
  const shown = store.shown.value;
  const columns = byGroup(columnsIn(shown));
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
  const spec: Spec = { ...specOf(store.templates, "star"), ...footnote([covering(store)], 300) };
  const { color, strokeDash } = spec.layer[2].encoding;
  for (const { legend } of [color, strokeDash]) Object.assign(legend, shortened(names, 64));
  return svgOf(spec, data);
}

/** What leaves room for the names around it. `half` is from the centre to the edge, in pixels. */
function radiusFor(labels: string[], half: Point): number {
  if (labels.length < 3) return half.x - 6;
  if (labels.length > UPRIGHT) return 0.58 * Math.min(half.x, half.y);
  const words = labels.flatMap((label) => label.split(/[ _]/));
  const widest = Math.max(...words.map((word) => textWidth(word, false, 10)));
  const side = Math.max(half.x * 0.42, 56, Math.min(widest + 8, half.x * 0.65));
  return Math.min(half.x - side, half.y - 24);
}

const lookOf = (place: number) => ({
  stroke: seriesColour(place),
  "stroke-width": place ? 1.6 : 2.2,
  "stroke-dasharray": style.dashes[place].join(" "),
});

export const star: View = (store, scope) => {
  const chosen = steady(
    () => chosenIn(store),
    (a, b) => a.length === b.length && a.every((own, i) => same(own, b[i])),
  );
  const content = computed(() => starContent(store, chosen.value));
  const labels = steady(() => content.value.labels, sameItems);
  const [frame, shapes, tooltip] = [svg("g"), svg("g"), new Tooltip()];
  const events = { onpointermove: explain, onclick: explain, onpointerleave: () => tooltip.hide() };
  const attributes = { class: "strep-marks", role: "img", "aria-label": "Star chart of indices" };
  const plot = h(
    "div",
    { class: "strep-plot", ...events },
    svg("svg", attributes, frame, shapes),
    tooltip.element,
  );
  const size = scope.sizeOf(plot);
  const half = computed(() => ({ x: size.value.width / 2, y: size.value.height / 2 }));
  const radius = computed(() => (labels.value.length ? radiusFor(labels.value, half.value) : 0));
  // Bars are as long as the room is wide, whatever its height.
  const upward = () => (labels.value.length < 3 ? half.value.y - 6 : radius.value);
  const pixel = ({ x, y }: Point) =>
    [half.value.x + x * radius.value, half.value.y - y * upward()].map((own) => +own.toFixed(1));
  const outline = (points: (Point & { line: number })[]) =>
    groups(points, ({ line }) => line)
      .map(([, corners]) => `M${corners.map(pixel)}`)
      .map((path) => (labels.value.length > 2 ? `${path}Z` : path))
      .join("");

  function explain(event: MouseEvent): void {
    const spot = pointerIn(plot, event);
    const distance = (own: Point) => Math.hypot(pixel(own)[0] - spot.x, pixel(own)[1] - spot.y);
    const tips = content.value.shapes.filter(({ tip }) => tip);
    const found = least(tips, distance);
    if (found && distance(found) < REACH) {
      const index: [string, string] = [found.property, decimals(found.index ?? NaN)];
      tooltip.show([["", found.method], index], spot);
    } else tooltip.hide();
  }

  scope.watch(() => {
    if (radius.value <= 0) return refill(frame);
    const names = spokeRows(labels.value, radius.value, half.value).flatMap((spoke) =>
      spoke.text.split("\n").map((text, line) => {
        const anchor = ANCHORS[spoke.align];
        const transform = `translate(${pixel(spoke)}) rotate(${spoke.angle})`;
        const look = { "text-anchor": anchor, "font-size": spoke.size, fill: "var(--strep-muted)" };
        return svg("text", { transform, dy: `${0.3 + 1.2 * line}em`, ...look }, text);
      }),
    );
    const d = outline(guideRows(labels.value.length));
    refill(frame, svg("path", { d, stroke: "var(--strep-line)" }), ...names);
  });
  scope.watch(() => {
    const drawn = (radius.value > 0 ? chosen.value : []).map((_, place) => {
      const corners = content.value.shapes.filter((own) => own.place === place);
      const [look, fill] = [lookOf(place), seriesColour(place)];
      const dots = corners.map((own) => (own.tip ? `M${pixel(own)}h0` : "")).join("");
      return [
        svg("path", { d: outline(corners), fill, "fill-opacity": place ? 0.05 : 0.16, ...look }),
        svg("path", { d: dots, stroke: fill, "stroke-width": 5.5, "stroke-linecap": "round" }),
      ];
    });
    refill(shapes, ...drawn.reverse().flat());
  });

  const names = steady(() => content.value.names, sameItems);
  const key = scope.h("div", { class: "strep-legend strep-star-key" }, () =>
    shortNames(names.value, roomIn((size.value.width || 240) - 26)).map((short, place) => {
      const line = svg("path", { d: "M0 7H22", ...lookOf(place) });
      const swatch = svg("svg", { width: 22, height: 14, "aria-hidden": true }, line);
      return entry(swatch, shortName(short, names.value[place]));
    }),
  );
  const note = scope.h("span", { class: "strep-note" }, () => {
    const count = store.selected.value.length;
    if (count > MOST) return `best ${MOST} of ${thousands(count)} selected`;
    return names.value.length > 0 && "further out is better";
  });
  return h("div", { class: "strep-panel strep-star" }, heading("Indices", note), plot, key);
};
