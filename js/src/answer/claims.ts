/** The verdict's sentences: the recommended pick first, and then the method with the top score. */
import { isNoisy } from "../analysis/noise";
import { samplesFor } from "../analysis/robustness";
import type { Shortlist } from "../analysis/shortlist";
import type { Reign } from "../analysis/tipping";
import { groupsOf } from "../core/comparison";
import { counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import type { Store } from "../store/store";
import { letterOf } from "../style";
import { keptBy } from "./cards";
import { between, method, others, shareInText, type Words } from "./words";

export interface Claims {
  words: Words;
  /** Whether more is being worked out. */
  busy?: boolean;
  /** Whether the top score comes of being cheap, which the percentile scale would temper. */
  cheap?: boolean;
}

function recommendation({ outcome, recommended, contest }: Shortlist): Words {
  const { comparison, rules } = outcome;
  const { row, kinds } = recommended;
  const alone = kinds[0] === "cheapest" ? "is the cheapest" : "has the best quality";
  const ranked = contest.field.rows.length;
  const limited = ranked < comparison.size && Object.keys(rules.limits).length;
  const among = limited ? ` of the ${thousands(ranked)} within the limits` : "";
  return [
    method(comparison, row),
    ` ${kinds.includes("best_value") ? "is the best value" : alone}${among}`,
  ];
}

/** The shares of one slider between which a row leads. */
function reignOf(reigns: Reign[], row: number): [number, number] | null {
  const at = reigns.findIndex((reign) => reign.row === row);
  return at < 0 ? null : [reigns[at].from, reigns[at + 1]?.from ?? 1];
}

/**
 * Over which shares of the first group the leader leads. Where that group has all the weight its
 * slider changes nothing, so the next group's tells the same from the other side.
 */
function whileWeighted(store: Store, lead: Outcome, tipping: Map<string, Reign[]>): string {
  const groups = groupsOf(lead.comparison);
  const varied = groups.find((group) => lead.shareOf(`g${group}`) < 1 - 1e-9);
  if (groups.length < 2 || varied === undefined) return "";
  const share = lead.shareOf(`g${varied}`);
  const reigns = tipping.get(`g${varied}`) ?? [];
  const now = Math.max(
    reigns.findLastIndex(({ from }) => from < share - 1e-4),
    0,
  );
  const span = reignOf(reigns.slice(now), lead.winner);
  if (!span) return "";
  const mirrored = groups.length === 2 && varied !== groups[0];
  const [low, high] = mirrored ? [1 - span[1], 1 - span[0]] : span;
  const { name } = store.catalog.value.groups[mirrored ? groups[0] : varied];
  const counts = name === "resources" ? "resources count" : `${name} counts`;
  return low <= 0 && high >= 1
    ? `however much ${counts}`
    : `while ${counts} for ${between(low, high)}`;
}

/** How firm the top score is, after `opening`; no words where there is nothing to say, or not yet. */
function firmness(store: Store, lead: Outcome, opening: Words): Claims {
  const { comparison, winner } = lead;
  const [tipping, wins] = [store.insights.tipping.value, store.insights.winsOverAll.value];
  if (!tipping || !wins) return { words: [], busy: true };
  if (comparison.columns.length < 2) return { words: [] };
  const weighted = whileWeighted(store, lead, tipping);
  const properties = comparison.columns.length > 2 ? `all ${comparison.columns.length}` : "both";
  const random = `${thousands(samplesFor(lead))} random weightings of ${properties} properties`;
  if (!wins[winner])
    return {
      words: [...opening, ` ${weighted || "under these weights"}, but in none of ${random}.`],
    };
  const won = `in ${shareInText(wins[winner])} of ${random}.`;
  return { words: [...opening, weighted ? ` ${weighted}, and ${won}` : ` ${won}`] };
}

function poorLeader(list: Shortlist, grade: number): Claims {
  const { outcome, recommended, contest } = list;
  const [first, rates] = [recommendation(list), `rates ${letterOf(grade)} for quality`];
  if (recommended.row === outcome.winner) return { words: [...first, `, but it ${rates}.`] };
  const cheap = sum(contest.costs) > 0;
  const why = cheap ? " leads the scores by being cheap: it " : " has the top score, but ";
  const kept = sum(contest.merits)
    ? `, with ${shareInText(keptBy(list, outcome.winner))} of the best`
    : "";
  const words = [
    ...first,
    ". ",
    method(outcome.comparison, outcome.winner),
    `${why}${rates}${kept}.`,
  ];
  return { words, cheap: cheap && sum(contest.merits) > 0 };
}

function sharedLead(list: Shortlist, leaders: number[]): Words {
  const { comparison } = list.outcome;
  const own = list.recommended.row;
  const rest = leaders.filter((row) => row !== own);
  if (rest.length < leaders.length) {
    return [
      ...recommendation(list),
      ", and shares the top score with ",
      others(comparison, rest),
      ".",
    ];
  }
  const sharing = [method(comparison, rest[0]), " and ", others(comparison, rest.slice(1))];
  return [...recommendation(list), ". ", ...sharing, " share the top score."];
}

function soleLead(store: Store, list: Shortlist): Claims {
  const { outcome: lead, recommended } = list;
  const [first, leader] = [recommendation(list), method(lead.comparison, lead.winner)];
  const same = recommended.row === lead.winner;
  const also =
    recommended.kinds.length === 1 && recommended.kinds[0] === "best_quality"
      ? " and"
      : ", and has";
  const top = [...first, ...(same ? [also] : [". ", leader, " has"]), " the top score"];
  const plain = [...top, "."];
  if (isNoisy(lead) && !store.insights.noise.value) return { words: plain, busy: true };
  const rivals = [...(store.insights.noise.value?.rivals ?? [])];
  if (rivals.length) {
    const doubt = ["it cannot be told apart from ", others(lead.comparison, rivals), "."];
    return { words: [...top, same ? ". Given the noise, " : ", but given the noise ", ...doubt] };
  }
  const firm = firmness(store, lead, same ? [...plain, " Its score stays on top"] : top);
  return { ...firm, words: firm.words.length ? firm.words : plain };
}

export function claims(store: Store, list: Shortlist): Claims {
  const { comparison, standing, winner } = list.outcome;
  const { ranked, rank } = standing;
  if (ranked.length === 1) {
    const which = comparison.size === 1 ? ", so there is nothing to compare" : " with a rank";
    return { words: [method(comparison, winner), ` is the only method${which}.`] };
  }
  const behind = ranked.findIndex((row) => rank[row] > 1);
  const { quality, thrift } = list.contest;
  const alike = (figure: Float64Array) => figure.every((value) => value === figure[0]);
  if (behind < 0 && alike(quality) && alike(thrift)) {
    return { words: [`All ${counted(ranked.length, "method")} tie.`] };
  }
  if (store.insights.poorLeader.value >= 0)
    return poorLeader(list, store.insights.poorLeader.value);
  if (behind === 1) return soleLead(store, list);
  return { words: sharedLead(list, [...ranked.subarray(0, behind < 0 ? undefined : behind)]) };
}
