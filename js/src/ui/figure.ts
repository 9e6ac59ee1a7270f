/** An Altair spec drawn by Vega: compiled when its shape changes, and otherwise only fed data. */
import { parse, View } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import type { Templates } from "../wire/types";
import { h } from "./dom";
import { shortNames } from "./names";
import type { Scope } from "./scope";
import { StickyGuides } from "./sticky";
import { pointerIn, Tooltip } from "./tooltip";

// biome-ignore lint/suspicious/noExplicitAny: a spec is open JSON, which Altair has checked
export type Spec = Record<string, any>;
export type Rows = readonly object[];

export interface Drawing {
  /** The spec is made and compiled again only when this differs from the last. */
  shape: unknown;
  spec: () => Spec;
  data: Record<string, Rows>;
  signals?: Record<string, unknown>;
}

export const specOf = (templates: Templates, name: string): Spec =>
  structuredClone(templates.specs[name]);

/** An expression for the labels of an axis or a legend, which gives each value its text. */
export const relabelled = (values: unknown[], texts: string[]): string =>
  `${JSON.stringify(texts)}[indexof(${JSON.stringify(values)}, datum.value)]`;

/** The options of an axis or a legend whose labels are these names, cut short and told apart. */
export function shortened(names: string[], most: number): Spec {
  const short = shortNames(names, most);
  const cut = names.flatMap((name, i) => (short[i] === name ? [] : i));
  const [values, texts] = [names, short].map((own) => cut.map((i) => own[i]));
  return { labelLimit: 0, labelExpr: `${relabelled(values, texts)} || datum.value` };
}

/** What a file says below its chart: what that covers, and what it leaves out. */
export function footnote(notes: string[], width: number): Spec {
  const whole = [...new Set(notes.filter(Boolean))].join(" · ");
  const lines = whole.match(
    new RegExp(String.raw`\S.{0,${Math.floor(width / 5)}}(?= |$)|\S+`, "g"),
  );
  const look = { orient: "bottom", fontSize: 11, fontWeight: 400 };
  return lines ? { title: { text: lines.length > 1 ? lines : whole, ...look } } : {};
}

/** A spec whose plot is placed by us, with no legend and the page's own background. */
export function pinned(spec: Spec, padding: Record<string, number>): Spec {
  const config = { ...spec.config, legend: { disable: true } };
  for (const { encoding } of spec.layer) {
    for (const channel of Object.values<Spec>(encoding)) if (channel.legend) channel.legend = null;
  }
  return { ...spec, config, padding, autosize: { type: "none" } };
}

function viewOf(spec: Spec, renderer: "svg" | "none"): View {
  return new View(parse(compile(spec as TopLevelSpec).spec), { renderer });
}

function feed(
  view: View,
  { data, signals = {} }: Pick<Drawing, "data" | "signals">,
  before?: Drawing,
): void {
  for (const [name, rows] of Object.entries(data)) {
    if (rows === before?.data[name]) continue;
    // Vega marks the objects that it is given, so each view gets copies.
    const copies = rows.map((row) => ({ ...row }));
    view.data(name, copies);
  }
  for (const [name, value] of Object.entries(signals)) {
    if (String(value) !== String(before?.signals?.[name])) view.signal(name, value);
  }
}

/** A chart as a file of its own, in the light colours. */
export async function svgOf(spec: Spec, data: Drawing["data"]): Promise<string> {
  const view = viewOf(spec, "none");
  try {
    feed(view, { data });
    return await view.resize().toSVG();
  } finally {
    view.finalize();
  }
}

export class Figure {
  readonly element: HTMLElement;
  onClick?: (datum: Spec) => void;
  readonly #canvas = h("div", { "aria-hidden": "true" });
  readonly #tooltip = new Tooltip();
  readonly #guides = new StickyGuides();
  #tapped?: object;
  #view?: View;
  #drawn?: Drawing;
  #next?: Drawing;
  #busy = false;
  #touched = false;

  constructor(
    private readonly scope: Scope,
    private readonly templates: Templates,
    label: string,
  ) {
    const attributes = { class: "strep-figure", role: "img", "aria-label": label };
    const { above, below } = this.#guides;
    this.element = h("div", attributes, above, this.#canvas, below, this.#tooltip.element);
    const follow = ({ pointerType }: PointerEvent) => {
      this.#touched = pointerType === "touch";
    };
    for (const type of ["pointerdown", "pointermove"] as const)
      this.element.addEventListener(type, follow, { capture: true });
    scope.onClose(() => this.#view?.finalize());
  }

  /** Vega runs asynchronously, so of the drawings asked for meanwhile only the last is made. */
  draw(drawing: Drawing): void {
    this.#next = drawing;
    if (!this.#busy) this.#drain().catch(this.scope.fail);
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    try {
      while (this.#next && !this.scope.signal.aborted) {
        const drawing = this.#next;
        this.#next = undefined;
        const kept = JSON.stringify(drawing.shape) === JSON.stringify(this.#drawn?.shape);
        const view = kept && this.#view ? this.#view : this.#renew(drawing.spec());
        feed(view, drawing, kept ? this.#drawn : undefined);
        this.#drawn = drawing;
        await view.runAsync();
        this.#guides.follow(this.#canvas.querySelector("svg"));
      }
    } finally {
      this.#busy = false;
    }
  }

  #renew(spec: Spec): View {
    let text = JSON.stringify({
      ...spec,
      config: { ...spec.config, background: null, aria: false },
    });
    for (const [name, colour] of Object.entries(this.templates.colours)) {
      text = text.replace(
        new RegExp(`(olor|stroke|fill|value)":"${colour}"`, "g"),
        `$1":"var(--strep-${name})"`,
      );
    }
    this.#view?.finalize();
    const view = viewOf(JSON.parse(text), "svg");
    // Vega logs its errors rather than throwing them.
    Object.assign(view, { error: this.scope.fail });
    view.tooltip((_handler, event, _item, value) => this.#touched || this.#explain(event, value));
    view.addEventListener("click", (event, item) => this.#clicked(event as MouseEvent, item));
    this.#view = view.initialize(this.#canvas);
    return view;
  }

  /** A finger cannot hover, so its first tap explains a mark, and a second one acts on it. */
  #clicked(event: MouseEvent, item?: Spec | null): void {
    const explains = this.#touched && item?.tooltip && item !== this.#tapped;
    this.#tapped = explains ? item : undefined;
    if (this.#touched) this.#explain(event, explains ? item.tooltip : null);
    if (!explains && item?.datum) this.onClick?.(item.datum);
  }

  #explain(event: MouseEvent | null, value: Record<string, string> | null): void {
    if (!value || !event) {
      this.#tooltip.hide();
      return;
    }
    const room = (this.element.closest(".strep-scroll") ?? this.element).getBoundingClientRect();
    const above = event.clientY > room.top + room.height / 2;
    this.#tooltip.show(Object.entries(value), pointerIn(this.element, event), above);
  }
}
