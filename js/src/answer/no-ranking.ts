/** Why no method has a rank. */
import { columnOf } from "../core/comparison";
import { counted, thousands } from "../core/format";
import { meeting, type Outcome } from "../core/outcome";
import { propertyOf } from "../wire/ids";
import type { Catalog } from "../wire/types";
import { inSentence, listed } from "./words";

/** The limits on properties that nobody reports here. */
export const unreportedLimits = ({ comparison, rules }: Outcome): string[] =>
  Object.keys(rules.limits).filter((id) => !columnOf(comparison, id));

export function whyNoRanking(catalog: Catalog, outcome?: Outcome): string {
  if (!outcome) return "The filters leave no method here.";
  const { comparison, rules, shares, eligible } = outcome;
  if (!Object.values(rules.weights).some(Boolean)) {
    return "All weights are 0, so nothing is ranked. Raise a slider, or press Reset.";
  }
  const unreported = unreportedLimits(outcome).map((id) =>
    inSentence(propertyOf(catalog, id).label),
  );
  if (unreported.length) {
    const its = unreported.length > 1 ? "their limits" : "its limit";
    return `None of these methods reports ${listed(unreported)}, so ${its} cannot be checked and nothing is ranked.`;
  }
  if (!shares.some(Boolean)) return "These methods report nothing that has weight. Raise a slider.";
  if (eligible.includes(1))
    return "No method within the limits reports a property that has weight.";
  if (comparison.unscored?.every(Boolean))
    return "Every method's run failed, so nothing is ranked.";
  const [[id, excluded]] = Object.entries(rules.limits)
    .map(
      ([id, limit]) => [id, meeting(comparison, id, limit).filter((met) => !met).length] as const,
    )
    .sort((a, b) => b[1] - a[1]);
  const share = `${thousands(excluded)} of ${counted(comparison.size, "method")}`;
  return `No method is within the limits. The limit on ${inSentence(propertyOf(catalog, id).label)} excludes most: ${share}.`;
}
