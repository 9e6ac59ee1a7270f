/** The report's summary of several datasets, tasks or environments: who is picked how often. */
import type { Doubt } from "../analysis/firmness";
import { isNoisy } from "../analysis/noise";
import type { Kind, Shortlist } from "../analysis/shortlist";
import { twoDigits } from "../analysis/trade-offs";
import type { Places } from "../answer/places";
import { listed, shareInText, type Words } from "../answer/words";
import { rowNamed } from "../core/comparison";
import { capitalised, counted, percentInText, thousands } from "../core/format";
import { sum } from "../core/weighing";
import { shortNames } from "../ui/names";
import { ALONE, doubtAbout, knownFor, type Summary, UNREPEATED } from "./one";

export interface Judged {
  list: Shortlist;
  doubts: Doubt[];
}

const PRAISE: [Kind, string][] = [
  ["best_value", "The best balance of quality and cost"],
  ["best_quality", "The best quality"],
  ["cheapest", "The lowest cost"],
];

const pickOf = ({ outcome, recommended }: Shortlist) => outcome.comparison.method(recommended.row);
const median = (values: number[]) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
};

/** Each picked method with how often, the most often first. */
function tally(lists: Shortlist[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of lists.map(pickOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** A method against the best in quality, wherever it has a rank and both quality and cost count. */
function standings(lists: Shortlist[], name: (list: Shortlist) => string) {
  return lists.flatMap((list) => {
    const { field, quality, thrift, best, merits, costs } = list.contest;
    const row = sum(merits) && sum(costs) ? rowNamed(field.comparison, name(list)) : -1;
    if (row < 0) return [];
    return {
      list,
      kept: quality[row] / quality[best] || 0,
      cheaper: thrift[row] / thrift[best] || 1,
    };
  });
}

function costWords(cheaper: number): string {
  if (cheaper >= 2) return `at ${twoDigits(cheaper)} times less cost`;
  if (Math.abs(cheaper - 1) < 0.05) return "at about the same cost";
  return cheaper > 1
    ? `at ${percentInText(1 - 1 / cheaper)} less cost`
    : `at ${twoDigits(1 / cheaper)} times the cost`;
}

function givesUp(
  lists: Shortlist[],
  favourite: string | undefined,
  { noun, on, nameOf }: Places,
): string {
  const found = standings(lists, (list) => favourite ?? pickOf(list));
  if (!found.length) return "Unknown, since quality and cost do not both count here.";
  const worst = found.reduce((a, b) => (b.kept < a.kept ? b : a));
  if (worst.kept === 1)
    return `Nothing in quality: ${favourite ? "it" : "each choice"} is also the best at that.`;
  const [kept, cheaper] = [
    median(found.map((own) => own.kept)),
    median(found.map((own) => own.cheaper)),
  ];
  const which =
    found.length < lists.length
      ? `the ${counted(found.length, noun)} where that can be told`
      : `each ${noun}`;
  const typical = `Against the best in quality ${on} ${which}, ${favourite ? "it" : "the choice"} typically keeps ${shareInText(kept)} of the quality, ${costWords(cheaper)}.`;
  if (shareInText(worst.kept) === shareInText(kept)) return typical;
  const [place] = shortNames([nameOf(worst.list.outcome.comparison)], 40);
  return `${typical} At worst it keeps ${shareInText(worst.kept)}, ${on} ${place}.`;
}

function chance(judged: Judged[], { noun, on }: Places): string {
  const noisy = judged.filter(({ list }) => isNoisy(list.outcome));
  if (!noisy.length) return UNREPEATED;
  const open = noisy.filter(({ list, doubts }) => doubtAbout(list, doubts)).length;
  if (!open)
    return `Each lead is larger than the variation from run to run${knownFor(noisy.map(({ list }) => list))}.`;
  const where =
    open === judged.length
      ? `every ${noun}`
      : `${thousands(open)} of the ${counted(judged.length, noun)}`;
  return `${capitalised(on)} ${where}, the lead is within the variation from run to run, so it may be chance.`;
}

function spread(
  counts: [string, number][],
  favourite: string | undefined,
  { noun, on }: Places,
): string {
  if (counts.length === 1) return "";
  const rest = counts.slice(Number(favourite !== undefined));
  if (!favourite && rest[0][1] > 1 && rest.length > 10)
    return `No method is the choice ${on} more than ${counted(rest[0][1], noun)}. `;
  if (rest[0][1] === 1 && rest.length > 2)
    return `${favourite ? "Elsewhere, each" : "Each"} ${noun} has a choice of its own. `;
  const shorts = shortNames(
    rest.slice(0, 3).map(([name]) => name),
    30,
  );
  const named = shorts.map((short, i) => `${short} ${on} ${thousands(rest[i][1])}`);
  return `${favourite ? "Elsewhere the" : "The"} choice is ${listed(named, 2, rest.length)}. `;
}

/** `total` also counts the comparisons in which nothing has a rank. */
export function ofSeveral(judged: Judged[], total: number, places: Places): Summary {
  const { noun, on } = places;
  const lists = judged.map(({ list }) => list);
  const counts = tally(lists);
  const [[first, most]] = counts;
  // One that is picked on a few of very many is no recommendation for all of them.
  const favourite = most > (counts[1]?.[1] ?? 0) && 4 * most >= lists.length ? first : undefined;
  const always = (kind: Kind) => lists.every(({ recommended }) => recommended.kinds.includes(kind));
  const alone = lists.every(({ contest }) => contest.field.rows.length === 1);
  const what = alone ? "The only method" : (PRAISE.find(([k]) => always(k))?.[1] ?? "The choice");
  const all = total === 2 ? `both ${noun}s` : `all ${counted(total, noun)}`;
  const often =
    most === total
      ? `${on} ${all}`
      : `${on} ${thousands(most)} of ${counted(total, noun)}, more often than any other method`;
  const headline: Words = favourite
    ? [{ short: shortNames([first], 80)[0], whole: first }]
    : [`It depends on the ${noun}`];
  return {
    eyebrow: !favourite
      ? "Recommendation"
      : lists.some(({ contest }) => sum(contest.merits))
        ? "Recommended"
        : "Cheapest",
    headline,
    reason: [
      favourite
        ? `${what} ${often}.`
        : `No one method stands out across the ${counted(total, noun)}. The table gives the choice for each.`,
    ],
    givesUp: [givesUp(lists, favourite, places)],
    sure: alone ? [ALONE] : [spread(counts, favourite, places), chance(judged, places)],
  };
}
