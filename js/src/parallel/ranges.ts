/**
 * Between a stretch of an axis and the values that it holds. A range is kept as values, so that it
 * means the same after new rows have stretched the axis. `widgets/view.py` applies it too.
 */
import { testOf } from "../core/narrowing";
import { type Domain, fractionOn, valueOn } from "../scatter/quantity";
import type { Brush, Filter, Limit } from "../wire/types";
import { isScore, NONE_AT, type Ruler, tidy } from "./rulers";

/** An end is rounded to no more than this share of the axis. */
const GRAIN = 0.005;
const LONGEST_END = 7;

const isRelative = ({ quantity }: Ruler) => quantity.unit === "×";
const ruleOf = (brush: Brush): Filter =>
  "multiples" in brush ? { range: brush.multiples } : brush;

/** Not once the axis has turned into multiples of a baseline, or back, or into categories. */
export const fits = (ruler: Ruler, brush: Brush): boolean =>
  "keep" in brush ||
  ("multiples" in brush === isRelative(ruler) && typeof ruler.levels[0] !== "string");

function rounded({ quantity }: Ruler, at: number, round: (value: number) => number): number {
  const [value, next] = [at, at + GRAIN].map((own) => valueOn(quantity.log, quantity.extent, own));
  const grain = 10 ** Math.floor(Math.log10(next - value));
  return tidy((round(tidy(value / grain)) * grain) / quantity.factor);
}

/** A stretch that reaches an end of the axis is open there, and so takes in whatever lies beyond. */
export function brushAt(ruler: Ruler, [low, high]: Domain): Brush {
  const missing = low < NONE_AT / 2;
  const held = ruler.levels.filter(
    (_, i) => ruler.steps && low <= ruler.steps[i] && ruler.steps[i] <= high,
  );
  if (high < NONE_AT / 2 || typeof ruler.levels[0] === "string") return { keep: held, missing };
  const ends = [low, high].map((at, end): number | null => {
    const round = rounded(ruler, Math.max(at, 0), end ? Math.ceil : Math.floor);
    if (!ruler.steps) return round;
    // A step stands as it is, unless it is long and a round number takes in no other.
    const level = held.at(end ? -1 : 0) as number;
    const between = testOf({ range: end ? [level, round] : [round, level] });
    const isLong = String(level).length > LONGEST_END && !ruler.quantity.categories.length;
    return isLong && ruler.levels.filter(between).length === 1 ? round : level;
  }) as Limit;
  if (low < high && high >= 1) ends[1] = null;
  else if (low < high && low <= 0) ends[0] = null;
  return isRelative(ruler) ? { multiples: ends, missing } : { range: ends, missing };
}

/** Where a range is drawn. */
export function stretchOf({ quantity, steps, levels }: Ruler, brush: Brush): Domain {
  const [rule, along] = [ruleOf(brush), fractionOn(quantity.log, quantity.extent)];
  let places = steps?.filter((_, i) => testOf(rule)(levels[i])) ?? [];
  if (!places.length && "range" in rule) {
    const placeOf = (end: number) => Math.min(Math.max(along(end * quantity.factor) || 0, 0), 1);
    places = rule.range.map((end, i) => (end === null ? i : placeOf(end)));
  }
  return [brush.missing ? NONE_AT : (places[0] ?? NONE_AT), places.at(-1) ?? NONE_AT];
}

/** Puts a 0 at each entry that lies outside the range. */
export function narrow(inside: Uint8Array, ruler: Ruler, brush: Brush): void {
  const [{ categories, factor, values }, test] = [ruler.quantity, testOf(ruleOf(brush))];
  let entry = 0;
  for (const own of values) {
    for (const value of own) {
      const level = categories.length ? ruler.levels[value] : value / factor;
      if (!(Number.isNaN(value) ? brush.missing : test(level))) inside[entry] = 0;
      entry++;
    }
  }
}

/** The filter that keeps the range's rows of those that `earlier` keeps, if there is such a one. */
export function asFilter(ruler: Ruler, brush: Brush, earlier?: Filter): Filter | undefined {
  const { levels, steps } = ruler;
  if (isScore(ruler) || "multiples" in brush) return undefined;
  const [test, missing] = [testOf(brush), brush.missing && ruler.missing];
  if (missing)
    return steps && !earlier ? { without: levels.filter((own) => !test(own)) } : undefined;
  if ("range" in brush && (!earlier || "range" in earlier))
    return { range: brush.range.map((end, i) => end ?? earlier?.range[i] ?? null) as Limit };
  return steps ? { keep: levels.filter(test) } : undefined;
}
