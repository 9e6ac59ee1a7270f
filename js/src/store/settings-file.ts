/** A settings file, as `widgets/settings_file.py` writes it. */
import { DECLARED, type Declared } from "../wire/declared";
import { byName } from "../wire/naming";
import type { Store } from "./store";

/** The settings on screen, by name. */
export function namedSettings(store: Store): Declared {
  const values = Object.entries(store.settings).map(([key, { value }]) => [key, value]);
  return byName(store.catalog.value, Object.fromEntries(values)) as Declared;
}

export function settingsFile(store: Store): string {
  const named = namedSettings(store);
  const keys = Object.keys(DECLARED) as (keyof Declared)[];
  const section = (name: string) =>
    Object.fromEntries(keys.filter((k) => DECLARED[k].saved === name).map((k) => [k, named[k]]));
  const file = { ...store.reading.value.settings, ...section("rules"), view: section("view") };
  return `${JSON.stringify(file, null, 2)}\n`;
}
