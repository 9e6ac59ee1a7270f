/** The table itself: it stays put in a tall scroller, and shows the rows that the scrolling asks for. */
import { computed, signal, untracked } from "@preact/signals-core";
import { type Evaluation, same } from "../core/comparison";
import { thousands } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { fill, h, name } from "../ui/dom";
import type { Scope } from "../ui/scope";
import type { Key, Listing } from "./listing";
import { evaluationAt, startsOf } from "./order";
import { Row } from "./row";

const ROW_HEIGHT = 25;
/** From this width on, the scatter's two axes get columns. */
const ROOMY = 700;

function header(listing: Listing, scope: Scope, columns: [Key | "rating", string][]): HTMLElement {
  const cells = columns.map(([key, text]) => {
    const cell = h("th", { scope: "col", class: `strep-column-${key}` });
    if (key === "rating") cell.append(text);
    else {
      cell.append(h("button", { type: "button", onclick: () => listing.sortBy(key) }, name(text)));
      scope.watch(() => {
        if (listing.sort.value.key !== key) cell.removeAttribute("aria-sort");
        else cell.setAttribute("aria-sort", listing.rises(key) ? "ascending" : "descending");
      });
    }
    return cell;
  });
  return h("thead", {}, h("tr", { "aria-rowindex": 1 }, ...cells));
}

export function grid(store: Store, scope: Scope, listing: Listing): HTMLElement {
  const { entries } = listing;
  const table = h("table", {
    role: "grid",
    tabindex: 0,
    "aria-label": "Leaderboard",
    "aria-multiselectable": "true",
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

  const at = (place: number) => evaluationAt(store.shown.value, entries.value[place]);
  const under = ({ target }: Event) =>
    rows.find(({ element }) => element.contains(target as Node))?.evaluation;

  function reveal(place: number): void {
    scrolled.value = Math.min(Math.max(first.value, place - fitting.value + 1), place);
    scroller.scrollTop = scrolled.value * ROW_HEIGHT;
  }

  function onKey(event: KeyboardEvent): void {
    if (event.target !== table || !length.value) return;
    const page = fitting.value;
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key as keyof typeof steps] ?? 0;
    const picks = event.key === " " || event.key === "Enter";
    if (event.key === "Escape") store.change({ selection: new Int32Array() });
    if (!step && !picks) return;
    event.preventDefault();
    cursor = Math.min(Math.max(cursor + step, 0), length.value - 1);
    reveal(cursor);
    store.point(at(cursor));
    if (picks) store.pick(at(cursor), event.shiftKey || event.ctrlKey || event.metaKey);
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
      if (found) store.pick(found, event.shiftKey || event.ctrlKey || event.metaKey);
    },
  });
  table.addEventListener("keydown", onKey);
  table.addEventListener("blur", () => store.point(null));
  scroller.addEventListener("scroll", () => {
    scrolled.value = Math.round(scroller.scrollTop / ROW_HEIGHT);
  });

  const layout = steady(() => {
    const keys = size.value.width < ROOMY ? [] : (["y", "x"] as const);
    const axes = keys.filter((key) => store.settings[key].value !== "score");
    const labels = axes.map((key): [Key, string] => [key, listing[key].value.label]);
    const environments = store.shown.value.length > 1;
    if (environments)
      labels.unshift(["environment", size.value.width < 520 ? "Env." : "Environment"]);
    return { environments, axes, labels };
  }, sameJson);
  const highlight = (hovered: Evaluation | null) => {
    table.removeAttribute("aria-activedescendant");
    for (const { element, evaluation = null } of rows) {
      const lit = element.classList.toggle("strep-hovered", same(hovered, evaluation));
      if (lit) table.setAttribute("aria-activedescendant", element.id);
    }
  };

  scope.rebuild(layout, ({ environments, axes, labels }, inner) => {
    const head = header(listing, inner, [
      ["rank", "Rank"],
      ["rating", "Rating"],
      ["method", "Method"],
      ...labels,
      ["score", "Score"],
    ]);
    rows = [];
    fill(body);
    fill(table, head, body);
    inner.watch(() => {
      const count = Math.min(fitting.value, length.value);
      for (const { element } of rows.splice(count)) element.remove();
      const measured = axes.map((key) => listing[key].value);
      for (let i = 0; i < count; i++) {
        rows[i] ??= new Row(store, environments, axes.length);
        rows[i].show(at(first.value + i), first.value + i, measured);
        if (!rows[i].element.parentNode) body.append(rows[i].element);
      }
      highlight(store.hovered.peek());
    });
  });
  scope.watch(() => highlight(store.hovered.value));
  scope.watch(() => {
    table.setAttribute("aria-rowcount", String(length.value + 1));
    table.style.setProperty("--strep-digits", String(thousands(length.value).length));
    sizer.style.height = `calc(100% + ${Math.max(length.value - fitting.value, 0) * ROW_HEIGHT}px)`;
  });
  scope.rebuild(
    computed(() => [listing.sort.value, listing.query.value, store.shown.value]),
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
