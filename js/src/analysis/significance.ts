/** Which methods can be told apart. The twin of `analysis/_significance.py`. */
import { max } from "d3-array";
import { counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { runsOf } from "./noise";
import {
  chiSquaredTail,
  corrected,
  differencesOf,
  holm,
  midranks,
  type Result,
  signedRank,
  WILCOXON,
  welch,
} from "./pair-tests";
import { finish, type Work } from "./sampling";
import { measureOf, meritsOfRuns, methodsWith, toTwelveDigits } from "./subject";

export const ALPHA = 0.05;
export const MOST_METHODS = 500;

/** Some methods, and the test of any two of them by their places. */
interface Entrants {
  methods: string[];
  test: (first: number, second: number) => Result;
}

/** Methods across comparisons, with a merit for each comparison: NaN where it is absent. */
export interface Field extends Entrants {
  merits: number[][];
}

interface Pair extends Result {
  first: number;
  second: number;
  adjusted: number;
}

/** These methods, or else all, on the comparisons that any of them entered. */
export function acrossComparisons(
  outcomes: Outcome[],
  id: string,
  methods = finish(methodsWith(outcomes, id)),
): Field {
  const entered = new Set(methods);
  const columns = outcomes.flatMap((outcome) => {
    const [{ values, sign }, { method }] = [measureOf(outcome, id), outcome.comparison];
    const column = new Map<string, number>();
    values.forEach((value, row) => {
      if (!Number.isNaN(value) && entered.has(method(row))) column.set(method(row), sign * value);
    });
    return column.size ? column : [];
  });
  const merits = methods.map((name) => columns.map((column) => column.get(name) ?? NaN));
  return { methods, merits, test: (a, b) => signedRank(differencesOf(merits[a], merits[b])) };
}

/** The methods of one comparison that have a value, with their rows; null without repeats. */
export function amongRuns(outcome: Outcome, id: string): (Entrants & { rows: number[] }) | null {
  const { comparison } = outcome;
  const { values, sign } = measureOf(outcome, id);
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row]));
  const runs = rows.length > 1 && runsOf(comparison);
  if (!runs) return null;
  const byDraw = Array.from(values, () => new Map<number, number>());
  meritsOfRuns(outcome, id, runs).forEach((merit, run) => {
    if (!Number.isNaN(merit)) byDraw[runs.row[run]].set(runs.draw[run], merit);
  });
  function test(...places: number[]): Result {
    const [first, second] = places.map((place) => byDraw[rows[place]]);
    const others = [...first.keys()].map((draw) => second.get(draw) ?? NaN);
    const paired = differencesOf([...first.values()], others);
    if (runs && runs.folds > 1 && paired.length > 1)
      return corrected(paired, runs.folds, runs.testRatio);
    const [one, other] = [first, second].map((own, i) =>
      own.size ? [...own.values()] : [sign * values[rows[places[i]]]],
    );
    return welch(one, other);
  }
  return { rows, methods: rows.map(comparison.method), test };
}

export function* allPairs({ methods, test }: Entrants): Work<Pair[]> {
  const found = [];
  for (let first = 0; first < methods.length; first++) {
    for (let second = first + 1; second < methods.length; second++) {
      found.push({ ...test(first, second), first, second });
      if (found.length % 20 === 0) yield;
    }
  }
  const adjusted = holm(found.map(({ p }) => p));
  return found.map((pair, i) => ({ ...pair, adjusted: adjusted[i] }));
}

/** With fewer comparisons in common, none of so many pairs gets below α whatever happens. */
export const neededFor = (pairs: number): number => Math.floor(Math.log2((2 * pairs) / ALPHA)) + 1;

/** Sentences on what the tests across comparisons could not have found. */
function doubts({ merits }: Field, pairs: Pair[], unit: string): string[] {
  const [most, needed] = [max(pairs, ({ n }) => n) ?? 0, neededFor(pairs.length)];
  const level = merits[0].every(
    (_, j) => new Set(merits.map((own) => own[j]).filter((m) => !Number.isNaN(m))).size === 1,
  );
  const few = most < needed && pairs.every(({ adjusted }) => adjusted >= ALPHA);
  const untested = pairs.filter(({ test }) => !test).length;
  const found = level ? ["All methods tie throughout."] : [];
  if (few && !level) {
    const lack = `${merits.length} methods need ${needed} in common, and have at most ${most}`;
    found.push(`Too few ${unit}s for any pair to reach α = ${ALPHA}: ${lack}.`);
  }
  const share = `${thousands(untested)} of ${counted(pairs.length, "pair")}`;
  return untested ? [...found, `Not tested, with no ${unit} in common: ${share}.`] : found;
}

export const pText = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);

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
    tooFew: pairs.every(({ n }) => n < neededFor(pairs.length)),
    differs,
  };
}
