/** How far the first environment's winner can be trusted. Each is worked out only while shown. */

import { isNoisy, noise } from "../analysis/noise";
import { cellsOf, samplesFor, winShares } from "../analysis/robustness";
import { SAMPLES, type Work } from "../analysis/sampling";
import { type Reign, reigns, tippingCost } from "../analysis/tipping";
import { upset } from "../analysis/upset";
import { groupsOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { deferred, type Plan, sameJson, steady } from "./deferred";
import type { Store } from "./store";

/** Whether two outcomes draw the same uniform weights: only which properties count matters. */
function drawAlike(a?: Outcome, b?: Outcome): boolean {
  const gist = ({ rules, shares }: Outcome) => [
    [rules.aggregate, rules.missing, rules.limits],
    shares.map(Boolean),
  ];
  return a && b ? a.comparison === b.comparison && sameJson(gist(a), gist(b)) : a === b;
}

export function tippingPlan(
  lead: Outcome | undefined,
  ids: string[],
): Plan<Map<string, Reign[]>> | null {
  if (!lead) return null;
  return {
    cost: tippingCost(lead) * ids.length,
    *work(): Work<Map<string, Reign[]>> {
      const found = new Map<string, Reign[]>();
      for (const id of ids) found.set(id, yield* reigns(lead, id));
      return found;
    },
  };
}

export class Insights {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The lead outcome, renewed only when uniform draws would differ. */
  readonly drawn = steady(() => this.#store.lead.value, drawAlike);

  readonly wins = deferred(() => {
    const outcome = this.drawn.value;
    if (!outcome) return null;
    const groups = this.#store.catalog.value.groups.length;
    // Drawing the weights costs about as much as a hundred cells.
    const cost = (cellsOf(outcome) + 100) * samplesFor(outcome);
    return { cost, work: () => winShares({ outcome, groups, near: false }) };
  });

  /** Who wins at each share of each group's slider. */
  readonly tipping = deferred(() => {
    const lead = this.#store.lead.value;
    return tippingPlan(lead, lead ? groupsOf(lead.comparison).map((group) => `g${group}`) : []);
  });

  readonly noise = deferred(() => {
    const lead = this.#store.lead.value;
    if (!lead || lead.winner < 0 || !isNoisy(lead)) return null;
    return { cost: 100 * cellsOf(lead) * SAMPLES, work: () => noise(lead) };
  });

  readonly upset = deferred(() => {
    const lead = this.#store.lead.value;
    return lead ? { cost: 10 * cellsOf(lead) * lead.shares.length, work: () => upset(lead) } : null;
  });
}
