/** All that the Datasets tab shows, worked out off the slider's path. */
import { type Across, across } from "../analysis/across";
import type { Work } from "../analysis/sampling";
import {
  acrossComparisons,
  type MeanRanks,
  MOST_METHODS,
  meanRanks,
} from "../analysis/significance";
import { counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { shortNames } from "../ui/names";
import type { Catalog } from "../wire/types";

export interface Overview {
  catalog: Catalog;
  /** The score, a group's such as "g0", or a property. */
  id: string;
  standings: Across[];
  ranks: MeanRanks | null;
  limited: boolean;
  /** What to call a comparison. */
  unit: string;
  /** Who can be told from whom. */
  sentence: string;
  warning: string;
}

const NAMED = 3;
const UNLINKED =
  "Too few methods link the datasets to allow for those that a method lacks, so an easy dataset flatters it.";

export function unitOf({ benchmarks }: Catalog, outcomes: Outcome[]): string {
  const datasets = new Set(
    outcomes.map(({ comparison }) => benchmarks.dataset[comparison.benchmark]),
  );
  return datasets.size === outcomes.length ? "dataset" : "comparison";
}

function listed(names: string[], last: string): string {
  const more = names.length - NAMED;
  const all = more > 1 ? [...names.slice(0, NAMED), counted(more, "other")] : names;
  return [all.slice(0, -1).join(", "), all.at(-1)].filter(Boolean).join(` ${last} `);
}

function sentenceOf({ methods, ranks, differs, tooFew }: MeanRanks, unit: string): string {
  const [leader, ...others] = shortNames(methods, 32);
  const pairs = methods.flatMap((_, a) => methods.slice(0, a).map((_, b) => differs(a, b)));
  const count = pairs.filter(Boolean).length;
  if (!count)
    return `No two methods can be told apart${tooFew ? `: the ${unit}s are too few` : ""}.`;
  const [apart, level] = [true, false].map((is) =>
    others.filter((_, i) => differs(0, i + 1) === is),
  );
  const opening = `${leader} ${ranks[0] === ranks[1] ? "shares" : "has"} the best mean rank`;
  const rest =
    pairs.length > 1
      ? `. Pairs that differ: ${thousands(count)} of ${thousands(pairs.length)}.`
      : ".";
  if (!apart.length) return `${opening}, but cannot be told from any other${rest}`;
  if (!level.length) return `${opening}, and can be told from every other${rest}`;
  return `${opening}, and can be told from ${listed(apart, "and")}, but not from ${listed(level, "or")}${rest}`;
}

export function* overview(catalog: Catalog, outcomes: Outcome[], id: string): Work<Overview> {
  const standings = yield* across(outcomes, id);
  const entered = new Set(standings.flatMap(({ entries }) => entries.map((e) => e.outcome)));
  const unit = unitOf(catalog, [...entered]);
  const limited = outcomes.some((outcome) => outcome.limited);
  const found = { catalog, id, standings, unit, limited, ranks: null, warning: "" };
  if (!standings.length) return { ...found, sentence: "No method has a value for this." };
  const warning = Number.isNaN(standings[0].estimatedRank) ? UNLINKED : "";
  const untested =
    (standings.length < 2 && "There is only one method, so nothing is tested.") ||
    (standings.length > MOST_METHODS &&
      `Nothing is tested among more than ${MOST_METHODS} methods. Filter some out.`);
  if (untested) return { ...found, warning, sentence: untested };
  const ranks = yield* meanRanks(acrossComparisons(outcomes, id), unit);
  const apart = `No two methods have two ${unit}s in common, so nothing is tested.`;
  const sentence = ranks ? `${limited ? "Limits aside: " : ""}${sentenceOf(ranks, unit)}` : apart;
  return { ...found, warning, ranks, sentence };
}
