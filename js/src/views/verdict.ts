/** The explorer's first line: who leads, and how firmly. */
import { samplesFor } from "../analysis/robustness";
import { neighbours } from "../analysis/tipping";
import { counted, decimals, percentInText, shortened, thousands } from "../core/format";
import { meeting, type Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { type Child, fill, h } from "../ui/dom";
import type { View } from "../ui/scope";
import { groupOf, propertyOf } from "../wire/ids";

const method = ({ comparison }: Outcome, row: number) =>
  h("b", { title: comparison.method(row) }, shortened(comparison.method(row), 64));

function whyNoRanking(store: Store, { comparison, rules, shares, eligible }: Outcome): string {
  if (!Object.values(rules.weights).some(Boolean)) {
    return "All weights are 0, so nothing is ranked. Raise a slider, or press Reset.";
  }
  if (!shares.some(Boolean)) return "No property that has weight is reported here. Raise a slider.";
  if (eligible.includes(1))
    return "No method within the limits reports a property that has weight.";
  const [[id, excluded]] = Object.entries(rules.limits)
    .map(
      ([id, limit]) => [id, meeting(comparison, id, limit).filter((met) => !met).length] as const,
    )
    .sort((a, b) => b[1] - a[1]);
  const { label } = propertyOf(store.catalog.value, id);
  const share = `${thousands(excluded)} of ${counted(comparison.size, "method")}`;
  return `No method is within the limits. The limit on ${label} excludes most: ${share}.`;
}

function leading(lead: Outcome): Child[] {
  const { winner, standing, comparison } = lead;
  const score = decimals(lead.score().values[winner], 2);
  const name = method(lead, winner);
  if (comparison.size === 1) return [name, " is the only method, so there is nothing to compare."];
  if (standing.ranked.length === 1)
    return [name, ` is the only method with a rank, and scores ${score}.`];
  const behind = standing.ranked.findIndex((row) => standing.rank[row] > 1);
  if (behind < 0) return [`All ${counted(standing.ranked.length, "method")} tie with ${score}.`];
  const others = behind === 2 ? method(lead, standing.ranked[1]) : counted(behind - 1, "other");
  if (behind > 1) return [name, " and ", others, ` share the lead with ${score}.`];
  const limited = standing.ranked.length < comparison.size && Object.keys(lead.rules.limits).length;
  const among = limited ? ` the ${thousands(standing.ranked.length)} within the limits` : "";
  return [name, ` leads${among} with ${score}.`];
}

/** The change of winner that lies nearest to the sliders as they stand. */
function takeover(store: Store, lead: Outcome): Child[] {
  const changes = [...(store.insights.tipping.value ?? [])].flatMap(([id, reigns]) => {
    const share = lead.shareOf(id);
    const { below, above } = neighbours(reigns, share);
    const group = groupOf(store.catalog.value, id).name;
    return [below, above].flatMap((reign) =>
      reign && reign.row !== lead.winner
        ? [{ ...reign, group, rises: reign === above, far: Math.abs(reign.from - share) }]
        : [],
    );
  });
  // Two groups tell the same change twice, and the first, quality, is the one to speak of.
  const [nearest] = changes.sort((a, b) => (Math.abs(a.far - b.far) < 1e-4 ? 0 : a.far - b.far));
  if (!nearest) return [];
  const { row, group, rises, from } = nearest;
  const subject = group === "resources" ? "resources count" : `${group} counts`;
  const threshold = `${rises ? "more" : "less"} than ${percentInText(from)}`;
  return [method(lead, row), ` takes over once ${subject} for ${threshold}.`];
}

function firmness(store: Store, lead: Outcome): Child[] {
  const { winner, standing, shares } = lead;
  if (standing.rank[standing.ranked[1]] !== 2) return [];
  const rivals = [...(store.insights.noise.value?.rivals ?? [])];
  const rival = rivals.length === 1 ? method(lead, rivals[0]) : counted(rivals.length, "other");
  const noise = rivals.length
    ? [" Given the noise, it cannot be told apart from ", rival, "."]
    : [];
  const wins = shares.filter(Boolean).length > 1 && store.insights.wins.value;
  const heir = takeover(store, lead);
  if (!wins) return [" ", ...heir, ...noise];
  const won = `${percentInText(wins[winner])} of ${thousands(samplesFor(lead))} random weightings`;
  return [` It wins under ${won}${heir.length ? "; " : "."}`, ...heir, ...noise];
}

export const verdict: View = (store, scope) => {
  const element = h("p", { class: "strep-verdict", "aria-live": "polite" });
  scope.watch(() => {
    const lead = store.lead.value;
    if (!lead) return fill(element);
    const several = store.shown.value.length > 1;
    const where = several && `${shortened(lead.comparison.environment, 40)}: `;
    if (lead.winner < 0) fill(element, where, whyNoRanking(store, lead));
    else fill(element, where, ...leading(lead), ...firmness(store, lead));
  });
  // It never shrinks at one width, or the sliders below would jump while they are dragged.
  const size = scope.sizeOf(element);
  let settled = 0;
  scope.watch(() => {
    const { width, height } = size.value;
    const kept = settled === 0 || width === settled;
    settled = width;
    requestAnimationFrame(() => {
      element.style.minHeight = kept && height ? `${height}px` : "";
    });
  });
  return element;
};
