/** Finding rows: by their position in the table, and by the names that survive a change of data. */
import { bisectLeft } from "d3-array";
import type { Comparison, Evaluation } from "../core/comparison";
import { once } from "../core/memo";
import { placeOfShown, shownAt } from "../wire/naming";
import type { Catalog, Stretch } from "../wire/types";

export function rowAt(ascending: Int32Array, position: number): number {
  const row = bisectLeft(ascending, position);
  return ascending[row] === position ? row : -1;
}

/** The evaluations at these positions, as far as the comparisons have them. */
export function evaluationsAt(positions: Int32Array, comparisons: Comparison[]): Evaluation[] {
  const found: Evaluation[] = [];
  for (const position of positions) {
    for (const comparison of comparisons) {
      const row = rowAt(comparison.rows, position);
      if (row >= 0) found.push({ comparison, row });
    }
  }
  return found;
}

export const positionsOf = (evaluations: Evaluation[]): Int32Array =>
  Int32Array.from(evaluations, ({ comparison, row }) => comparison.rows[row]);

export function marksOf(
  evaluations: Evaluation[],
  shown: Comparison[],
): Map<Comparison, Uint8Array> {
  const marks = new Map(shown.map((own) => [own, new Uint8Array(own.size)]));
  for (const { comparison, row } of evaluations) marks.get(comparison)?.fill(1, row, row + 1);
  return marks;
}

export function stretchesOf(catalog: Catalog, evaluations: Evaluation[]): Stretch[] {
  const stretches: Stretch[] = [];
  evaluations.forEach(({ comparison, row }, i) => {
    if (comparison !== evaluations[i - 1]?.comparison)
      stretches.push({ ...placeOfShown(catalog, [comparison.id]), methods: [] });
    stretches[stretches.length - 1].methods.push(comparison.method(row));
  });
  return stretches;
}

const positionsByName = once(
  (own: Comparison) => new Map(Array.from(own.rows, (at, row) => [own.method(row), at])),
);

export function positionsNamed(
  catalog: Catalog,
  comparisons: Map<number, Comparison>,
  stretches: Stretch[],
): Int32Array {
  const positions = stretches.flatMap(({ methods, ...place }) => {
    const own = comparisons.get(shownAt(catalog, place)[0]);
    return own ? methods.flatMap((method) => positionsByName(own).get(method) ?? []) : [];
  });
  return Int32Array.from(positions);
}
