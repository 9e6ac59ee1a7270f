/** Which method to take, and how sure that is. The twin of `answer/verdict.py`. */
import { greatest } from "d3-array";
import { valueSpan } from "../analysis/confidence";
import { isNoisy, type Noise } from "../analysis/noise";
import { qualityKept, type Shortlist, timesCheaper } from "../analysis/shortlist";
import type { GapLead } from "../analysis/winner-warnings";
import type { Column, ScaleName } from "../core/comparison";
import { capitalised, counted, thousands } from "../core/format";
import { meeting, type Outcome } from "../core/outcome";
import { DEFAULT_SCALE, SCALES } from "../core/scales";
import { propertyOf } from "../wire/naming";
import type { Catalog } from "../wire/types";
import { TIMES_FROM } from "./cards";
import {
  between,
  HEADING,
  inSentence,
  listed,
  method,
  others,
  say,
  sentences,
  shareInText,
  twoDigits,
  type Words,
  words,
} from "./words";

const SAME_COST = 0.05;

export function costWords(cheaper: number, several = false): string {
  const times = twoDigits(Math.max(cheaper, 1 / cheaper));
  let cost = say(cheaper > 1 - SAME_COST ? "cost.same" : "cost.higher", { times });
  if (cheaper >= TIMES_FROM) cost = say("cost.times_lower", { times });
  else if (cheaper >= 1 + SAME_COST)
    cost = say("cost.lower", { share: shareInText(1 - 1 / cheaper) });
  return several ? say("cost.overall", { cost }) : cost;
}

/** Whether there are several methods with a rank, and nothing sets them apart. */
export const allTie = ({ standing: { ranked, rank } }: Outcome): boolean =>
  ranked.length > 1 && rank[ranked[ranked.length - 1]] === 1;

/** `subject` stands for the recommended method, where a heading has just named it. */
export function sentence(list: Shortlist, subject?: string): Words {
  const { outcome, recommended, best, costs } = list;
  const { comparison, standing } = outcome;
  const { row, kinds } = recommended;
  const [name, count] = [subject ?? method(comparison, row, HEADING), standing.ranked.length];
  const within = count < comparison.size && outcome.limited;
  if (count === 1) {
    const which = within ? "_within" : comparison.size > 1 ? "_ranked" : "";
    return words(`verdict.alone${which}`, { method: name });
  }
  if (allTie(outcome)) return words("verdict.tie", { count });
  const values = { method: name, among: within ? say("verdict.among", { count }) : "" };
  if (!kinds.includes("best_value"))
    return words(best < 0 ? "verdict.cheapest" : "verdict.best_quality", values);
  if (best < 0) return words("verdict.best_at_costs", values);
  if (row === best) return words("verdict.best_at_both", values);
  const cost = costWords(timesCheaper(list, row), costs.filter(Boolean).length > 1);
  const kept = shareInText(qualityKept(list, row));
  return words("verdict.best_value", { ...values, kept, cost });
}

/** Where the user's own scale or aggregate puts another method first. */
export function otherLeader({ recommended }: Shortlist, shown: Outcome, scale: ScaleName): Words {
  const { winner, comparison, rules, standing } = shown;
  if (standing.rank[recommended.row] <= 1) return [];
  const given = [
    scale !== DEFAULT_SCALE &&
      say(scale === "ratio" ? "caveat.paper" : "caveat.scale", { scale: SCALES[scale].words }),
    rules.aggregate !== "mean" && say(`caveat.${rules.aggregate}`),
  ];
  return words("caveat.other_rules", {
    rules: capitalised(given.filter(Boolean).join(" and ")),
    method: method(comparison, winner),
  });
}

const labelsOf = (columns: Column[]) => [
  ...new Set(columns.map(({ property }) => inSentence(property.label))),
];

