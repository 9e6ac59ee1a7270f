/** What a critical-difference diagram shows. The twin of `analysis/_mean_ranks.py`. */
import { counted } from "../core/format";
import { sum } from "../core/weighing";
import { chiSquaredTail, midranks, WILCOXON } from "./pair-tests";
import type { Work } from "./sampling";
import { ALPHA, allPairs, doubts, type Field, mostShared, neededFor, pText } from "./significance";
import { toTwelveDigits } from "./subject";

export interface MeanRanks {
  /** Best first. */
  methods: string[];
  ranks: number[];
  /** The first and last place of each longest run of methods in which no pair differs. */
  bars: [number, number][];
  /** How many comparisons the ranks are the mean of. */
  count: number;
  notes: string[];
  /** Whether the comparisons are too few for any pair to differ. */
  tooFew: boolean;
  differs: (first: number, second: number) => boolean;
}

/** Methods, and the columns that they all have. None may take more than half from the others. */
function complete(merits: number[][]): [members: number[], columns: number[]] {
  const within = (method: number, columns: number[]) =>
    columns.filter((j) => !Number.isNaN(merits[method][j]));
  const every = [...merits[0].keys()];
  const counts = merits.map((_, method) => within(method, every).length);
  const order = [...merits.keys()].sort((a, b) => counts[b] - counts[a]);
  let columns = within(order[0], every);
  const together = order.map((method) => within(method, columns).length).sort((a, b) => b - a);
  const least = Math.max(2, together[1] / 2);
  const members = order.filter((method) => {
    const shared = within(method, columns);
    if (shared.length >= least) columns = shared;
    return shared.length >= least;
  });
  return [members.sort((a, b) => a - b), columns];
}

/** Friedman's p with the correction for ties; NaN where the test is not defined. */
function friedman(byColumn: number[][], totals: number[]): number {
  const [size, middle] = [totals.length, (totals.length + 1) / 2];
  const spread = sum(byColumn.flat().map((rank) => (rank - middle) ** 2));
  const between = sum(totals.map((total) => (total - byColumn.length * middle) ** 2));
  return size < 3 || !spread ? NaN : chiSquaredTail(((size - 1) * between) / spread, size - 1);
}

function barsOf(size: number, differs: MeanRanks["differs"]): MeanRanks["bars"] {
  const bars: MeanRanks["bars"] = [];
  for (let [first, last] = [0, 0]; first < size; first++) {
    const from = Math.max(first, last);
    const joins = (next: number) =>
      !Array.from({ length: next - first }, (_, i) => differs(first + i, next)).includes(true);
    for (last = from; last + 1 < size && joins(last + 1); ) last++;
    if (last > from) bars.push([first, last]);
  }
  return bars;
}

function leftOut(absent: number, partial: number, unit: string): string {
  const parts = [
    absent && `${counted(absent, "method")} missing from too many ${unit}s`,
    partial && `${counted(partial, unit)} that some methods lack`,
  ].filter(Boolean);
  return parts.length ? `Left out of the ranks: ${parts.join(" and ")}.` : "";
}

/** Null unless two methods have two comparisons in common. `unit` is what to call a comparison. */
export function* meanRanks(field: Field, unit: string): Work<MeanRanks | null> {
  const { merits } = field;
  const [members, columns] = merits.length > 1 ? complete(merits) : [[], []];
  if (members.length < 2) return null;
  const pairs = yield* allPairs(field);
  const apart = new Set(pairs.flatMap((p) => (p.adjusted < ALPHA ? `${p.first} ${p.second}` : [])));
  const byColumn = columns.map((j) =>
    midranks(members.map((method) => -toTwelveDigits(merits[method][j]))),
  );
  const totals = members.map((_, i) => sum(byColumn.map((ranks) => ranks[i])));
  const order = [...members.keys()].sort((a, b) => totals[a] - totals[b]);
  const differs = (...places: number[]) => {
    const [a, b] = places.map((place) => members[order[place]]);
    return apart.has(`${Math.min(a, b)} ${Math.max(a, b)}`);
  };
  const p = friedman(byColumn, totals);
  return {
    methods: order.map((i) => field.methods[members[i]]),
    ranks: order.map((i) => totals[i] / columns.length),
    bars: barsOf(members.length, differs),
    count: columns.length,
    notes: [
      Number.isNaN(p) ? "" : `Friedman's test: ${pText(p)}.`,
      `A bar joins methods that cannot be told apart (${WILCOXON}, Holm, α = ${ALPHA}).`,
      ...doubts(field, pairs, unit),
      leftOut(merits.length - members.length, merits[0].length - columns.length, unit),
    ].filter(Boolean),
    tooFew: mostShared(pairs) < neededFor(pairs.length),
    differs,
  };
}
