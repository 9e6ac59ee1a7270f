/** What the shortlist says of each pick. */
import type { Doubt } from "../analysis/firmness";
import {
  type Kind,
  type Pick,
  pickTitle,
  type Shortlist,
  type Tolerance,
} from "../analysis/shortlist";
import { inSentence, type Term, tradeOff } from "../analysis/trade-offs";
import { type Column, columnOf } from "../core/comparison";
import { measurement } from "../core/format";
import type { Outcome } from "../core/outcome";
import { tidy } from "../ui/numbers";
import { method, shareInText, type Words } from "./words";

export interface Card extends Pick {
  title: string;
  /** For the best value, how much of the best quality it keeps, if several properties make that up. */
  kept: string;
  name: Words[number];
  /** Its trade-off against the best quality; for that method itself, its measurements. */
  text: string;
  recommended: boolean;
}

const MEASURED = 3;

/** "lower by 18, 10 times fewer" would read as a list of numbers. */
export const joined = (terms: Term[]): string =>
  terms
    .map(({ text }) => text)
    .join(", ")
    .replace(/(\d), (?=\d)/g, "$1; ");

/** The weightiest property of each group, and then others that have weight. */
export function weightiest({ comparison: { columns }, shares }: Outcome, row: number): Column[] {
  const weighted = [...columns.keys()]
    .filter((j) => shares[j] > 0 && !Number.isNaN(columns[j].values[row]))
    .sort((a, b) => columns[a].property.group - columns[b].property.group || shares[b] - shares[a])
    .map((j) => columns[j]);
  const firsts = weighted.filter(
    (own, i) => own.property.group !== weighted[i - 1]?.property.group,
  );
  return firsts.length > 1 ? firsts : weighted;
}

export const measured = (columns: Column[], row: number): string =>
  columns
    .slice(0, MEASURED)
    .map(
      (c) =>
        `${inSentence(c.property.label)} ${measurement(c.values[row], c.display).replace(" ", "\u00a0")}`,
    )
    .join(", ");

function within({ comparison }: Outcome, tolerance: Tolerance): string {
  if (typeof tolerance === "number") return `within ${tidy(100 * tolerance)}\u00a0%`;
  const [[id, amount], ...more] = Object.entries(tolerance);
  const display = columnOf(comparison, id)?.display;
  if (!display || more.length) return "near the best";
  const shown = tidy(amount * display.factor);
  const unit = display.unit === "%" ? `point${shown === 1 ? "" : "s"}` : display.unit;
  return `within ${shown} ${unit}`.trimEnd();
}

/** A row's quality as a share of the best. */
export const keptBy = ({ contest: { quality, field, best } }: Shortlist, row: number): number =>
  quality[field.rows.indexOf(row)] / quality[best] || 0;

export function cardsOf(list: Shortlist, quality: number, tolerance: Tolerance): Card[] {
  const { outcome, picks, recommended, contest } = list;
  const [best, ...rest] = picks;
  const terms = rest.map(({ row }) => tradeOff(outcome, quality, row, best.row));
  // The best is measured in the properties in which the others are held against it.
  const named = [
    ...new Set(
      terms.flatMap((own, i) =>
        own.map(({ column }) => column).filter(({ values }) => !Number.isNaN(values[rest[i].row])),
      ),
    ),
  ];
  named.sort((a, b) => a.property.group - b.property.group);
  const texts = [
    measured(named.length ? named : weightiest(outcome, best.row), best.row),
    ...terms.map(joined),
  ];
  return picks.map((pick, i) => ({
    ...pick,
    title: pickTitle(pick, best.kinds[0] === "cheapest" ? "" : within(outcome, tolerance)),
    kept:
      i && !pick.kinds.includes("cheapest") && contest.merits.filter(Boolean).length > 1
        ? `keeps ${shareInText(keptBy(list, pick.row))} of the quality`
        : "",
    name: method(outcome.comparison, pick.row, 64),
    text: texts[i],
    recommended: pick === recommended,
  }));
}

const LEADS: Record<Kind, string> = {
  best_quality: "quality",
  best_value: "value",
  cheapest: "cost",
};

/** Where a method is several picks, the doubt about the first of them speaks for it. */
export function doubtOf({ comparison }: Outcome, pick: Pick, doubts: Doubt[]): Words {
  const doubt = doubts.find(({ row, kind }) => row === pick.row && pick.kinds.includes(kind));
  if (!doubt) return [];
  const which = pick.kinds.length > 1 ? ` in ${LEADS[doubt.kind]}` : "";
  const rivals = doubt.rivals.length > 1 ? [" and others"] : [];
  return [
    `Its lead${which} over `,
    method(comparison, doubt.rivals[0], 28),
    ...rivals,
    " is within the noise",
  ];
}
