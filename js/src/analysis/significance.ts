/** Which methods can be told apart. The twin of `analysis/_significance.py`. */
import { counted, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { corrected, differencesOf, holm, type Result, signedRank, welch } from "./pair-tests";
import { runsOf } from "./redraws";
import { finish, type Work } from "./sampling";
import { measureOf, meritsOfRuns, methodsWith } from "./subject";

export const ALPHA = 0.05;
export const MOST_METHODS = 500;

/** Some methods, and the test of any two of them by their places. */
export interface Entrants {
  methods: string[];
  test: (first: number, second: number) => Result;
}

/** Methods across comparisons, with a merit for each comparison: NaN where it is absent. */
export interface Field extends Entrants {
  merits: number[][];
}

export interface Pair extends Result {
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

export const mostShared = (pairs: Pair[]): number =>
  pairs.reduce((most, { n }) => Math.max(most, n), 0);

/** With fewer comparisons in common, none of so many pairs gets below α whatever happens. */
export const neededFor = (pairs: number): number => Math.floor(Math.log2((2 * pairs) / ALPHA)) + 1;

/** Sentences on what the tests across comparisons could not have found. */
export function doubts({ merits }: Field, pairs: Pair[], unit: string): string[] {
  const [most, needed] = [mostShared(pairs), neededFor(pairs.length)];
  const level = merits[0].every(
    (_, j) => new Set(merits.map((own) => own[j]).filter((m) => !Number.isNaN(m))).size === 1,
  );
  const few = most < needed && pairs.every(({ adjusted }) => adjusted >= ALPHA);
  const untested = pairs.filter(({ test }) => !test).length;
  return [
    level && "All methods tie throughout.",
    !level &&
      few &&
      `Too few ${unit}s for any pair to reach α = ${ALPHA}: ` +
        `${merits.length} methods need ${needed} in common, and have at most ${most}.`,
    untested > 0 &&
      `Not tested, with no ${unit} in common: ${thousands(untested)} of ${counted(pairs.length, "pair")}.`,
  ].filter((sentence) => sentence !== false);
}

export const pText = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);
