/** The picks, and how far the leader can be trusted. Each is worked out only while shown. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { doubts } from "../analysis/confidence";
import { isNoisy, noise, noiseCells } from "../analysis/noise";
import { cellsOf } from "../analysis/robustness";
import { SAMPLES, type Work } from "../analysis/sampling";
import { shortlist, type Tolerance } from "../analysis/shortlist";
import { type TippingPoint, tippingCost, tippingPoints } from "../analysis/tipping";
import { fragileWinner, leadOnGaps } from "../analysis/winner-warnings";
import { type TitledPick, titled } from "../answer/cards";
import { type Evaluation, groupsOf, same } from "../core/comparison";
import { keyOf } from "../core/memo";
import type { Outcome } from "../core/outcome";
import { normalised, sum } from "../core/weighing";
import { deferred, type Plan, sameJson, steady } from "./deferred";

/** What of the store the insights depend on. */
interface Scored {
  lead: ReadonlySignal<Outcome | undefined>;
  settings: { tolerance: ReadonlySignal<Tolerance> };
}

/** All that decides at which shares the groups' sliders tip. With two groups, no drag of theirs changes it. */
function tippingKey(outcome: Outcome) {
  const { comparison, rules, shares } = outcome;
  const proportions = groupsOf(comparison).flatMap((group) => {
    const members = outcome.members(`g${group}`);
    const parts = [true, false].map((inside) =>
      shares.map((share, j) => (members[j] === inside ? share : 0)),
    );
    return parts.map((own) => keyOf(normalised(own)));
  });
  return [rules.aggregate, rules.missing, rules.limits, shares.map(Boolean), proportions];
}

const tipAlike = (a?: Outcome, b?: Outcome): boolean =>
  a && b ? a.comparison === b.comparison && sameJson(tippingKey(a), tippingKey(b)) : a === b;

export function tippingPlan(
  lead: Outcome | undefined,
  ids: string[],
): Plan<Map<string, TippingPoint[]>> | null {
  if (!lead) return null;
  return {
    cost: tippingCost(lead) * ids.length,
    *work(): Work<Map<string, TippingPoint[]>> {
      const found = new Map<string, TippingPoint[]>();
      for (const id of ids) found.set(id, yield* tippingPoints(lead, id));
      return found;
    },
  };
}

export class Insights {
  readonly #store: Scored;

  constructor(store: Scored) {
    this.#store = store;
  }

  /** The first environment's shortlist; null where nothing has a rank. */
  readonly shortlist = computed(() => {
    const lead = this.#store.lead.value;
    return lead ? shortlist(lead, this.#store.settings.tolerance.value) : null;
  });

  /** The recommendation first. */
  readonly picks = steady((): TitledPick[] => {
    const list = this.shortlist.value;
    return list ? titled(list, this.#store.settings.tolerance.value) : [];
  });

  /** Whom the page is about: the recommendation, or where nothing has a rank, the top score. */
  readonly subject = steady((): Evaluation | null => {
    const lead = this.#store.lead.value;
    if (!lead) return null;
    const row = this.shortlist.value?.recommended.row ?? lead.score().order[0] ?? 0;
    return { comparison: lead.comparison, row };
  }, same);

  readonly #tipped = steady(() => this.#store.lead.value, tipAlike);

  /** Who wins at each share of each group's slider. */
  readonly tipping = deferred(() => {
    const lead = this.#tipped.value;
    return tippingPlan(lead, lead ? groupsOf(lead.comparison).map((group) => `g${group}`) : []);
  });

  readonly noise = deferred(() => {
    const lead = this.#store.lead.value;
    if (!lead || lead.winner < 0 || !isNoisy(lead)) return null;
    return { cost: 100 * noiseCells(lead) * SAMPLES, work: () => noise(lead) };
  });

  /** Null where the recommendation's lead rests on no gap. */
  readonly gaps = deferred(() => {
    const outcome = this.shortlist.value?.outcome;
    if (!outcome) return null;
    const cost = 10 * sum(outcome.comparison.columns.map(({ gaps }) => gaps.length));
    return {
      cost: cost * outcome.shares.length,
      *work() {
        yield;
        return leadOnGaps(outcome);
      },
    };
  });

  /** The picks whose lead is within the noise. */
  readonly doubts = deferred(() => {
    const list = this.shortlist.value;
    if (!list) return null;
    const tolerance = this.#store.settings.tolerance.value;
    const cost = isNoisy(list.outcome) ? 100 * SAMPLES * list.merits.length : 0;
    return { cost, work: () => doubts(list, tolerance) };
  });

  /** It waits for the sliders' strips, which would otherwise share the time with it. */
  readonly fragileWinner = deferred(() => {
    const lead = this.#store.lead.value;
    if (!lead || !this.tipping.value) return null;
    return { cost: 10 * cellsOf(lead) * lead.shares.length, work: () => fragileWinner(lead) };
  });
}
