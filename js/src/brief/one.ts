/** The report's summary of the comparison on screen. */
import type { Shortlist } from "../analysis/shortlist";
import { particulars } from "../answer/cards";
import { allTie, sentence } from "../answer/verdict";
import { HEADING, method, say, type Words } from "../answer/words";
import { capitalised } from "../core/format";

export interface Summary {
  eyebrow: string;
  headline: Words;
  reason: Words;
  givesUp: Words;
}

/** It names no second method, so that the summary has one answer. The cards below name the rest. */
function givesUp(list: Shortlist): string {
  const { outcome, picks, recommended, best, costs } = list;
  const own = particulars(list, recommended.row);
  const absent = best < 0 ? "quality" : costs.some(Boolean) ? "" : "cost";
  if (absent)
    return `Unknown, since ${absent} is not part of this comparison. Its figures: ${own}.`;
  if (recommended.row !== best) return `${capitalised(say("term.against", { terms: own }))}.`;
  if (outcome.standing.ranked.length === 1)
    return `There is no other to choose. Its figures: ${own}.`;
  const cheaper = picks.length > 1 && particulars(list, picks[1].row);
  return cheaper
    ? `Only cost. A cheaper method is nearly as good: ${cheaper}.`
    : `It has the best quality, and no method that is nearly as good is cheaper. Its figures: ${own}.`;
}

export function ofOne(list: Shortlist): Summary {
  const { outcome, recommended } = list;
  return {
    eyebrow: "Recommended",
    headline: [allTie(outcome) ? "A tie" : method(outcome.comparison, recommended.row, HEADING)],
    reason: sentence(list, "It"),
    givesUp: [givesUp(list)],
  };
}
