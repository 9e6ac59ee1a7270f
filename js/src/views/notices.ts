/** One quiet line that opens into the notices, those that follow the sliders included. */
import { counted, measurement } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { letterOf, style } from "../style";
import { button, fill, h, setText } from "../ui/dom";
import type { View } from "../ui/scope";
import type { Limit, Notice } from "../wire/types";

type Shown = Notice & { offer?: { text: string; id: string; limit: Limit } };

const POOR = style.letters.indexOf("D");

/** As `core/winner_warnings.py`: the offered limit is the middle measurement of the weightiest quality. */
function poorWinner(store: Store, lead: Outcome): Shown[] {
  const members = lead.members("g0");
  if (lead.winner < 0 || store.catalog.value.groups[0].name !== "quality") return [];
  const grade = members.includes(true) ? lead.score("g0").grade(lead.winner) : -1;
  if (grade < POOR) return [];
  const shares = lead.shares.map((share, j) => (members[j] ? share : -1));
  const column = lead.comparison.columns[shares.indexOf(Math.max(...shares))];
  const { order } = lead.index(column);
  const middle = column.values[order[order.length >> 1]];
  const { higher, label } = column.property;
  const text = `Require ${label} ${higher ? "≥" : "≤"} ${measurement(middle, column.display)}`;
  const limit: Limit = higher ? [middle, null] : [null, middle];
  const offer = column.id in lead.rules.limits ? undefined : { text, id: column.id, limit };
  const message = `The winner, ${lead.comparison.method(lead.winner)}, rates ${letterOf(grade)} for quality.`;
  return [{ message, warns: true, offer }];
}

function fragileWinner(store: Store, { comparison: { method }, winner }: Outcome): Shown[] {
  const upset = store.insights.upset.value;
  if (!upset) return [];
  const message =
    `Without ${method(upset.without)}, ${method(upset.heir)} would win instead of ${method(winner)}, ` +
    "because indices are relative to the best. Property(best=...) fixes a scale.";
  return [{ message, warns: false }];
}

export const notices: View = (store, scope) => {
  const all = steady((): Shown[] => {
    const lead = store.lead.value;
    const doubts = lead ? [...poorWinner(store, lead), ...fragileWinner(store, lead)] : [];
    return [...store.catalog.value.notices, ...doubts].sort((a, b) => +b.warns - +a.warns);
  }, sameJson);
  const [count, first, list] = [h("b"), h("span", { class: "strep-name" }), h("ul")];
  const element = h("details", { class: "strep-notices" }, h("summary", {}, count, first), list);

  function item({ message, warns, offer }: Shown): HTMLElement {
    const accept = () =>
      offer &&
      store.change({ limits: { ...store.settings.limits.value, [offer.id]: offer.limit } });
    return h("li", { "data-warns": warns }, message, " ", offer && button(offer.text, accept));
  }

  scope.watch(() => {
    const shown = all.value;
    element.style.visibility = shown.length ? "" : "hidden";
    element.toggleAttribute("data-warns", shown[0]?.warns === true);
    setText(count, counted(shown.length, "notice"));
    setText(first, shown[0]?.message ?? "");
    fill(list, ...shown.map(item));
  });
  return element;
};
