/** The report's summary of a table that has one comparison. */
import { type Doubt, valueSpan } from "../analysis/firmness";
import { isNoisy } from "../analysis/noise";
import type { Shortlist } from "../analysis/shortlist";
import { inSentence, tradeOff } from "../analysis/trade-offs";
import { joined, keptBy, measured, weightiest } from "../answer/cards";
import { between, listed, method, shareInText, type Words } from "../answer/words";
import type { Column } from "../core/comparison";
import { counted, percentInText } from "../core/format";
import { sum } from "../core/weighing";

export interface Summary {
  eyebrow: string;
  headline: Words;
  reason: Words;
  givesUp: Words;
  sure: Words;
}

export const UNREPEATED = "No repeated runs are given, so small differences may be chance.";

export const ALONE = "There is nothing to compare it with.";

const onRatios = ({ property }: Column) => property.scale === "ratio";

/** A label's letter comes from the score, which the choice does not follow. */
function despiteRating({ outcome, recommended }: Shortlist): string {
  const grade = outcome.score().grade(recommended.row);
  if (grade < 3 || outcome.comparison.size < 5 || !outcome.comparison.columns.some(onRatios))
    return "";
  return ` Its label shows ${"ABCDE"[grade]}, since that rewards a large lead on any one figure, while this choice counts how many methods it beats on each.`;
}

function reason({ outcome, contest, recommended }: Shortlist): string {
  const ranked = contest.field.rows.length;
  const limited = Object.keys(outcome.rules.limits).length ? " that meet the requirements" : "";
  const among = `among ${limited ? "the " : ""}${counted(ranked, "method")}${limited}`;
  if (ranked === 1) return `The only method${limited && " that meets the requirements"}.`;
  if (recommended.kinds.includes("best_value"))
    return `The best balance of quality and cost ${among}.`;
  return sum(contest.merits)
    ? `The best quality ${among}.`
    : `The lowest cost ${among}. That says nothing of how good it is.`;
}

function givesUp(list: Shortlist, quality: number): Words {
  const { outcome, contest, recommended } = list;
  const { comparison } = outcome;
  const own = measured(weightiest(outcome, recommended.row), recommended.row);
  const absent = ["quality", "cost"].find((_, i) => !sum([contest.merits, contest.costs][i]));
  if (absent)
    return [`Unknown, since ${absent} is not part of this comparison. Its figures: ${own}.`];
  const { rows } = contest.field;
  const best = rows[contest.best];
  if (recommended.row !== best) {
    const kept = keptBy(list, recommended.row);
    const terms = joined(tradeOff(outcome, quality, recommended.row, best));
    return [
      "Against the best in quality, ",
      method(comparison, best, 40),
      `: ${terms}. Overall it keeps ${shareInText(kept)} of that quality.`,
    ];
  }
  const cheaper = list.picks[1]?.row ?? rows[contest.cheapest(1)];
  const nothing =
    rows.length > 1 ? "none of them is better or cheaper" : "there is no other to choose";
  if (cheaper === best) return [`Nothing: ${nothing}. Its figures: ${own}.`];
  const terms = joined(tradeOff(outcome, quality, cheaper, best));
  const which = list.picks[1] ? "Nearly as good, and cheaper, is " : "The cheapest is ";
  return [
    `Only cost: its quality is the best here. ${which}`,
    method(comparison, cheaper, 40),
    `: ${terms}.`,
  ];
}

function weights(list: Shortlist, quality: number): string {
  const span = list.contest.field.rows.length > 1 && valueSpan(list);
  if (!span) return "";
  const stays = `It stays ${list.recommended.kinds.includes("best_value") ? "the best value" : "the choice"}`;
  if (span[0] <= 0 && span[1] >= 1) return `${stays} however quality is weighed against cost. `;
  const now = percentInText(list.outcome.shareOf(`g${quality}`));
  return `${stays} while quality counts for ${between(...span)} of the decision; here it counts for ${now}. `;
}

/** The doubt about the recommended method's being what it is recommended as. */
export const doubtAbout = ({ recommended: { row, kinds } }: Shortlist, doubts: Doubt[]) =>
  doubts.find(
    (doubt) =>
      doubt.row === row &&
      (doubt.kind === "best_value" || kinds.length === 1 || doubt.kind === "best_quality"),
  );

/** Where some weighted properties have no repeats, the variation says nothing of those. */
export function knownFor(lists: Shortlist[]): string {
  const weighted = lists.flatMap(({ outcome }) =>
    outcome.comparison.columns.filter((_, j) => outcome.shares[j] > 0),
  );
  const labels = (columns: Column[]) => [
    ...new Set(columns.map(({ property }) => inSentence(property.label))),
  ];
  const known = labels(weighted.filter(({ errors }) => errors));
  return known.length < labels(weighted).length
    ? `, which is known only for ${listed(known, 2)}`
    : "";
}

function chance(list: Shortlist, doubts: Doubt[]): Words {
  if (list.contest.field.rows.length === 1) return [ALONE];
  if (!isNoisy(list.outcome)) return [UNREPEATED];
  const doubt = doubtAbout(list, doubts);
  if (!doubt) return [`Its lead is larger than the variation from run to run${knownFor([list])}.`];
  const rival = method(list.outcome.comparison, doubt.rivals[0], 40);
  return [
    "Its lead over ",
    rival,
    " is within the variation from run to run, so it may be chance.",
  ];
}

/** Only their order in the table sets equal methods apart. */
function equals({ contest: { quality, thrift, field }, recommended }: Shortlist): string {
  const own = field.rows.indexOf(recommended.row);
  let count = -1;
  for (let row = 0; row < quality.length; row++) {
    if (quality[row] === quality[own] && thrift[row] === thrift[own]) count++;
  }
  const others = counted(count, "other method is", "other methods are");
  return count ? `${others} exactly as good, and it is only the first of them in the table. ` : "";
}

export function ofOne(list: Shortlist, doubts: Doubt[], quality: number): Summary {
  return {
    eyebrow: sum(list.contest.merits) ? "Recommended" : "Cheapest",
    headline: [method(list.outcome.comparison, list.recommended.row, 80)],
    reason: [
      reason(list),
      list.recommended.kinds.includes("best_value") ? despiteRating(list) : "",
    ],
    givesUp: givesUp(list, quality),
    sure: [equals(list) || weights(list, quality), ...chance(list, doubts)],
  };
}
