/** The table itself: it stays put in a tall scroller, and shows the rows that the scrolling asks for. */
import { computed, signal, untracked } from "@preact/signals-core";
import { type Evaluation, same } from "../core/comparison";
import { thousands } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { style } from "../style";
import { fill, h } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { header, layoutOf } from "./columns";
import type { Listing } from "./listing";
import { evaluationAt, startsOf } from "./order";
import { Row, toggleHighlight } from "./row";
import { textsFor } from "./texts";

const ROW_HEIGHT = 25;
/** The least room for the columns that every leaderboard has. */
const CORE_WIDTH = 280;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity };
const PAGES: Record<string, number> = { PageDown: 1, PageUp: -1 };

const adds = (event: MouseEvent | KeyboardEvent) =>
  event.shiftKey || event.ctrlKey || event.metaKey;

export function grid(store: Store, scope: Scope, listing: Listing): HTMLElement {
  const { entries } = listing;
  const table = h("table", {
    role: "grid",
    tabindex: 0,
    "aria-label": "Leaderboard",
    "aria-multiselectable": "true",
    style: `--strep-highlight:${style.highlight}`,
  });
  const sizer = h("div", {}, table);
  const scroller = h("div", { class: "strep-scroll strep-grid" }, sizer);
  const size = scope.sizeOf(scroller);
  const scrolled = signal(0);
  const fitting = computed(() =>
    Math.max(Math.floor((size.value.height || 275) / ROW_HEIGHT) - 1, 1),
  );
  const first = computed(() =>
    Math.max(Math.min(scrolled.value, entries.value.length - fitting.value), 0),
  );
  const length = computed(() => entries.value.length);
  let rows: Row[] = [];
  let cursor = -1;
  let attributeCount = Infinity;

  const at = (place: number) => evaluationAt(store.shown.value, entries.value[place]);
  const under = ({ target }: Event) =>
    rows.find(({ element }) => element.contains(target as Node))?.evaluation;

  function reveal(place: number): void {
    scrolled.value = Math.min(Math.max(first.value, place - fitting.value + 1), place);
    scroller.scrollTop = scrolled.value * ROW_HEIGHT;
  }

  function onKey(event: KeyboardEvent): void {
    const { key } = event;
    if (event.target !== table || !length.value) return;
    const step = STEPS[key] ?? (PAGES[key] ?? 0) * fitting.value;
    const picks = key === " " || key === "Enter";
    const highlights = key.toLowerCase() === "h" && !event.ctrlKey && !event.metaKey;
    if (key === "Escape") store.change({ selection: new Int32Array(), selected_only: false });
    if (!step && !picks && !highlights) return;
    event.preventDefault();
    cursor = Math.min(Math.max(cursor + step, 0), length.value - 1);
    reveal(cursor);
    store.point(at(cursor));
    if (picks) store.pick(at(cursor), adds(event));
    if (highlights) toggleHighlight(store, at(cursor));
  }

  const body = h("tbody", {
    onpointermove: (event: Event) => store.point(under(event) ?? null),
    onpointerleave: () => store.point(null),
    // Or a shift-click would select text, or the notebook's cells.
    onmousedown: (event: MouseEvent) => {
      event.stopPropagation();
      if (event.shiftKey) event.preventDefault();
    },
    onclick: (event: MouseEvent) => {
      const found = under(event);
      if (!found) return;
      cursor = first.value + rows.findIndex(({ evaluation }) => evaluation === found);
      store.pick(found, adds(event));
    },
  });
  table.addEventListener("keydown", onKey);
  table.addEventListener("blur", () => store.point(null));
  scroller.addEventListener("scroll", () => {
    scrolled.value = Math.round(scroller.scrollTop / ROW_HEIGHT);
  });

  const layout = steady(() => layoutOf(store, listing, size.value.width), sameJson);
  const light = (hovered: Evaluation | null) => {
    table.removeAttribute("aria-activedescendant");
    for (const { element, evaluation = null } of rows) {
      const lit = element.classList.toggle("strep-hovered", same(hovered, evaluation));
      if (lit) table.setAttribute("aria-activedescendant", element.id);
    }
  };

  scope.rebuild(layout, (columns, inner) => {
    const head = header(listing, inner, columns);
    const textsOf = textsFor(store, inner, listing, columns, head);
    const extra = columns.attributes.reduce((total, { width }) => total + width, 0);
    table.classList.toggle("strep-wide", extra > 0);
    sizer.style.minWidth = extra ? `${CORE_WIDTH + extra + (columns.environments ? 40 : 0)}px` : "";
    // A column that has just been added comes into view.
    if (columns.attributes.length > attributeCount) scroller.scrollLeft = scroller.scrollWidth;
    attributeCount = columns.attributes.length;
    rows = [];
    fill(body);
    fill(table, head, body);
    inner.watch(() => {
      if (layout.value !== columns) return;
      const count = Math.min(fitting.value, length.value);
      for (const { element } of rows.splice(count)) element.remove();
      const listed = Array.from({ length: count }, (_, i) => at(first.value + i));
      textsOf(listed).forEach((texts, i) => {
        rows[i] ??= new Row(store, columns);
        rows[i].show(listed[i], first.value + i, texts);
        if (!rows[i].element.parentNode) body.append(rows[i].element);
      });
      light(store.hovered.peek());
    });
  });
  scope.watch(() => light(store.hovered.value));
  scope.watch(() => {
    table.setAttribute("aria-rowcount", String(length.value + 1));
    table.style.setProperty("--strep-digits", String(thousands(length.value).length));
    sizer.style.height = `calc(100% + ${Math.max(length.value - fitting.value, 0) * ROW_HEIGHT}px)`;
  });
  scope.rebuild(
    computed(() => [
      listing.sort.value,
      store.settings.search.value,
      store.settings.selected_only.value,
      store.shown.value,
    ]),
    () => {
      cursor = -1;
      reveal(0);
    },
  );
  // What is selected elsewhere comes into view here.
  scope.watch(() => {
    const chosen = store.selected.value;
    untracked(() => {
      const last = chosen.at(-1);
      if (!last || chosen.length > 2) return;
      const start = startsOf(store.shown.value)[store.shown.value.indexOf(last.comparison)];
      const place = entries.value.indexOf(start + last.row);
      if (place >= 0) reveal(place);
    });
  });
  return scroller;
}
