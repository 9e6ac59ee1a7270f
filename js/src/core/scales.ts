/** The scales of a whole table: each is one function and a row of `SCALES`. See `core/scales.py`. */
import type { Column, Counting, ScaleName } from "./comparison";
import { countingOf, partsOf } from "./counting";
import { extent, mapped, percentiles } from "./indices";
import { lastBy } from "./memo";
import { normalised, rounded, weightedSum } from "./weighing";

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
  const contends = contenders(
    columns,
    counting,
    complements.map(({ ratios }) => ratios),
  );
  return columns.map((column, j) => {
    if (!column.followsTable) return column.on({ ...counting[j], index: () => column.index });
    const [{ ratios, whole }, { quality }] = [complements[j], column.property];
    const middle = geometricMedian(ratios, contends) || geometricMedian(ratios);
    const power = Math.log(MIDDLE_QUALITY) / Math.min(Math.log(middle), -1e-9);
    const bend = quality ? Math.min(Math.max(power, 1), STEEPEST) : middle;
    const index = () =>
      lastIndex(column, `${bend}`, () => mapped(ratios, (ratio) => curved(ratio, bend, quality)));
    return column.on({ ...counting[j], scale: "balanced", index, curve: { bend, whole } });
  });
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

function contenders(columns: Column[], counting: Counting[], ratios: Float64Array[]): Uint8Array {
  const parts = partsOf(counting).map((part, j) => (columns[j].property.quality ? part : 0));
  const means = weightedSum(ratios, normalised(parts));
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
  const low = select(own.subarray(0, count), (count - 1) >> 1);
  const high = count % 2 ? low : extent(own.subarray(count >> 1, count))[0];
  return low === high ? low : Math.sqrt(low) * Math.sqrt(high);
}

/** Hoare's selection: the value that sorting would put at `place`, with none smaller after it. */
function select(values: Float64Array, place: number): number {
  for (let [left, right] = [0, values.length - 1]; left < right; ) {
    const pivot = values[place];
    let [i, j] = [left, right];
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const moved = values[i];
      values[i++] = values[j];
      values[j--] = moved;
    }
    if (j < place) left = i;
    if (place < i) right = j;
  }
  return values[place];
}

const percentile = (columns: Column[]): Column[] =>
  columns.map((column) => {
    const index = () => percentiles(column.values, column.property.higher);
    return column.followsTable ? column.on({ scale: "percentile", index }) : column;
  });

/** `columns` takes a comparison's columns from the ratio scale to this one. */
export const SCALES = {
  balanced: { title: "Balanced", words: "balanced scale", columns: balanced },
  ratio: { title: "As in the paper", words: "ratio scale", columns: (own: Column[]) => own },
  percentile: { title: "Percentile", words: "percentile scale", columns: percentile },
} satisfies Record<ScaleName, unknown>;
export type { ScaleName };
export const DEFAULT_SCALE: ScaleName = "balanced";
