/** How firm the shortlist's picks are: against other weights, and against the noise. */
import { normalised, sum } from "../core/weighing";
import { withinNoise } from "./lead";
import { isNoisy } from "./noise";
import type { Work } from "./sampling";
import type { Contest, Kind, Shortlist, Tolerance } from "./shortlist";

/** So many runners-up are held against each pick. */
const RUNNERS_UP = 5;
const TIE = 1e-12;

export type Measure = "quality" | "value" | "thrift";
const MEASURES: Record<Kind, Measure> = {
  best_quality: "quality",
  best_value: "value",
  cheapest: "thrift",
};

/** A pick, and the rows from which noise leaves it open whether it leads. */
export interface Doubt {
  row: number;
  kind: Kind;
  rivals: number[];
}

/**
 * Quality's shares of the weight between which the best value stays what it is, while the weights
 * within quality and within cost keep their proportions. Null where there is no best value.
 */
export function valueSpan({ contest, shares }: Shortlist): [number, number] | null {
  if (!sum(contest.merits) || !sum(contest.costs)) return null;
  const [merit, thrift] = [contest.merits, contest.costs].map((own) =>
    contest.values(normalised(own)),
  );
  const own = contest.contenders.indexOf(contest.bestValue(shares));
  let [low, high] = [0, 1];
  for (let i = 0; i < merit.length; i++) {
    const [atNone, atAll] = [thrift[own] - thrift[i], merit[own] - merit[i]];
    const level = atNone / (atNone - atAll);
    if (atNone < -TIE) low = Math.max(low, level);
    if (atAll < -TIE) high = Math.min(high, level);
  }
  return [low, high];
}

/** The places of the highest values, highest first, but for those that are NaN. */
function top(values: Float64Array, count: number): number[] {
  const found: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i]) || values[i] <= values[found[count - 1]]) continue;
    const at = found.findIndex((other) => values[other] < values[i]);
    found.splice(at < 0 ? found.length : at, 0, i);
    found.length = Math.min(found.length, count);
  }
  return found;
}

/** The field's rows that come nearest to being this pick, the pick itself among them. */
function nearest(contest: Contest, shares: number[], kind: Kind, tolerance: Tolerance): number[] {
  if (kind === "best_quality") return top(contest.quality, RUNNERS_UP + 1);
  if (kind === "best_value") {
    return top(contest.values(shares), RUNNERS_UP + 1).map((i) => contest.contenders[i]);
  }
  const admits = contest.tolerates(tolerance);
  const thrift = contest.thrift.map((value, row) => (admits(row) ? value : NaN));
  return top(thrift, RUNNERS_UP + 1);
}

export function* doubts(list: Shortlist, tolerance: Tolerance): Work<Doubt[]> {
  const { outcome, contest, shares, picks } = list;
  const found: Doubt[] = [];
  for (const { row, kinds } of isNoisy(outcome) ? picks : []) {
    for (const kind of kinds) {
      const rivals: number[] = [];
      for (const near of nearest(contest, shares, kind, tolerance)) {
        const rival = contest.field.rows[near];
        if (rival !== row && (yield* withinNoise(list, row, rival, MEASURES[kind]))) {
          rivals.push(rival);
        }
      }
      if (rivals.length) found.push({ row, kind, rivals });
    }
  }
  return found;
}
