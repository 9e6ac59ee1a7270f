/** The report's summary: of one comparison, or of who is chosen how often in several. */
import { median, rollups } from "d3-array";
import { doubts } from "../analysis/confidence";
import { isNoisy } from "../analysis/noise";
import { cellsOf } from "../analysis/robustness";
import type { Work } from "../analysis/sampling";
import { qualityKept, type Shortlist, shortlist, timesCheaper } from "../analysis/shortlist";
import { leadOnGaps } from "../analysis/winner-warnings";
import { particulars } from "../answer/cards";
import { type Places, placesOf } from "../answer/places";
import { allTie, beyondNoise, costWords, sentence, whyNoRanking } from "../answer/verdict";
import { HEADING, method, say, shareInText, type Words } from "../answer/words";
import { yearly } from "../answer/yearly";
import { rowNamed } from "../core/comparison";
import { capitalised, counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import type { Plan } from "../store/deferred";
import type { Store } from "../store/store";
import { shortNames } from "../ui/names";

export interface Summary {
  eyebrow: string;
  headline: Words;
  reason: Words;
  givesUp: Words;
}

/** It names no second method, so that the summary has one answer. The cards below name the rest. */
function givenUp(list: Shortlist): string {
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
    givesUp: [givenUp(list)],
  };
}

/** The choice in one comparison. */
export interface Line {
  id: number;
  place: string;
  method: string;
  text: string;
}

export interface Overview extends Summary {
  sure: string;
  lines: Line[];
}

/** Judging a lead against the noise costs about as much as so many cells. */
const NOISE_COST = 100_000;

const pickOf = ({ outcome, recommended }: Shortlist) => outcome.comparison.method(recommended.row);

/** The method that is chosen most, and how often. One of a few among very many is none. */
function favouriteOf(lists: Shortlist[]): [string, number] | undefined {
  const [first, second] = rollups(lists, ({ length }) => length, pickOf).sort(
    (a, b) => b[1] - a[1],
  );
  return first[1] > (second?.[1] ?? 0) && 4 * first[1] >= lists.length ? first : undefined;
}

/** The favourite, or else each choice, wherever it has a rank and both quality and cost count. */
function givesUp(lists: Shortlist[], favourite: string | undefined, places: Places): string {
  const { noun, on, nameOf } = places;
  const found = lists.flatMap((list) => {
    const { comparison, standing } = list.outcome;
    const row = rowNamed(comparison, favourite ?? pickOf(list));
    if (list.best < 0 || !list.costs.some(Boolean) || !standing.rank[row]) return [];
    return { comparison, kept: qualityKept(list, row), cheaper: timesCheaper(list, row) };
  });
  if (!found.length) return "Unknown, since quality and cost do not both count here.";
  const who = favourite ? "It" : `The choice for each ${noun}`;
  const where =
    found.length < lists.length
      ? `, ${on} the ${counted(found.length, noun)} where that can be told`
      : "";
  const worst = found.reduce((a, b) => (b.kept < a.kept ? b : a));
  const limited = lists[0].outcome.limited ? " within the limits" : "";
  if (worst.kept === 1) return `${who} also has the best quality${limited}${where}.`;
  const kept = shareInText(median(found, (own) => own.kept) ?? 1);
  const cost = costWords(median(found, (own) => own.cheaper) ?? 1);
  const typical = `${who} typically keeps ${kept} of the best quality${limited} at ${cost}${where}.`;
  if (shareInText(worst.kept) === kept) return typical;
  const [place] = shortNames([nameOf(worst.comparison)], 40);
  return `${typical} At worst it keeps ${shareInText(worst.kept)}, ${on} ${place}.`;
}

/** `open` counts the leads that are within the noise. */
function chance(lists: Shortlist[], open: number, { noun, on }: Places): string {
  const outcomes = lists
    .map(({ outcome }) => outcome)
    .filter((own) => own.standing.ranked.length > 1);
  if (!outcomes.length) return "There is nothing to compare it with.";
  if (!outcomes.some(isNoisy))
    return say(outcomes.some((own) => own.comparison.repeats) ? "sure.same_runs" : "sure.one_run");
  const some = (count: number) =>
    `${capitalised(on)} ${thousands(count)} of the ${counted(lists.length, noun)}`;
  const single = outcomes.filter((own) => !isNoisy(own)).length;
  const runs = single ? `${some(single)} the noise is unknown, so chance is not ruled out.` : "";
  if (open) return `${some(open)}, the lead is within the noise, so it may be chance. ${runs}`;
  return runs || beyondNoise(outcomes, "Each lead over any one rival");
}

/** `total` also counts the comparisons in which nothing has a rank. */
function summary(lists: Shortlist[], total: number, places: Places): Summary {
  const { noun, on } = places;
  const [favourite, most = 0] = favouriteOf(lists) ?? [];
  const gives = [givesUp(lists, favourite, places)];
  if (!favourite) {
    const reason = `No one method stands out across the ${counted(total, noun)}. The table gives the choice for each.`;
    const headline = [`It depends on the ${noun}`];
    return { eyebrow: "Overview", headline, reason: [reason], givesUp: gives };
  }
  const alone = lists.every(({ outcome }) => outcome.standing.ranked.length === 1);
  const what = alone ? "the only method" : "the choice";
  const often =
    most < total
      ? `${thousands(most)} of ${counted(total, noun)}, more often than any other method`
      : total === 2
        ? `both ${noun}s`
        : `all ${counted(total, noun)}`;
  return {
    eyebrow: "Overview",
    headline: [{ short: shortNames([favourite], HEADING)[0], whole: favourite }],
    reason: [`It is ${what} ${on} ${often}.`],
    givesUp: gives,
  };
}

export function overviewPlan(store: Store, outcomes: Outcome[]): Plan<Overview> {
  const [catalog, { tolerance, workload }] = [store.catalog.value, store.settings];
  const [within, load, places] = [tolerance.value, workload.value, placesOf(catalog)];

  function said(list: Shortlist): string {
    const { row } = list.recommended;
    const own = particulars(list, row);
    const parts = [
      row === list.best ? `It has the best quality: ${own}` : own,
      load && yearly(catalog, load, list, row),
      list.outcome.comparison.failure(row),
      leadOnGaps(list.outcome) && "its lead rests on what rivals do not report",
    ];
    return capitalised(parts.filter(Boolean).join("; "));
  }

  function* work(): Work<Overview> {
    const [lists, lines]: [Shortlist[], Line[]] = [[], []];
    let open = 0;
    for (const outcome of outcomes) {
      const list = shortlist(outcome, within);
      lines.push({
        id: outcome.comparison.id,
        place: places.nameOf(outcome.comparison),
        method: list ? pickOf(list) : "None",
        text: list ? said(list) : say("verdict.none"),
      });
      if (list) {
        const { row, kinds } = list.recommended;
        const picks = [
          { row, kinds: kinds.includes("best_value") ? ["best_value" as const] : kinds },
        ];
        lists.push(list);
        open += Number((yield* doubts({ ...list, picks }, within)).length > 0);
      }
      yield;
    }
    if (!lists.length) {
      const reason = outcomes.length ? [whyNoRanking(catalog, outcomes[0])] : [];
      return { eyebrow: "Overview", headline: ["None"], reason, givesUp: [], sure: "", lines };
    }
    return { ...summary(lists, outcomes.length, places), sure: chance(lists, open, places), lines };
  }
  const costs = outcomes.map((own) => 10 * cellsOf(own) + 1000 + (isNoisy(own) ? NOISE_COST : 0));
  return { cost: sum(costs), work };
}
