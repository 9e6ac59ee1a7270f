/** The Altair template: its axes alone in the page, or whole as a file, as `charts/_parallel.py`. */

import { covering } from "../answer/places";
import { thousands } from "../core/format";
import { evaluationAt } from "../leaderboard/order";
import { channelOf, colourAt } from "../scatter/colours";
import { MARKS_LEGEND, markScales, selectionNote } from "../scatter/marks";
import type { Store } from "../store/store";
import { letterOf, style } from "../style";
import { type Drawing, footnote, pinned, type Spec, specOf, svgOf } from "../ui/figure";
import { roomIn, shortNames, widthOf } from "../ui/names";
import { LOGGED } from "./choice";
import { opacityOf } from "./lines";
import { type Plot, plotOf } from "./plot";
import { type Frame, isScore, PADDING, type Ruler } from "./rulers";

/** The places of the template's layers. The axes come after the lines. */
const [LINES, BOLD, AXES] = [0, 2, 3];
const [STEP, HEIGHT] = [110, 280];
const MOST_LINES = 2000;

/** `step` is the distance between the axes. Titles that need the room take turns in two rows. */
function guidesOf(rulers: Ruler[], step: number, margin: number) {
  const ticks = rulers.flatMap(({ ticks, quantity }, x) => {
    const whole = ticks.map(([, text]) => text);
    const room = Math.max(roomIn(Math.min((x ? step : margin) - 6, 100), 10), 6);
    const texts = quantity.categories.length ? shortNames(whole, room) : whole;
    return ticks.map(([y], i) => ({ x, y, text: texts[i] }));
  });
  // A long last title is pushed inward, toward the one before it in its row.
  const pushed = 3.4 * widthOf(rulers.at(-1)?.title ?? "") > PADDING.right;
  const room = Math.min(2 * step - 8, pushed ? (2 * step + PADDING.right - 4) / 1.5 : Infinity);
  const most = Math.min(roomIn(room, 11.5), 30);
  const bare = rulers.map(({ quantity }) => quantity.label.replace(LOGGED, ""));
  const last = bare.map((label) => label.split(/__|[./](?=\D)/).at(-1) || label);
  // What goes first says least: a tracker's prefix, a pipeline's step, the unit, the direction.
  const fitting = rulers.map(({ title, quantity: { label, higher } }, x) => {
    const shorter = higher === null ? [bare[x], last[x]] : [`${label}${title.slice(-2)}`, label];
    const isOwn = (text: string) =>
      !rulers.some((_, i) => i !== x && [bare[i], last[i]].includes(text));
    const ways = [title, ...shorter.filter(isOwn)];
    return ways.find((text) => widthOf(text) <= most) ?? ways[ways.length - 1];
  });
  const raised = fitting.some((title) => widthOf(title) > roomIn(step - 16));
  const titles = shortNames(fitting, most).map((text, x) => {
    const half = 3.4 * widthOf(text);
    const inward = x === rulers.length - 1 ? Math.min(PADDING.right - half, 0) : 0;
    const dx = x === 0 ? Math.max(half - margin, 0) : inward;
    return { x, text, dx, dy: raised && x % 2 ? -24 : -11 };
  });
  return { ticks, titles };
}

/** The scores' ticks, which move with a slider, or else all the rest. */
export function liveAxes({ store, rulers }: Plot, frame: Frame, ofScores: boolean): Drawing {
  const spec = () => {
    const { layer, ...rest } = specOf(store.templates, "parallel");
    for (const { encoding } of layer) encoding.x.scale.domain = [0, Math.max(frame.count - 1, 1)];
    return pinned({ ...rest, ...frame.inner, layer: layer.slice(AXES) }, PADDING);
  };
  const { ticks, titles } = guidesOf(rulers.value, frame.step, PADDING.left);
  const own = ticks.filter(({ x }) => isScore(rulers.value[x]) === ofScores);
  const data = { ticks: own, titles: ofScores ? [] : titles };
  return { shape: [frame.inner, frame.count], spec, data };
}

/** Evenly through the ranking, from the worst to the best, which so lies on top. */
function sampled(entries: Uint32Array): number[] {
  const stride = Math.ceil(entries.length / MOST_LINES);
  return [...entries.filter((_, place) => place % stride === 0)].reverse();
}

export function linesOf(plot: Plot) {
  const { store, rulers, colouring, lit, order } = plot;
  const path = (entry: number, line: number, rest: object) =>
    rulers.value.map(({ at }, x) => ({ x, y: at[entry], line, ...rest }));
  const [faint, full] = [0, 1].map((own) =>
    sampled(order.value.filter((e) => lit.value[e] === own)),
  );
  const lines = [...faint, ...full].flatMap((entry, line) => {
    const { comparison, row } = evaluationAt(store.shown.value, entry);
    const colour = colouring.value
      ? colourAt(colouring.value, store.shown.value.indexOf(comparison), row)
      : letterOf(store.outcomeOf(comparison).score().grade(row));
    return path(entry, line, { colour, opacity: lit.value[entry] ? opacityOf(full.length) : 0.08 });
  });
  const marked = plot.marks.value.flatMap((mark, line) =>
    path(plot.entryOf(mark), line, { mark: mark.title }),
  );
  return { lines, marked };
}

function coloured({ layer }: Spec, plot: Plot): void {
  const { colouring, marks, shades, store } = plot;
  const { color } = layer[LINES].encoding;
  const unrated = shades.value.shades.includes(0) ? [letterOf(-1)] : [];
  const scale = {
    domain: [...style.letters, ...unrated],
    range: [...style.fills, style.unrated.fill],
  };
  const channel = colouring.value
    ? channelOf(colouring.value)
    : { ...color, scale, legend: { title: "Rating" } };
  Object.assign(channel.legend, { symbolStrokeWidth: 3, symbolOpacity: 1 });
  layer[LINES].encoding.color = channel;
  const key = { ...MARKS_LEGEND, symbolType: "stroke", symbolStrokeWidth: 2.5 };
  Object.assign(layer[BOLD].encoding.stroke, {
    scale: markScales(marks.value, store.templates.colours.ink).stroke,
    legend: marks.value.length ? key : null,
  });
}

/** With the selected rows in colour, and the rest faint. */
export function parallelSvg(store: Store): Promise<string> {
  const plot = plotOf(store);
  const rulers = plot.rulers.value;
  const data = { ...linesOf(plot), ...guidesOf(rulers, STEP, STEP) };
  const [drawn, total] = [data.lines.length / rulers.length, plot.order.value.length];
  const notes = [
    covering(store),
    selectionNote(store),
    drawn < total
      ? `${thousands(drawn)} of ${thousands(total)} lines, evenly through the ranking`
      : "",
    plot.colouring.value?.note ?? "",
    ...rulers.map(({ quantity }) => quantity.note),
  ];
  const size = { width: STEP * Math.max(rulers.length - 1, 1), height: HEIGHT };
  const spec = { ...specOf(store.templates, "parallel"), ...size, ...footnote(notes, size.width) };
  coloured(spec, plot);
  return svgOf(spec, data);
}
