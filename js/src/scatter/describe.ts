/** What a chart's tooltip says of a row. */
import type { Evaluation } from "../core/comparison";
import { nameAndUnit } from "../core/figure-names";
import { decimals, thousands } from "../core/format";
import type { Store } from "../store/store";
import { letterOf } from "../style";
import type { Lines } from "../ui/tooltip";
import { pickAt } from "./marks";
import { type Quantity, textOn } from "./quantity";

export function describe(
  store: Store,
  { comparison, row }: Evaluation,
  quantities: (Quantity | undefined)[],
): Lines {
  const [outcome, c] = [store.outcomeOf(comparison), store.shown.value.indexOf(comparison)];
  const [score, rank] = [outcome.score(), outcome.standing.rank[row]];
  const lines = new Map([["", comparison.method(row)]]);
  if (store.shown.value.length > 1) lines.set("Environment", comparison.environment);
  for (const own of quantities.filter((given) => given !== undefined)) {
    const [label, unit] = own.unit === "×" ? [own.label, "×"] : nameAndUnit(own.label, own.unit);
    lines.set(label, textOn({ ...own, unit }, own.values[c][row]));
  }
  lines.set("Score", `${decimals(score.values[row])} (${letterOf(score.grade(row))})`);
  lines.set("Rank", rank ? thousands(rank) : "none");
  const pick = pickAt(store, { comparison, row });
  if (pick) lines.set("Shortlist", pick.title);
  return [...lines];
}
