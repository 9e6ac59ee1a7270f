/** The strip over an axis, on which a range is dragged out with the pointer or set by the keys. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { clipped } from "../core/weighing";
import { type Domain, plain, valueOn } from "../scatter/quantity";
import { h, setText, update } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { pointerIn } from "../ui/tooltip";
import type { Plot } from "./plot";
import { stretchOf } from "./ranges";
import { type Frame, NONE_AT, type Ruler } from "./rulers";

const DRAG_PIXELS = 3;
/** A brush is drawn this much beyond its ends, so that one of a single value can be seen. */
const MARGIN = 3;
const EVEN_STOPS = Array.from({ length: 21 }, (_, i) => i / 20);
const MOVES: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 5,
  PageDown: -5,
  End: Infinity,
  Home: -Infinity,
};

const floorOf = ({ missing }: Ruler) => (missing ? NONE_AT : 0);
const stopsOf = (ruler: Ruler) => [
  ...(ruler.missing ? [NONE_AT] : []),
  ...(ruler.steps ?? EVEN_STOPS),
];
const nearest = (stops: number[], at: number) =>
  stops.reduce((best, stop) => (Math.abs(stop - at) < Math.abs(best - at) ? stop : best));

function textAt({ quantity }: Ruler, at: number): string {
  if (at < NONE_AT / 2) return "none";
  const value = valueOn(quantity.log, quantity.extent, Math.max(at, 0));
  return quantity.categories[Math.round(value)] ?? plain(value, 3);
}

/** A click takes the category, the step or "none" that is there, or else lifts the brush. */
function clicked(ruler: Ruler, at: number, brushed: Domain | undefined): Domain | null {
  if (!ruler.steps && at > NONE_AT / 2) return null;
  const stop = nearest(stopsOf(ruler), at);
  return brushed && brushed[0] <= stop && stop <= brushed[1] ? null : [stop, stop];
}

/** The range after a drag from `start` to `at`: the old one moved if it began there, or a new one. */
function dragged(ruler: Ruler, start: number, at: number, held: Domain | undefined): Domain {
  const floor = floorOf(ruler);
  const by = held ? clipped(at - start, floor - held[0], 1 - held[1]) : 0;
  const ends = held?.map((end) => end + by) ?? [Math.min(start, at), Math.max(start, at)];
  const settled = (end: number) => (ruler.steps ? nearest(stopsOf(ruler), end) : end);
  return ends.map((end) => settled(clipped(end, floor, 1))) as Domain;
}

function moved(ruler: Ruler, range: Domain, end: number, move: number): Domain {
  const stops = stopsOf(ruler);
  const at = stops[clipped(stops.indexOf(nearest(stops, range[end])) + move, 0, stops.length - 1)];
  return end ? [Math.min(range[0], at), at] : [at, Math.max(range[1], at)];
}

export function brush(
  plot: Plot,
  scope: Scope,
  frame: ReadonlySignal<Frame>,
  axis: number,
): HTMLElement {
  const ruler = computed(() => plot.rulers.value[axis]);
  const range = computed(() => {
    const own = plot.brushes.value.get(ruler.value);
    return own && stretchOf(ruler.value, own);
  });
  const extent = computed((): Domain => range.value ?? [floorOf(ruler.value), 1]);
  let press: { y: number; start: number; held?: Domain; moved: boolean } | null = null;

  const atOf = (event: PointerEvent) => frame.value.at(pointerIn(element, event).y);

  function follow(event: PointerEvent): void {
    if (!press) return;
    const ended = event.type === "pointerup";
    press.moved ||= Math.abs(event.clientY - press.y) > DRAG_PIXELS;
    const [own, at] = [ruler.value, atOf(event)];
    if (press.moved) plot.brush(own, dragged(own, press.start, at, press.held), !ended);
    else if (ended) plot.brush(own, clicked(own, at, range.value));
    if (ended) press = null;
  }

  function handle(end: number): HTMLElement {
    const text = h("span");
    const onkeydown = (event: KeyboardEvent) => {
      const move = MOVES[event.key];
      if (move) plot.brush(ruler.value, moved(ruler.value, extent.value, end, move));
      else if (["Delete", "Backspace"].includes(event.key)) plot.brush(ruler.value, null);
      else return;
      event.preventDefault();
    };
    const limits = { "aria-valuemin": 100 * NONE_AT, "aria-valuemax": 100 };
    const role = { role: "slider", tabindex: 0, "aria-orientation": "vertical", ...limits };
    const grip = h("div", { class: "strep-handle", ...role, onkeydown }, text);
    scope.watch(() => {
      if (!ruler.value) return;
      const [at, words] = [extent.value[end], textAt(ruler.value, extent.value[end])];
      update(grip, {
        "aria-label": `${ruler.value.quantity.label} ${end ? "up to" : "from"}`,
        "aria-valuenow": Math.round(100 * at),
        "aria-valuetext": words,
      });
      setText(text, ruler.value.steps || at === 0 || at === 1 ? "" : words);
      grip.style.top = `${frame.value.y(at) + (end ? -MARGIN : MARGIN)}px`;
    });
    return grip;
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button) return;
    const [at, own, grip] = [atOf(event), range.value, grips.indexOf(event.target as HTMLElement)];
    const held = own && grip < 0 && at > own[0] && at < own[1] ? own : undefined;
    // Dragging a handle stretches the range from its other end.
    press = { y: event.clientY, start: own && grip >= 0 ? own[1 - grip] : at, held, moved: false };
    element.setPointerCapture(event.pointerId);
  }

  function onpointercancel(): void {
    press = null;
  }

  const [box, grips] = [h("div", { class: "strep-range" }), [handle(0), handle(1)]];
  const pointer = { onpointerdown, onpointermove: follow, onpointerup: follow, onpointercancel };
  const element = h("div", { class: "strep-axis", ...pointer }, box, ...grips);
  scope.watch(() => {
    if (!ruler.value) return;
    const [low, high] = extent.value.map((at) => frame.value.y(at));
    element.style.left = `${frame.value.x(axis)}px`;
    element.classList.toggle("strep-brushed", Boolean(range.value));
    element.classList.toggle("strep-last", axis === frame.value.count - 1);
    update(element, { title: ruler.value.title, "data-axis": ruler.value.quantity.label });
    Object.assign(box.style, { top: `${high - MARGIN}px`, height: `${low - high + 2 * MARGIN}px` });
  });
  return element;
}
