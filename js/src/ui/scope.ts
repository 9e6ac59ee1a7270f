/** A view's lifetime: what it watches ends with it, and what fails in it is shown. */
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { Store } from "../store/store";
import {
  type Attributes,
  type Child,
  type Content,
  h,
  keepingFocus,
  update,
  type Value,
} from "./dom";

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
  watch(follow: () => void): void {
    const stop = effect(() => {
      try {
        if (!this.paused?.value) follow();
      } catch (error) {
        this.fail(error);
      }
    });
    this.onClose(stop);
  }

  /** Like `update`, but a function that is no listener is watched, and its result is written. */
  bind<E extends Element>(element: E, attributes: Attributes, content?: () => Content): E {
    if (content) this.watch(() => update(element, {}, content() ?? ""));
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value !== "function" || name.startsWith("on")) update(element, { [name]: value });
      else this.watch(() => update(element, { [name]: (value as () => Value)() }));
    }
    return element;
  }

  /** Like `h`, with attributes as in `bind`. A function as the only child is watched too. */
  h<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes,
    ...children: Child[] | [() => Content]
  ): HTMLElementTagNameMap[Tag] {
    const [first] = children;
    if (typeof first === "function") return this.bind(h(tag), attributes, first);
    return this.bind(h(tag, {}, ...(children as Child[])), attributes);
  }

  button(text: string | (() => Content), onclick: () => void, attributes: Attributes = {}) {
    const all = { type: "button", class: "strep-button", onclick, ...attributes };
    return this.h("button", all, typeof text === "string" ? () => text : text);
  }

  /** For a lesser panel, which lets the others go first while `paused` is true. */
  waitingWhile(paused: ReadonlySignal<boolean>): Scope {
    return new Scope(this.signal, this.fail, paused);
  }

  /** Build anew for each value of `source`, ending the scope of the last build. */
  rebuild<T>(source: ReadonlySignal<T>, build: (value: T, scope: Scope) => void): void {
    let last: { value: T; life: AbortController } | undefined;
    this.onClose(() => last?.life.abort());
    this.watch(() => {
      const { value } = source;
      if (last && last.value === value) return; // only a pause has ended
      untracked(() => {
        last?.life.abort();
        last = { value, life: new AbortController() };
        build(value, new Scope(last.life.signal, this.fail, this.paused));
      });
    });
  }

  /** Fills an element anew for each value of `source`, with parts that watch things themselves. */
  render<E extends HTMLElement, T>(
    element: E,
    source: ReadonlySignal<T>,
    build: (value: T, scope: Scope) => Content,
  ): E {
    this.rebuild(source, (value, inner) =>
      keepingFocus(element, () => update(element, {}, build(value, inner) ?? "")),
    );
    return element;
  }

  /**
   * At one width an element never shrinks, or what lies beyond it would jump while a slider is
   * dragged. The height is let go when `subject` holds something new, such as another dataset.
   */
  keepHeight<E extends HTMLElement>(element: E, subject: ReadonlySignal<unknown>): E {
    const size = this.sizeOf(element);
    let settled = 0;
    this.rebuild(subject, () => element.style.removeProperty("min-height"));
    this.watch(() => {
      const { width, height } = size.value;
      const kept = settled === 0 || width === settled;
      settled = width;
      requestAnimationFrame(() => {
        element.style.minHeight = kept && height ? `${element.offsetHeight}px` : "";
      });
    });
    return element;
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
