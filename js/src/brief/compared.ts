/** What was compared, and by which rules, for a reader who has not seen the table. */
import { qualityGroup } from "../analysis/shortlist";
import { inSentence } from "../analysis/trade-offs";
import type { Places } from "../answer/places";
import { listed } from "../answer/words";
import { capitalised, counted } from "../core/format";
import type { Outcome } from "../core/outcome";
import { filterWords, limitWords } from "../filters/words";
import type { Store } from "../store/store";

function methodCount(outcomes: Outcome[]): number {
  if (outcomes.length === 1) return outcomes[0].comparison.size;
  const names = new Set<string>();
  for (const { comparison } of outcomes) {
    for (let row = 0; row < comparison.size; row++) names.add(comparison.method(row));
  }
  return names.size;
}

/** The weighted qualities' labels and the costs', the most widely weighted first. */
function weighted(outcomes: Outcome[], quality: number): string[][] {
  const totals = [new Map<string, number>(), new Map<string, number>()];
  for (const { comparison, shares } of outcomes) {
    comparison.columns.forEach(({ property: { label, group } }, j) => {
      const own = totals[Number(group !== quality)];
      if (shares[j] > 0) own.set(label, (own.get(label) ?? 0) + shares[j]);
    });
  }
  return totals.map((own) =>
    [...own].sort((a, b) => b[1] - a[1]).map(([label]) => inSentence(label)),
  );
}

export function compared(store: Store, outcomes: Outcome[], { counts, shared }: Places): string {
  const several = (environment: boolean) =>
    counts.flatMap(([role, count]) =>
      (role === "environment") === environment ? counted(count, role) : [],
    );
  const where = [shared.dataset ?? [], several(false)].flat();
  const machine = shared.environment
    ? ` (${shared.environment})`
    : several(true)
        .map((own) => `, in ${own}`)
        .join();
  const [merits, costs] = weighted(outcomes, qualityGroup(store.catalog.value));
  const filters = Object.keys(store.settings.filters.value).map((id) => filterWords(store, id));
  const limits = Object.keys(store.settings.limits.value).map((id) => limitWords(store, id));
  const sentences = [
    counted(methodCount(outcomes), "method") +
      (where.length ? ` on ${listed(where)}` : "") +
      machine,
    merits.length && `Quality: ${listed(merits)}`,
    costs.length && `Cost: ${listed(costs)}`,
    filters.length && capitalised(filters.join("; ")),
    limits.length && `Required: ${listed(limits, 6)}`,
  ];
  return `${sentences.filter(Boolean).join(".\n")}.`;
}
