/** What was compared, and by which rules, for a reader who has not seen the table. */
import { placeOnScreen, placesOf } from "../answer/places";
import { inSentence, listed } from "../answer/words";
import { counted } from "../core/format";
import type { Outcome } from "../core/outcome";
import { filterText, rangeText } from "../label/rule-words";
import type { Store } from "../store/store";
import { methodsOf } from "../ui/names";
import { propertyOf } from "../wire/naming";

function methodCount(outcomes: Outcome[]): number {
  const all = outcomes.map(({ comparison }) => comparison);
  return all.length === 1 ? all[0].size : new Set(methodsOf(all)).size;
}

/** The weighted qualities' labels and the costs', the most widely weighted first. */
function weighted(outcomes: Outcome[]): string[][] {
  const totals = [new Map<string, number>(), new Map<string, number>()];
  for (const { comparison, shares } of outcomes) {
    comparison.columns.forEach(({ property: { label, quality } }, j) => {
      const own = totals[Number(!quality)];
      if (shares[j] > 0) own.set(label, (own.get(label) ?? 0) + shares[j]);
    });
  }
  return totals.map((own) =>
    [...own].sort((a, b) => b[1] - a[1]).map(([label]) => inSentence(label)),
  );
}

/** Such as "12 methods on car". `otherwise` stands where the table names no place. */
export function subjectOf(
  store: Store,
  outcomes: Outcome[],
  overview: boolean,
  otherwise = "",
): string {
  const { counts, shared } = placesOf(store.catalog.value);
  const places = overview
    ? listed(counts.map(([role, count]) => counted(count, role)))
    : placeOnScreen(store);
  const where = [shared.dataset, places].filter(Boolean).join(", ");
  return counted(methodCount(outcomes), "method") + (where ? ` on ${where}` : otherwise);
}

/** The author's filters and the reader's. What the author's removed is not in the file. */
function filtered(store: Store, outcomes: Outcome[], overview: boolean): string[] {
  const catalog = store.catalog.value;
  const { removed = 0, filtered = [], comparisons } = catalog;
  const count = overview ? removed : (comparisons.removed?.[outcomes[0]?.comparison.id] ?? 0);
  return [
    ...(count ? [`without ${counted(count, "method")}`] : []),
    ...filtered,
    ...Object.entries(store.settings.filters.value).map(([id, own]) =>
      filterText(catalog, id, own),
    ),
  ];
}

export function compared(store: Store, outcomes: Outcome[], overview: boolean): string {
  const [merits, costs] = weighted(outcomes);
  const filters = filtered(store, outcomes, overview);
  const limits = Object.entries(store.settings.limits.value).map(([id, limit]) => {
    const { label, unit } = propertyOf(store.catalog.value, id);
    return `${inSentence(label)} ${rangeText(limit, unit)}`;
  });
  const { environment } = placesOf(store.catalog.value).shared;
  const sentences = [
    subjectOf(store, outcomes, overview) + (environment ? ` (${environment})` : ""),
    merits.length && `Quality: ${listed(merits)}`,
    costs.length && `Cost: ${listed(costs)}`,
    filters.length && `Filtered: ${filters.join("; ")}`,
    limits.length && `Required: ${listed(limits, 6)}`,
  ];
  return `${sentences.filter(Boolean).join(".\n")}.`;
}
