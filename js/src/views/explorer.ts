/** Every component laid out together. */
import { sum } from "d3-array";
import { glossary } from "../brief/glossary";
import { columnsIn } from "../core/comparison";
import { h } from "../ui/dom";
import type { View } from "../ui/scope";
import { brief } from "./brief";
import { details, label } from "./card";
import { downloads } from "./downloads";
import { filters } from "./filters";
import { leaderboard } from "./leaderboard";
import { notices } from "./notices";
import { scatter } from "./scatter";
import { shortlist } from "./shortlist";
import { star } from "./star";
import { currentTab, tabs } from "./tabs";
import { toolbar } from "./toolbar";
import { verdict } from "./verdict";
import { weights } from "./weights";

export const explorer: View = (store, scope) => {
  const plot = scatter(store, scope);
  const lesser = scope.waitingWhile(store.sliding);
  const parts = {
    weights: weights(store, scope),
    tabs: tabs(store, scope, plot.element),
    label: label(store, scope),
    board: leaderboard(store, scope),
    star: star(store, lesser),
    details: scope.keepHeight(details(store, lesser), store.shown),
  };
  for (const [area, part] of Object.entries(parts)) part.style.gridArea = area;
  // The rows of height that the leaderboard, the star and the details need, whatever is filtered.
  const rows = (asked = store.asked.value) =>
    Math.max(
      sum(asked, ({ size }) => size),
      2 * columnsIn(asked).length,
    );
  const body = scope.h("div", {
    class: "strep-body",
    "data-tall": () => currentTab(store).tall,
    "data-emptied": () => store.arrived.value && !store.shown.value.length,
    style: () => `--strep-rows:${rows()}`,
    hidden: () => !store.shown.value.length && Boolean(store.refusal.value),
  });
  body.append(...Object.values(parts));
  return h(
    "div",
    {},
    !store.catalog.peek().live && brief(store, lesser),
    h("div", { class: "strep-header" }, downloads(store, scope, plot.svg), verdict(store, scope)),
    shortlist(store, scope),
    h(
      "div",
      { class: "strep-subheader" },
      toolbar(store, scope),
      filters(store, scope),
      notices(store, lesser),
    ),
    body,
    !store.catalog.peek().live && glossary(),
  );
};

export const standaloneScatter: View = (store, scope) =>
  h("div", { class: "strep-panel" }, toolbar(store, scope), scatter(store, scope).element);
