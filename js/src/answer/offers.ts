/** The notices that follow the sliders, and what a notice offers to do about its finding. */
import { qualityGroup } from "../analysis/shortlist";
import { type Column, columnOf } from "../core/comparison";
import { measurement } from "../core/format";
import { mapped } from "../core/indices";
import type { Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { letterOf } from "../style";
import { propertyOf } from "../wire/ids";
import type { Limit } from "../wire/types";

export type Offer = { text: string; id: string; limit?: Limit };

export interface Shown {
  message: string;
  /** What the closed line shows, if not the message. */
  teaser?: string;
  warns: boolean;
  /** It concerns no comparison on screen. */
  elsewhere?: boolean;
  offers?: Offer[];
}

const middles = new WeakMap<Column, number>();

/** The worst measurement of the better half. */
function middleOf(column: Column): number {
  const { values, sign } = column;
  let middle = middles.get(column);
  if (middle === undefined) {
    const merits = mapped(values, (value) => sign * value).sort();
    const reported = merits.findLastIndex((merit) => !Number.isNaN(merit));
    middle = sign * merits[reported >> 1];
    middles.set(column, middle);
  }
  return middle;
}

/** The limit that ranks only the better half by the weightiest quality, as in `core/winner_warnings.py`. */
export function betterHalf(lead: Outcome, quality: number): { column: Column; limit: Limit } {
  const members = lead.members(`g${quality}`);
  const shares = lead.shares.map((share, j) => (members[j] ? share : -1));
  const column = lead.comparison.columns[shares.indexOf(Math.max(...shares))];
  const middle = middleOf(column);
  return { column, limit: column.property.higher ? [middle, null] : [null, middle] };
}

export function poorWinner(store: Store, lead: Outcome): Shown[] {
  const grade = store.insights.poorLeader.value;
  if (grade < 0) return [];
  const { column, limit } = betterHalf(lead, qualityGroup(store.catalog.value));
  const { higher, label } = column.property;
  const text = `Require ${label} ${higher ? "≥" : "≤"} ${measurement(limit[higher ? 0 : 1] ?? 0, column.display)}`;
  const offers = column.id in lead.rules.limits ? [] : [{ text, id: column.id, limit }];
  const message = `The method with the top score, ${lead.comparison.method(lead.winner)}, rates ${letterOf(grade)} for quality.`;
  return [
    { message, teaser: "A limit can rule out the methods of poor quality.", warns: false, offers },
  ];
}

export function fragileWinner(store: Store, { comparison: { method }, winner }: Outcome): Shown[] {
  const upset = store.insights.upset.value;
  if (!upset) return [];
  const message =
    `Without ${method(upset.without)}, ${method(upset.heir)} would have the top score instead of ` +
    `${method(winner)}, because each measurement is held against the best.`;
  const mend = store.catalog.value.live ? " Property(best=...) fixes a scale." : "";
  return [{ message: message + mend, warns: false }];
}

/** `pairs` holds a cost that only restates another, then that other, and so on. */
export function drops(lead: Outcome, pairs: string[]): Offer[] {
  return pairs.flatMap((id, i) => {
    const column = i % 2 ? undefined : columnOf(lead.comparison, id);
    const twice = column && lead.shareOf(id) > 0 && lead.shareOf(pairs[i + 1]) > 0;
    return twice ? { text: `Drop ${column.property.label}`, id } : [];
  });
}

export function accept(store: Store, { id, limit }: Offer): void {
  const { limits, weights } = store.settings;
  if (limit) store.change({ limits: { ...limits.value, [id]: limit } });
  else if (store.kernel.value === "live") {
    store.edit({ column: propertyOf(store.catalog.value, id).name.text, role: "ignored" });
  } else store.change({ weights: { ...weights.value, [id]: 0 } });
}
