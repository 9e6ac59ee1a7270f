/** Whether a pick's lead over another method is within the noise. */
import type { Column, Comparison } from "../core/comparison";
import { againstBest, extent, percentiles } from "../core/indices";
import { rounded } from "../core/weighing";
import { redraws } from "./redraws";
import { SAMPLES, TAIL, type Work } from "./sampling";
import type { Shortlist } from "./shortlist";
import { lineThrough } from "./subject";

export type Figure = "quality" | "thrift" | "value";
type Term = (value: number) => number;

const terms = new WeakMap<Column, Partial<Record<Figure, Term>>>();

/** What a measurement adds to a figure for each unit of weight; for thrift, to its logarithm. */
function termOf(column: Column, figure: Figure): Term {
  const { values, property } = column;
  const indices = (figure === "value" ? percentiles : againstBest)(values, property.higher);
  const line = lineThrough(values, indices, figure === "value");
  if (figure !== "thrift") return (value) => line(value) || 0;
  const [least] = extent(indices.filter(Boolean));
  return (value) => Math.log(line(value) > 0 ? line(value) : least);
}

function keptTerm(column: Column, figure: Figure): Term {
  const known = terms.get(column) ?? {};
  terms.set(column, known);
  known[figure] ??= termOf(column, figure);
  return known[figure];
}

/**
 * Whether `first` fails to beat `second` in more than 2.5 % of the draws. Both are rows of the
 * outcome's comparison that have a rank. False where nothing in the figure has noise.
 */
export function* withinNoise(
  { contest, shares: all }: Shortlist,
  first: number,
  second: number,
  figure: Figure,
): Work<boolean> {
  const { comparison, rows } = contest.field;
  const shares = { quality: contest.merits, thrift: contest.costs, value: all }[figure];
  const both = Int32Array.of(rows.indexOf(first), rows.indexOf(second));
  const pair: Comparison = {
    ...comparison,
    size: 2,
    method: (row) => comparison.method(both[row]),
    columns: comparison.columns.map((column) => column.take(both)),
  };
  const varies = ({ errors }: Column, j: number) => shares[j] > 0 && errors?.some(Boolean);
  if (!pair.columns.some(varies)) return false;
  const each = comparison.columns.map((column, j) => shares[j] > 0 && keptTerm(column, figure));
  let [level, sample] = [0, 0];
  for (const draw of redraws(pair, SAMPLES, shares)) {
    const leads = each.map((term, j) => {
      const [one, other] = draw(j);
      return term ? term(one) - term(other) : 0;
    });
    if (rounded(leads.reduce((total, lead, j) => total + lead * shares[j], 0)) <= 0) level++;
    if (++sample % 100 === 0) yield;
  }
  return level > TAIL * SAMPLES;
}
