/** A view's lifetime: what it watches ends with it, and what fails in it is shown. */
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { Store } from "../store/store";

export type View = (store: Store, scope: Scope) => HTMLElement;

export interface Size {
  width: number;
  height: number;
}

export class Scope {
  constructor(
    readonly signal: AbortSignal,
    readonly fail: (error: unknown) => void,
  ) {}

  onClose(cleanUp: () => void): void {
    this.signal.addEventListener("abort", cleanUp, { once: true });
  }

  /** Run now, and again whenever a signal that it read changes. */
  watch(update: () => void): void {
    const stop = effect(() => {
      try {
        update();
      } catch (error) {
        this.fail(error);
      }
    });
    this.onClose(stop);
  }

  /** A scope of the same kind that ends with `signal`. */
  protected until(signal: AbortSignal): Scope {
    return new Scope(signal, this.fail);
  }

  /** Build anew for each value of `source`, ending the scope of the last build. */
  rebuild<T>(source: ReadonlySignal<T>, build: (value: T, scope: Scope) => void): void {
    let last: AbortController | undefined;
    this.onClose(() => last?.abort());
    this.watch(() => {
      const { value } = source;
      untracked(() => {
        last?.abort();
        last = new AbortController();
        build(value, this.until(last.signal));
      });
    });
  }

  /** An element's size: zero until it is laid out, and kept while it is hidden. */
  sizeOf(element: Element): ReadonlySignal<Size> {
    const size = signal({ width: 0, height: 0 });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      const before = size.peek();
      if (width && height && (width !== before.width || height !== before.height)) {
        size.value = { width, height };
      }
    });
    observer.observe(element);
    this.onClose(() => observer.disconnect());
    return size;
  }

  /** Whether an element is laid out, so that nothing is drawn behind another tab. */
  shows(element: Element): ReadonlySignal<boolean> {
    const shown = signal(false);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      shown.value = contentRect.width > 0;
    });
    observer.observe(element);
    this.onClose(() => observer.disconnect());
    return shown;
  }

  /** The screen's pixel density, which changes with the browser's zoom and between monitors. */
  pixelRatio(): ReadonlySignal<number> {
    const ratio = signal(0);
    const follow = () => {
      ratio.value = devicePixelRatio;
      const options = { once: true, signal: this.signal };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        "change",
        follow,
        options,
      );
    };
    follow();
    return ratio;
  }
}
