/** The scales of a whole table: each is one function and a row of `SCALES`. See `core/scales.py`. */
import { quickselect } from "d3-array";
import type { Column, Counting, ScaleName } from "./comparison";
import { thousands } from "./format";
import { extent, mapped, percentiles, SAME } from "./indices";
import { lastBy } from "./memo";
import { clipped, normalised, partsOf, rounded, weightedSum } from "./weighing";

const CONTENDS_FROM = 0.8;
const MIDDLE_QUALITY = 0.85;
const STEEPEST = 20;
/** Far behind a lone contender, a power would vanish at 12 decimals, and all would tie. */
const LEAST = 1e-9;

/** By unit, the most that a proportion can be. */
export const WHOLES: Record<string, number | undefined> = { fraction: 1, "%": 100 };

/** Changing one measurement leaves most columns as they were. */
const lastIndex = lastBy<Column, Float64Array>();

/** Ratios, bent round the middle of the rows that are good enough to be considered. */
function balanced(columns: Column[]): Column[] {
  if (!columns.length) return columns;
  const counting = countingOf(columns);
  const complements = columns.map(complement);
  const parts = partsOf(counting).map((part, j) => (columns[j].property.quality ? part : 0));
  const allRatios = complements.map(({ ratios }) => ratios);
  const contends = contenders(weightedSum(allRatios, normalised(parts)));
  return columns.map((column, j) => {
    if (!column.followsTable) return column.on(counting[j]);
    const [{ ratios, whole }, { quality }] = [complements[j], column.property];
    const middle = geometricMedian(ratios, contends) || geometricMedian(ratios);
    const power = Math.log(MIDDLE_QUALITY) / Math.min(Math.log(middle), -1e-9);
    const bend = quality ? clipped(power, 1, STEEPEST) : middle;
    const makeIndex = () =>
      lastIndex(column, `${bend}`, () => mapped(ratios, (ratio) => curved(ratio, bend, quality)));
    return column.on({ ...counting[j], scale: "balanced", makeIndex, curve: { bend, whole } });
  });
}

/** Which properties share their group's weight. */
function countingOf(columns: Column[]): Counting[] {
  const thin = columns.map(({ values, gaps }) => 2 * gaps.length > values.length);
  const reasons = columns.map(({ values, gaps }, j): string => {
    const [count, [low, high]] = [values.length - gaps.length, extent(values)];
    const constant = !gaps.length && high <= low + SAME * Math.abs(high);
    const verb = count === 1 ? "reports" : "report";
    const few = `Only ${thousands(count)} of ${thousands(values.length)} methods ${verb} it`;
    return constant ? "Every method has the same value" : thin[j] ? few : "";
  });
  columns.forEach(({ restates }, j) => {
    const kept = columns.findIndex(({ id }) => id === restates);
    if (kept >= 0 && !reasons[kept]) reasons[j] ||= `Only restates ${columns[kept].property.label}`;
  });
  const hasQuality = columns.some(({ property }, j) => property.quality && !reasons[j]);
  const counts = (j: number) =>
    !reasons[j] || (thin[j] && columns[j].property.quality && !hasQuality);
  const families = columns.map(({ property }, j) => (counts(j) ? property.family : ""));
  return families.map((family, j) =>
    family && families.indexOf(family) !== families.lastIndexOf(family)
      ? { counts: true, reason: "Shares one weight with the other percentiles", family }
      : { counts: counts(j), reason: counts(j) ? "" : reasons[j], family: "" },
  );
}

/** From a ratio to the balanced index. `bend` is a quality's power k, or a cost's middle m. */
export const curved = (ratio: number, bend: number, isQuality: boolean): number =>
  isQuality ? Math.max(ratio ** bend, LEAST * ratio) : Math.cbrt(ratio / (ratio + bend));

/** The ratios of an error rate's complement, and its whole; for any other, its own and 0. */
function complement(column: Column): { ratios: Float64Array; whole: number } {
  const { unit, higher, quality } = column.property;
  const whole = quality && !higher && column.followsTable && WHOLES[unit];
  if (whole) {
    const [low, high] = extent(column.values);
    if (low >= 0 && low < whole && high <= whole) {
      return { ratios: mapped(column.values, (value) => (whole - value) / (whole - low)), whole };
    }
  }
  return { ratios: column.index, whole: 0 };
}

function contenders(means: Float64Array): Uint8Array {
  const least = rounded(CONTENDS_FROM * extent(means)[1]);
  const contends = new Uint8Array(means.length);
  for (let row = 0; row < means.length; row++) contends[row] = Number(rounded(means[row]) >= least);
  return contends;
}

/** Of the values above 0; NaN if there is none. */
function geometricMedian(values: Float64Array, among?: Uint8Array): number {
  const own = new Float64Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (values[row] > 0 && (!among || among[row])) own[count++] = values[row];
  }
  if (!count) return NaN;
  quickselect(own, (count - 1) >> 1, 0, count - 1);
  const low = own[(count - 1) >> 1];
  const high = count % 2 ? low : extent(own.subarray(count >> 1, count))[0];
  return low === high ? low : Math.sqrt(low) * Math.sqrt(high);
}

const percentile = (columns: Column[]): Column[] =>
  columns.map((column) => {
    const makeIndex = () => percentiles(column.values, column.property.higher);
    return column.followsTable ? column.on({ scale: "percentile", makeIndex }) : column;
  });

/** `columns` takes a comparison's columns from the ratio scale to this one. */
export const SCALES = {
  balanced: { title: "Balanced", words: "balanced scale", columns: balanced },
  ratio: { title: "As in the paper", words: "ratio scale", columns: (own: Column[]) => own },
  percentile: { title: "Percentile", words: "percentile scale", columns: percentile },
} satisfies Record<ScaleName, unknown>;
export const DEFAULT_SCALE: ScaleName = "balanced";
