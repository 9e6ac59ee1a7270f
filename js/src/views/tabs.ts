/** The scatter and, in tabs that unfold, whatever this table has more to say. */
import { computed, signal } from "@preact/signals-core";
import { hasParallel } from "../parallel/choice";
import { comparisonsOf } from "../store/places";
import type { Store } from "../store/store";
import { columns } from "../tabs/columns";
import { correlations } from "../tabs/correlations";
import { datasets } from "../tabs/datasets";
import { environments } from "../tabs/environments";
import { parallel } from "../tabs/parallel";
import { report } from "../tabs/report";
import { robustness } from "../tabs/robustness";
import { h, heading, uniqueId } from "../ui/dom";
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
    applies: (store) => comparisonsOf(store).length > 1,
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
  const unfolded = signal(false);
  scope.watch(() => {
    if (current.value !== TABS[0]) unfolded.value = true;
  });

  function open(tab: Tab): void {
    store.change({ tab: tab === TABS[0] ? "" : tab.title });
    buttons[TABS.indexOf(tab)].focus();
  }

  const id = uniqueId();
  const buttons = TABS.map((tab, place) =>
    scope.button(tab.title, () => open(tab), {
      class: null,
      role: "tab",
      id: `${id}-${place}`,
      hidden: () => !offered.value.includes(tab),
      tabindex: () => (current.value === tab ? 0 : -1),
      "aria-controls": id,
      "aria-selected": () => current.value === tab,
      "data-warns": () => tab.flagged?.(store),
    }),
  );

  function onkeydown(event: KeyboardEvent): void {
    const [all, now] = [offered.value, offered.value.indexOf(current.value)];
    const place = { ArrowRight: now + 1, ArrowLeft: now - 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    open(all[(place + all.length) % all.length]);
  }

  const unfold = () => {
    unfolded.value = true;
    buttons[0].focus();
  };
  const flagged = () => TABS.some((tab) => tab.flagged?.(store));
  const titles = computed(() => offered.value.slice(1).map(({ title }) => title));
  const more = h(
    "button",
    { type: "button", class: "strep-disclosure", "aria-expanded": false, onclick: unfold },
    scope.h("span", { "data-warns": flagged }, "More views"),
    scope.h("span", { class: "strep-note strep-name", "aria-hidden": true }, () =>
      titles.value.join(", "),
    ),
  );
  const list = { class: "strep-tablist", role: "tablist", "aria-label": "Views", onkeydown };
  const labelled = () => buttons[TABS.indexOf(current.value)].id;
  const other = scope.h("div", { class: "strep-tab", hidden: () => !current.value.view });
  return h(
    "div",
    { class: "strep-panel strep-tabs" },
    scope.bind(heading(TABS[0].title, more), { hidden: () => unfolded.value }),
    scope.h("div", { ...list, hidden: () => !unfolded.value }, ...buttons),
    scope.h(
      "div",
      { class: "strep-tab", role: "tabpanel", id, "aria-labelledby": labelled },
      scope.bind(scatter, { hidden: () => Boolean(current.value.view) }),
      scope.render(other, current, ({ view }, inner) => view?.(store, inner, () => open(TABS[0]))),
    ),
  );
}
