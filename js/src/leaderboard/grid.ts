/** The table itself: it stays put in a tall scroller, and shows the rows that the scrolling asks for. */
import { computed, signal } from "@preact/signals-core";
import { range, sum } from "d3-array";
import { same } from "../core/comparison";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { style } from "../style";
import { adds, fill, h, update } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { columnsFor, header, rulerOf, wordsOf } from "./columns";
import type { Listing } from "./listing";
import { evaluationAt, startsOf } from "./order";
import { newRow, toggleHighlight } from "./row";

const ROW_HEIGHT = 28;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity };
const PAGES: Record<string, number> = { PageDown: 1, PageUp: -1 };

export function grid(store: Store, scope: Scope, listing: Listing): HTMLElement {
  const { entries } = listing;
  const scrolled = signal(0);
  const onscroll = () => {
    scrolled.value = Math.round(scroller.scrollTop / ROW_HEIGHT);
  };
  const scroller = h("div", { class: "strep-scroll strep-grid", onscroll });
  const size = scope.sizeOf(scroller);
  const length = computed(() => entries.value.length);
  const fitting = computed(() =>
    Math.max(Math.floor((size.value.height || 255) / ROW_HEIGHT) - 1, 1),
  );
  const unseen = computed(() => Math.max(length.value - fitting.value, 0));
  const first = computed(() => Math.max(Math.min(scrolled.value, unseen.value), 0));
  const at = (place: number) => evaluationAt(store.shown.value, entries.value[place]);
  const listed = computed(() =>
    range(first.value, first.value + length.value - unseen.value).map(at),
  );
  let cursor = -1;

  function reveal(place: number): void {
    scrolled.value = Math.min(Math.max(first.value, place - fitting.value + 1), place);
    scroller.scrollTop = scrolled.value * ROW_HEIGHT;
  }

  function onkeydown(event: KeyboardEvent): void {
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

  const under = ({ target }: Event) => (target as Element).closest("tr")?.sectionRowIndex ?? -1;
  const body = h("tbody", {
    onpointermove: (event: Event) => store.point(listed.value[under(event)] ?? null),
    onpointerleave: () => store.point(null),
    // Or a shift-click would select text, or the notebook's cells.
    onmousedown: (event: MouseEvent) => {
      event.stopPropagation();
      if (event.shiftKey) event.preventDefault();
    },
    onclick: (event: MouseEvent) => {
      if (under(event) < 0) return;
      cursor = first.value + under(event);
      store.pick(at(cursor), adds(event));
    },
  });
  const table = scope.h("table", {
    role: "grid",
    tabindex: 0,
    "aria-label": "Leaderboard",
    "aria-multiselectable": true,
    "aria-rowcount": () => length.value + 1,
    style: `--strep-highlight:${style.highlight}`,
    onkeydown,
    onblur: () => store.point(null),
  });
  const tall = () => `height:calc(100% + ${unseen.value * ROW_HEIGHT}px)`;
  scroller.append(scope.h("div", { style: tall }, table));

  // The table has its font once it is on the page, which is when it gets a width.
  const width = computed(() => size.value.width);
  const measured = computed(() => ({ width: width.value || 500, ruler: rulerOf(table) }));
  const layout = steady(() => columnsFor(store, listing, measured.value));
  scope.render(table, layout, (columns, inner) => {
    const rows: ReturnType<typeof newRow>[] = [];
    const words = computed(() =>
      columns.map((own) => wordsOf(store, listing, own, measured.value.ruler)),
    );
    const lit = computed(() => listed.value.findIndex((own) => same(own, store.hovered.value)));
    table.style.width = `${sum(columns, ({ width }) => width)}px`;
    fill(body);
    inner.watch(() => {
      if (layout.value !== columns) return;
      for (const { element } of rows.splice(listed.value.length)) element.remove();
      const texts = words.value.map((of) => of(listed.value));
      listed.value.forEach((evaluation, i) => {
        rows[i] ??= newRow(store, columns);
        rows[i].show(
          evaluation,
          first.value + i,
          texts.map((own) => own[i]),
        );
        if (!rows[i].element.parentNode) body.append(rows[i].element);
      });
    });
    inner.watch(() => {
      const row = body.rows[lit.value];
      for (const own of body.rows) own.classList.toggle("strep-hovered", own === row);
      update(table, { "aria-activedescendant": row?.id });
    });
    return [header(listing, inner, columns), body];
  });

  // A column that has just been added comes into view.
  let attributeCount = Infinity;
  scope.rebuild(listing.attributes, ({ length: count }) => {
    if (count > attributeCount)
      queueMicrotask(() => scroller.scrollTo({ left: scroller.scrollWidth }));
    attributeCount = count;
  });
  const { search, selected_only: only } = store.settings;
  const subject = computed(() => [listing.sort.value, search.value, only.value, store.shown.value]);
  scope.rebuild(subject, () => {
    cursor = -1;
    reveal(0);
  });
  // What is selected elsewhere comes into view here.
  scope.rebuild(store.selected, (chosen) => {
    const last = chosen.at(-1);
    if (!last || chosen.length > 2) return;
    const start = startsOf(store.shown.value)[store.shown.value.indexOf(last.comparison)];
    const place = entries.value.indexOf(start + last.row);
    if (place >= 0) reveal(place);
  });
  return scroller;
}
