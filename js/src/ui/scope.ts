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
    /** While this is true, what is watched waits. */
    private readonly paused?: ReadonlySignal<boolean>,
  ) {}

  onClose(cleanUp: () => void): void {
    this.signal.addEventListener("abort", cleanUp, { once: true });
  }

  /** Run now, and again whenever a signal that it read changes. */
  watch(update: () => void): void {
    const stop = effect(() => {
      try {
        if (!this.paused?.value) update();
      } catch (error) {
        this.fail(error);
      }
    });
    this.onClose(stop);
  }

  /** For a lesser panel, which lets the others go first while `paused` is true. */
  waitingWhile(paused: ReadonlySignal<boolean>): Scope {
    return new Scope(this.signal, this.fail, paused);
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
        build(value, new Scope(last.signal, this.fail, this.paused));
      });
    });
  }

  #onResize(element: Element, resized: (box: DOMRectReadOnly) => void): void {
    const observer = new ResizeObserver(([{ contentRect }]) => resized(contentRect));
    observer.observe(element);
    this.onClose(() => observer.disconnect());
  }

  /** An element's size: zero until it is laid out, and kept while it is hidden. */
  sizeOf(element: Element): ReadonlySignal<Size> {
    const size = signal({ width: 0, height: 0 });
    this.#onResize(element, (box) => {
      const [width, height, old] = [Math.floor(box.width), Math.floor(box.height), size.peek()];
      if (width && height && (width !== old.width || height !== old.height))
        size.value = { width, height };
    });
    return size;
  }

  /** Whether an element is laid out, so that nothing is drawn behind another tab. */
  shows(element: Element): ReadonlySignal<boolean> {
    const shown = signal(false);
    this.#onResize(element, ({ width }) => {
      shown.value = width > 0;
    });
    return shown;
  }

  /** The screen's pixel density, which changes with the browser's zoom and between monitors. */
  pixelRatio(): ReadonlySignal<number> {
    const ratio = signal(0);
    const follow = () => {
      ratio.value = devicePixelRatio;
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", follow, { once: true, signal: this.signal });
    };
    follow();
    return ratio;
  }
}
