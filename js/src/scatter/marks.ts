/** The rows that a chart singles out or fades. The twin of `charts/_marks.py`. */
import type { Kind } from "../analysis/shortlist";
import type { Evaluation } from "../core/comparison";
import { thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { style } from "../style";

export interface Mark extends Evaluation {
  shape: Kind | "highlight";
  title: string;
}

export const SELECTED = "Selected";
/** Below the plot, where the longest title of a pick has room. */
export const MARKS_LEGEND = {
  title: null,
  symbolSize: 130,
  symbolFillColor: "transparent",
  orient: "bottom",
  direction: "vertical",
  labelLimit: 0,
};

/** The picks are those of the first environment alone, of which the verdict speaks. */
export function picked({ insights, shown }: Store): Mark[] {
  const [comparison] = shown.value;
  return insights.picks.value.map(({ row, kinds: [shape], title }) => ({
    comparison,
    row,
    shape,
    title,
  }));
}

export const pickAt = ({ insights, shown }: Store, { comparison, row }: Evaluation) =>
  insights.picks.value.find((pick) => pick.row === row && comparison === shown.value[0]);

export function highlighted(store: Store): Mark[] {
  const own = new Set(store.settings.highlight.value);
  return (own.size ? store.shown.value : []).flatMap((comparison) =>
    [...comparison.rows.keys()]
      .filter((row) => own.has(comparison.method(row)))
      .map((row): Mark => ({ comparison, row, shape: "highlight", title: "Highlighted" })),
  );
}

/** The scales of a legend that lists these marks. */
export function markScales(marks: Mark[], ink: string) {
  const shapes = new Map(marks.map(({ title, shape }) => [title, shape]));
  const [domain, kinds] = [[...shapes.keys()], [...shapes.values()]];
  const inks = kinds.map((kind, i) =>
    domain[i] === SELECTED ? style.series[0] : kind === "highlight" ? style.highlight : ink,
  );
  return {
    shape: { domain, range: kinds.map((kind) => style.marks[kind]) },
    stroke: { domain, range: inks },
  };
}

/** Why some rows of a file are faint, if a selection is the reason. */
export const selectionNote = ({ selected }: Store): string =>
  selected.value.length > 2 ? `${thousands(selected.value.length)} selected, the rest faint` : "";

/** A 1 for each row drawn in full: those of a large selection, or else those within the limits. */
export const litIn = (store: Store, { comparison, eligible }: Outcome): Uint8Array =>
  (store.selected.value.length > 2 && store.marks.value.get(comparison)) || eligible;