/** What in the table itself weakens the recommendation. */
export function caveats({ outcome, recommended }: Shortlist, gaps?: GapLead | null): Words {
  const [{ comparison, standing }, { row }] = [outcome, recommended];
  const level: number[] = [];
  for (const other of allTie(outcome) ? [] : standing.ranked) {
    if (standing.rank[other] > 1) break;
    if (other !== row) level.push(other);
  }
  const failure = comparison.failure(row);
  const found = failure ? [words("caveat.failed", { failure })] : [];
  if (gaps) {
    const [rival, properties] = [method(comparison, gaps.rival), listed(labelsOf(gaps.columns), 2)];
    found.push(words("caveat.gaps", { count: gaps.count, rival, properties }));
  }
  if (level.length) found.push(words("caveat.shared", { rivals: others(comparison, level) }));
  return sentences(found);
}

/** What leads beyond the noise show. Where a quality's noise is unknown, that is little. */
export function beyondNoise(outcomes: Outcome[], lead = say("sure.lead")): string {
  const weighted = outcomes.flatMap((outcome) => outcome.weighted);
  const known = labelsOf(weighted.filter(({ errors }) => errors));
  const some = known.length < labelsOf(weighted).length ? "beyond_some" : "beyond";
  const unknown = weighted.some(({ errors, property }) => property.quality && !errors);
  return say(`sure.${unknown ? "unknown" : some}_noise`, { lead, known: listed(known, 2) });
}

/**
 * Whether the lead may be chance, in agreement with the leaderboard on screen: `noise` is that of
 * `shown`, once it is worked out.
 */
export function chance({ outcome, recommended }: Shortlist, shown: Outcome, noise?: Noise): Words {
  const { row } = recommended;
  if (outcome.standing.ranked.length < 2) return [];
  if (!isNoisy(outcome))
    return words(outcome.comparison.repeats ? "sure.same_runs" : "sure.one_run");
  if (!noise || allTie(outcome) || shown.standing.rank[row] > 1) return [];
  const tied = noise.rivals.size ? [shown.winner, ...noise.rivals] : [];
  const rivals = tied.filter((other) => other !== row);
  if (rivals.length)
    return words("sure.within_noise", { rivals: others(outcome.comparison, rivals) });
  const rank = noise.intervals.get(row)?.rank[1] ?? 1;
  return rank > 1 ? words("sure.rank", { rank }) : [beyondNoise([outcome])];
}

/** Over which weights the recommendation holds, if the sliders on screen show the same. */
export function underOtherWeights(list: Shortlist, shown: Outcome): Words {
  if (list.outcome !== shown) return [];
  const span = list.outcome.standing.ranked.length > 1 && !allTie(list.outcome) && valueSpan(list);
  if (!span) return [];
  if (span[0] <= 0 && span[1] >= 1) return words("sure.any_weights");
  return words("sure.weights", { span: between(...span) });
}

export function whyNoRanking(catalog: Catalog, outcome?: Outcome): string {
  if (!outcome) return "The filters leave no method here.";
  const { comparison, rules, shares, eligible } = outcome;
  if (!Object.values(rules.weights).some(Boolean)) {
    return "All weights are 0, so nothing is ranked. Raise a slider, or press Reset.";
  }
  const labelOf = (id: string) => inSentence(propertyOf(catalog, id).label);
  const unreported = outcome.unreportedLimits.map(labelOf);
  if (unreported.length) {
    const its = unreported.length > 1 ? "their limits" : "its limit";
    return `None of these methods reports ${listed(unreported)}, so ${its} cannot be checked and nothing is ranked.`;
  }
  if (!shares.some(Boolean)) return "These methods report nothing that has weight. Raise a slider.";
  if (eligible.includes(1))
    return "No method within the limits reports a property that has weight.";
  if (comparison.unscored?.every(Boolean))
    return "Every method's run failed, so nothing is ranked.";
  const outside = (id: string) => meeting(comparison, id, rules.limits[id]).filter((met) => !met);
  const id = greatest(Object.keys(rules.limits), (own) => outside(own).length) ?? "";
  const share = `${thousands(outside(id).length)} of ${counted(comparison.size, "method")}`;
  return `No method is within the limits. The limit on ${labelOf(id)} excludes most: ${share}.`;
}
