/** Which properties count on the balanced scale. The twin of `core/counting.py`. */
import type { Column, Counting } from "./comparison";
import { thousands } from "./format";
import { extent, SAME } from "./indices";

const COUNTS: Counting = { counts: true, reason: "", family: "" };

export function countingOf(columns: readonly Column[]): Counting[] {
  const thin: boolean[] = [];
  const reasons = columns.map(({ values, gaps }, j): string => {
    const [count, [low, high]] = [values.length - gaps.length, extent(values)];
    thin[j] = 2 * count < values.length;
    if (count === values.length && high <= low + SAME * Math.abs(high)) {
      return "Every method has the same value";
    }
    const verb = count === 1 ? "reports" : "report";
    const few = `Only ${thousands(count)} of ${thousands(values.length)} methods ${verb} it`;
    return thin[j] ? few : "";
  });
  columns.forEach(({ restates }, j) => {
    const kept = columns.findIndex(({ id }) => id === restates);
    if (kept >= 0 && !reasons[kept]) reasons[j] ||= `Only restates ${columns[kept].property.label}`;
  });
  const hasQuality = columns.some(({ property }, j) => property.quality && !reasons[j]);
  const counts = columns.map(
    ({ property }, j) => !reasons[j] || (thin[j] && property.quality && !hasQuality),
  );
  return columns.map(({ property: { family } }, j) => {
    if (!counts[j]) return { counts: false, reason: reasons[j], family: "" };
    const shared =
      family &&
      columns.some((other, i) => i !== j && counts[i] && other.property.family === family);
    const reason = "Shares one weight with the other percentiles";
    return shared ? { counts: true, reason, family } : COUNTS;
  });
}

/** For each: 1, 0 where it does not count, or its part of a family. */
export const partsOf = (all: readonly Counting[]): number[] =>
  all.map(({ counts, family }) =>
    family ? 1 / all.filter((other) => other.family === family).length : Number(counts),
  );
