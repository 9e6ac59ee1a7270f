/** The notices as the page shows them: warnings first, and last those about other comparisons. */
import { columnOf } from "../core/comparison";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import type { Store } from "../store/store";
import { shortNames } from "../ui/names";
import type { Notice } from "../wire/types";
import { listed } from "./words";

export interface ShownNotice {
  finding: string;
  /** Python, and so of no use in a report. */
  fix: string;
  warns: boolean;
  /** It concerns no comparison on screen. */
  elsewhere: boolean;
  /** The ids of costs that count twice, and can be dropped. */
  drops: string[];
}

const NAMED = 4;

/** The methods on screen that a notice concerns, unless it names them or concerns most. */
function concerned(store: Store, { kind, finding }: Notice): { names: string; found: boolean } {
  const here = store.asked.value;
  const concerns = here.flatMap((comparison) => comparison.concerns[kind] ?? []);
  const methods = [...new Set(concerns.flatMap((own) => own.methods))];
  const count = Math.max(methods.length, ...concerns.map((own) => own.count));
  const concerning = sum(concerns.map((own) => own.count));
  const everyone =
    concerning === sum(here.map(({ size }) => size)) || (count > NAMED && 2 * count > here[0].size);
  const alone = store.catalog.value.comparisons.size.length === here.length;
  const named = alone && methods.slice(0, 3).every((name) => finding.includes(name));
  const names =
    count && !everyone && !named
      ? ` Here that concerns ${listed(shortNames(methods, 32), 3, count)}.`
      : "";
  return { names, found: concerns.length > 0 };
}

/** `pairs` holds a cost that only restates another, then that other, and so on. */
const countedTwice = (lead: Outcome, pairs: string[]): string[] =>
  pairs.filter((id, i) => i % 2 === 0 && lead.shareOf(id) > 0 && lead.shareOf(pairs[i + 1]) > 0);

const OF_RATIOS = ["negated", "negative", "zero_best", "mixed_signs"];

/** Python found the notices on the ratio scale, and the page's scale or weights may undo some. */
function holds({ kind, columns: ids }: Notice, lead: Outcome): boolean {
  const columns = ids.flatMap((id) => columnOf(lead.comparison, id) ?? []);
  const here = ids.length > 0 && columns.length === ids.length;
  if (kind === "restated_cost") {
    const countsOnce = here || lead.comparison.columns.some(({ scale }) => scale === "balanced");
    return !countsOnce || countedTwice(lead, ids).length > 0;
  }
  if (!here || !OF_RATIOS.includes(kind)) return true;
  return columns.some(
    ({ scale, curve }) => scale !== "percentile" && !(kind === "zero_best" && curve?.whole),
  );
}

function fragileWinner(store: Store): ShownNotice[] {
  const [lead, found] = [store.lead.value, store.insights.fragileWinner.value];
  if (!lead || !found) return [];
  const [without, heir, winner] = [found.without, found.heir, lead.winner].map((row) =>
    lead.comparison.method(row),
  );
  const finding = `Without ${without}, ${heir} would rank first instead of ${winner}, because each measurement is held against the others.`;
  const fix = store.catalog.value.live ? "Property(best=...) fixes a scale." : "";
  return [{ finding, fix, warns: false, elsewhere: false, drops: [] }];
}

export function shownNotices(store: Store): ShownNotice[] {
  const lead = store.lead.value;
  const ofTable = store.notices.value.flatMap((notice) => {
    if (lead && !holds(notice, lead)) return [];
    const { names, found } = concerned(store, notice);
    const restated = notice.kind === "restated_cost" && lead;
    const drops = restated ? countedTwice(lead, notice.columns) : [];
    const elsewhere = restated ? !drops.length : notice.local && !found;
    const shown: ShownNotice = {
      finding: notice.finding + names,
      fix: store.catalog.value.live ? notice.fix : "",
      warns: notice.warns && !elsewhere,
      elsewhere,
      drops: [...new Set(drops)],
    };
    return { shown, urgency: notice.kind === "caveat" ? 2 : Number(found) };
  });
  return ofTable
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ shown }) => shown)
    .concat(fragileWinner(store))
    .sort((a, b) => +a.elsewhere - +b.elsewhere || +b.warns - +a.warns);
}
