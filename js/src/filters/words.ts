/** The filters and limits that are in force, in words. */
import { inSentence } from "../answer/words";
import { filterText, rangeText, unitOf } from "../label/rule-words";
import type { Store } from "../store/store";
import { propertyOf } from "../wire/ids";

export const filterWords = (store: Store, id: string): string =>
  filterText(store.catalog.value, id, store.settings.filters.value[id]);

export function limitWords(store: Store, id: string): string {
  const catalog = store.catalog.value;
  const range = rangeText(store.settings.limits.value[id], unitOf(catalog, id));
  return `${inSentence(propertyOf(catalog, id).label)} ${range}`;
}
