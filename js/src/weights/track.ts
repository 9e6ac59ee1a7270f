/** The strip along a slider that says who comes first where. Whoever does now is always named. */
import type { TippingPoint } from "../analysis/tipping";
import type { Comparison } from "../core/comparison";
import { percent } from "../core/format";
import { once } from "../core/memo";
import type { Outcome } from "../core/outcome";
import { clipped } from "../core/weighing";
import { textWidth } from "../label/text";
import { seriesColour } from "../style";
import { h } from "../ui/dom";
import { refill } from "../ui/morph";
import { shortNames } from "../ui/names";
import type { Scope } from "../ui/scope";

const [FONT, GAP] = [10, 6];
/** In fewer pixels than this, a name that was cut says nothing. */
const LEAST_ROOM = 70;

const within =
  (pixels: number, bold = false) =>
  (text: string) =>
    textWidth(text, bold, FONT) + GAP <= pixels;

const colours = once((_: Comparison) => new Map<number, string>());

/** A method keeps its colour on every track. The first to be asked for, the pick, has the star's. */
function colourOf(comparison: Comparison, row: number): string {
  const known = colours(comparison);
  const colour = known.get(row) ?? seriesColour(known.size);
  known.set(row, colour);
  return colour;
}

/** From `left` to `right`, in per cent of the strip. */
function placed(tag: "span" | "b" | "i", left: number, right: number, colour: string, text = "") {
  const style = `left:${left.toFixed(2)}%;width:${(right - left).toFixed(2)}%;--strep-own:${colour}`;
  return h(tag, { style }, text);
}

interface Strip {
  lead: Outcome;
  /** The slider's present share of the weight. */
  share: number;
  ranges: TippingPoint[];
  /** Turns a share into a place on the slider, from 0 to 100. */
  positionAt: (share: number) => number;
}

function partsOf({ lead, share, ranges, positionAt }: Strip, whole: number): HTMLElement[] {
  const { comparison, winner } = lead;
  // Of equals, the page names one; at a tipping point, the range beside it has that one.
  const reached = ranges.findLastIndex(({ from }) => from <= share);
  const now = [reached, reached - 1, reached + 1].find((i) => ranges[i]?.row === winner) ?? reached;
  const rows = ranges.map(({ row }, i) => (i === now && winner >= 0 ? winner : row));
  const names = rows.map((row) => comparison.method(row));
  const shares = [...ranges.map(({ from }) => from), 1];
  const ends = shares.map((from) => (from ? positionAt(from) : 0));

  colourOf(comparison, rows[now]);
  const named = shortNames(names, within(whole, true))[now] ?? "";
  const half = Math.min((50 * (textWidth(named, true, FONT) + GAP)) / whole, 50);
  const middle = clipped((ends[now] + ends[now + 1]) / 2, half, 100 - half);
  return rows.flatMap((row, i) => {
    const colour = colourOf(comparison, row);
    const range = placed("span", ends[i], ends[i + 1], colour);
    range.title = `${names[i]} wins from ${percent(shares[i])} to ${percent(shares[i + 1])}`;
    if (i === now) return [range, placed("b", middle - half, middle + half, colour, named)];
    const left = i > now ? Math.max(ends[i], middle + half) : ends[i];
    const right = i < now ? Math.min(ends[i + 1], middle - half) : ends[i + 1];
    const room = (whole * (right - left)) / 100;
    if (room < LEAST_ROOM && !within(room)(names[i])) return [range];
    return [range, placed("i", left, right, colour, shortNames(names, within(room))[i])];
  });
}

/** While `read` has nothing, the last strip stays, faded. */
export function track(scope: Scope, read: () => Strip | undefined): HTMLElement {
  const element = h("div", { class: "strep-track", "aria-hidden": true });
  const size = scope.sizeOf(element);
  scope.watch(() => {
    const strip = read();
    element.classList.toggle("strep-stale", !strip);
    if (strip) refill(element, ...partsOf(strip, size.value.width || 200));
  });
  return element;
}
