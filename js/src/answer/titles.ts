/** The picks by the names that every view gives them. The twin of `answer/cards.py`. */
import type { Kind, Pick, Shortlist, Tolerance } from "../analysis/shortlist";
import { capitalised } from "../core/format";
import { exactly } from "../label/rule-words";
import { inSentence, inUnit, listed, say } from "./words";

const ORDER: Kind[] = ["best_value", "best_quality", "cheapest"];

export interface TitledPick extends Pick {
  title: string;
}

/** How near to the best quality the cheapest pick is. */
function near({ outcome, contest }: Shortlist, tolerance: Tolerance): string {
  const count = contest.merits.filter(Boolean).length;
  if (!count) return "";
  if (typeof tolerance === "number") {
    const amount = `${exactly(100 * tolerance)} %`;
    return say(count > 1 ? "near.blend" : "near.amount", { amount, count });
  }
  const amounts = outcome.comparison.columns
    .filter(({ id }) => id in tolerance)
    .map(({ id, display, property }) =>
      say("near.property", {
        amount: inUnit(exactly(tolerance[id] * display.factor), display.unit),
        property: inSentence(property.label),
      }),
    );
  return say("near.amount", { amount: listed(amounts) || "0 %" });
}

/** The recommendation first. The first of a pick's kinds gives its mark in a chart. */
export function titled(list: Shortlist, tolerance: Tolerance): TitledPick[] {
  const values = { near: near(list, tolerance) };
  return list.picks
    .map(({ row, kinds: given }) => {
      const kinds = ORDER.filter((kind) => given.includes(kind));
      const titles = kinds.map((kind) => say(`pick.${kind}`, values).trimEnd());
      return { row, kinds, title: capitalised(listed(titles)) };
    })
    .sort((a, b) => ORDER.indexOf(a.kinds[0]) - ORDER.indexOf(b.kinds[0]));
}
