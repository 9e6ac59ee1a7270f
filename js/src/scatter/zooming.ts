/** Zooming and panning, in fractions of the plot from its lower left corner. */
import type { Store } from "../store/store";
import { zoomOf } from "../store/zoom";
import type { Domain } from "./quantity";
import { WHOLE, type Zoom } from "./scene";

const NARROWEST = 1e-6;

type Zoomed = { value: Zoom };

/** The zoom as the model keeps it for this dataset and these axes. */
export function keptZoom(store: Store): Zoomed {
  const kept = zoomOf(store);
  return {
    get value() {
      return kept.value ?? WHOLE;
    },
    set value(next) {
      kept.value = next === WHOLE ? null : next;
    },
  };
}

function placed(low: number, span: number): Domain {
  const start = Math.min(Math.max(low, 0), 1 - span);
  return [start, start + span];
}

/** Magnify by `factor`, keeping the place at `x` and `y` where it is. */
export function magnify(zoom: Zoomed, factor: number, x = 0.5, y = 0.5): void {
  const about = ([low, high]: Domain, at: number) => {
    const span = Math.min(Math.max((high - low) / factor, NARROWEST), 1);
    return placed(low + (high - low - span) * at, span);
  };
  const next = { x: about(zoom.value.x, x), y: about(zoom.value.y, y) };
  zoom.value = next.x[1] - next.x[0] > 0.999 ? WHOLE : next;
}

export function pan(zoom: Zoomed, right: number, up: number): void {
  if (zoom.value === WHOLE) return;
  const moved = ([low, high]: Domain, by: number) => placed(low + (high - low) * by, high - low);
  zoom.value = { x: moved(zoom.value.x, right), y: moved(zoom.value.y, up) };
}

/** Answers whether the key meant anything. */
export function zoomByKey(zoom: Zoomed, key: string): boolean {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  const factor = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, "0": 0 }[key];
  if (step) pan(zoom, step[0] / 8, step[1] / 8);
  if (factor !== undefined) magnify(zoom, factor);
  return Boolean(step) || factor !== undefined;
}
