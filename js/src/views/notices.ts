/** One quiet line that opens into the notices. Those about what is on screen come first. */
import { accept, drops, fragileWinner, poorWinner, type Shown } from "../answer/offers";
import { withoutCode } from "../answer/plain";
import { listed } from "../answer/words";
import { columnOf } from "../core/comparison";
import { counted } from "../core/format";
import { sum } from "../core/weighing";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h, setText } from "../ui/dom";
import type { View } from "../ui/scope";
import type { Notice } from "../wire/types";

const NAMED = 4;

/** The methods on screen that a notice concerns, unless it names them or concerns most. */
function concerned(store: Store, { kind, message }: Notice): { names: string; found: boolean } {
  const here = store.settings.shown.value.flatMap((id) => store.unfiltered.value.get(id) ?? []);
  const concerns = here.flatMap((comparison) => comparison.concerns[kind] ?? []);
  const methods = [...new Set(concerns.flatMap((own) => own.methods))];
  const count = Math.max(methods.length, ...concerns.map((own) => own.count));
  const concerning = sum(concerns.map((own) => own.count));
  const everyone =
    concerning === sum(here.map(({ size }) => size)) || (count > NAMED && 2 * count > here[0].size);
  const alone = store.catalog.value.comparisons.size.length === here.length;
  const named = alone && methods.slice(0, 3).every((name) => message.includes(name));
  const names =
    count && !everyone && !named ? `Here that concerns ${listed(methods, 3, count)}.` : "";
  return { names, found: concerns.length > 0 };
}

function ofTable(store: Store): (Shown & { notice: Notice })[] {
  const all = store.notices.value.map((notice) => {
    const { names, found } = concerned(store, notice);
    const finding = store.catalog.value.live ? notice.message : withoutCode(notice.message);
    const message = finding && `${finding} ${names}`.trimEnd();
    const teaser = `${withoutCode(notice.message)} ${names}`.trim() || message;
    return {
      notice,
      message,
      teaser,
      warns: notice.warns,
      elsewhere: notice.local && !found,
      found,
    };
  });
  const first = ({ notice, found }: (typeof all)[number]) =>
    notice.kind === "caveat" ? 2 : Number(found);
  return all.filter(({ message }) => message).sort((a, b) => first(b) - first(a));
}

export const notices: View = (store, scope) => {
  const standing = steady(() => ofTable(store), sameJson);
  const all = steady((): Shown[] => {
    const lead = store.lead.value;
    const doubts = lead ? [...poorWinner(store, lead), ...fragileWinner(store, lead)] : [];
    const offered = standing.value.flatMap(({ notice: { kind, columns }, ...shown }) => {
      if (kind !== "restated_cost" || !lead) return shown;
      const offers = drops(lead, columns);
      const here = columns.every((id) => columnOf(lead.comparison, id));
      // Once its weight is 0, nothing counts twice.
      return here && !offers.length ? [] : { ...shown, offers, elsewhere: !offers.length };
    });
    return [...offered, ...doubts].sort(
      (a, b) => Number(a.elsewhere === true) - Number(b.elsewhere === true) || +b.warns - +a.warns,
    );
  }, sameJson);
  const [count, first, list] = [h("b"), h("span", { class: "strep-name" }), h("ul")];
  const summary = h("summary", {}, count, first);
  const element = h("details", { class: "strep-notices" }, summary, list);

  function item({ message, warns, elsewhere, offers = [] }: Shown): HTMLElement {
    const buttons = offers.map((offer) =>
      button(offer.text, () => {
        accept(store, offer);
        summary.focus({ preventScroll: true });
      }),
    );
    const aside = elsewhere && h("span", { class: "strep-where" }, "Elsewhere in the table: ");
    return h(
      "li",
      { "data-warns": warns && !elsewhere },
      aside,
      message,
      ...buttons.flatMap((own) => [" ", own]),
    );
  }

  scope.watch(() => {
    const shown = all.value;
    const top = shown[0]?.elsewhere ? undefined : shown[0];
    element.style.visibility = shown.length ? "" : "hidden";
    element.toggleAttribute("data-warns", top?.warns === true);
    setText(count, counted(shown.length, "notice"));
    setText(first, top?.teaser ?? top?.message ?? "about other parts of the table");
    fill(list, ...shown.map(item));
  });
  return element;
};
