/** The scatter and, in tabs that unfold, whatever this table has more to say. */
import { computed, signal } from "@preact/signals-core";
import { hasParallel } from "../parallel/choice";
import { benchmarkOf, comparisonsOf } from "../store/places";
import type { Store } from "../store/store";
import { columns } from "../tabs/columns";
import { correlations } from "../tabs/correlations";
import { datasets } from "../tabs/datasets";
import { environments } from "../tabs/environments";
import { parallel } from "../tabs/parallel";
import { report } from "../tabs/report";
import { robustness } from "../tabs/robustness";
import { fill, h, heading, setText, uniqueId } from "../ui/dom";
import type { Scope } from "../ui/scope";

interface Tab {
  title: string;
  view?: (store: Store, scope: Scope, showScatter: () => void) => HTMLElement;
  applies?: (store: Store) => boolean;
  /** It needs more height than the others. */
  tall?: true;
  flagged?: (store: Store) => boolean;
}

const TABS: Tab[] = [
  { title: "Trade-off" },
  { title: "Parallel", view: parallel, applies: hasParallel },
  { title: "Robustness", view: robustness, applies: (store) => store.shown.value[0]?.size > 1 },
  {
    title: "Correlations",
    view: correlations,
    applies: (store) => store.shown.value[0]?.columns.length > 1,
  },
  {
    title: "Environments",
    view: environments,
    applies: (store) => comparisonsOf(store.catalog.value, benchmarkOf(store)).length > 1,
  },
  {
    title: "Datasets",
    view: datasets,
    tall: true,
    applies: (store) => store.catalog.value.benchmarks.task.length > 1,
  },
  { title: "Report card", view: report },
  {
    title: "Columns",
    view: columns,
    flagged: (store) => store.catalog.value.properties.some((p) => p.guessed),
  },
];

const applies = (store: Store, tab: Tab) => tab.applies?.(store) ?? true;

export const currentTab = (store: Store): Tab =>
  TABS.find((tab) => tab.title === store.settings.tab.value && applies(store, tab)) ?? TABS[0];

export function tabs(store: Store, scope: Scope, scatter: HTMLElement): HTMLElement {
  const offered = computed(() => TABS.filter((tab) => applies(store, tab)));
  const current = computed(() => currentTab(store));
  const other = h("div", { class: "strep-tab" });
  const panel = h("div", { class: "strep-tab", role: "tabpanel", id: uniqueId() }, scatter, other);

  function open(tab: Tab): void {
    store.change({ tab: tab === TABS[0] ? "" : tab.title });
    buttons[TABS.indexOf(tab)].focus();
  }

  const buttons = TABS.map((tab) => {
    const attributes = { type: "button", role: "tab", id: uniqueId(), "aria-controls": panel.id };
    const element = h("button", { ...attributes, onclick: () => open(tab) }, tab.title);
    scope.watch(() => {
      const selected = current.value === tab;
      element.hidden = !offered.value.includes(tab);
      element.tabIndex = selected ? 0 : -1;
      element.setAttribute("aria-selected", String(selected));
      element.toggleAttribute("data-warns", tab.flagged?.(store) ?? false);
      if (selected) panel.setAttribute("aria-labelledby", element.id);
    });
    return element;
  });

  function onkeydown(event: KeyboardEvent): void {
    const [all, now] = [offered.value, offered.value.indexOf(current.value)];
    const place = { ArrowRight: now + 1, ArrowLeft: now - 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    open(all[(place + all.length) % all.length]);
  }

  scope.rebuild(current, ({ view }, inner) => {
    [scatter.hidden, other.hidden] = [Boolean(view), !view];
    fill(
      other,
      view?.(store, inner, () => open(TABS[0])),
    );
  });
  const list = h(
    "div",
    { class: "strep-tablist", role: "tablist", "aria-label": "Views", onkeydown },
    ...buttons,
  );

  const unfolded = signal(false);
  const onclick = () => {
    unfolded.value = true;
    buttons[0].focus();
  };
  const names = h("span", { class: "strep-note strep-name", "aria-hidden": "true" });
  const attributes = { type: "button", class: "strep-disclosure", "aria-expanded": "false" };
  const more = h("button", { ...attributes, onclick }, h("span", {}, "More views"), names);
  const folded = heading(TABS[0].title, more);
  scope.watch(() => {
    if (current.value !== TABS[0]) unfolded.value = true;
    [folded.hidden, list.hidden] = [unfolded.value, !unfolded.value];
    setText(
      names,
      offered.value
        .slice(1)
        .map(({ title }) => title)
        .join(", "),
    );
    const flagged = TABS.some((tab) => tab.flagged?.(store));
    more.firstElementChild?.toggleAttribute("data-warns", flagged);
  });
  return h("div", { class: "strep-panel strep-tabs" }, folded, list, panel);
}
