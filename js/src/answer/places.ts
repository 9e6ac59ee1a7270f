/** What to call the table's comparisons, in a sentence, under a chart and in a file. */
import type { Comparison } from "../core/comparison";
import { capitalised, counted } from "../core/format";
import { rulesInWords } from "../label/terms";
import type { Store } from "../store/store";
import { shortNames } from "../ui/names";
import type { Catalog } from "../wire/types";

const ROLES = ["dataset", "task", "environment"] as const;
type Role = (typeof ROLES)[number];

export interface Places {
  /** "dataset", say, or "comparison" where several things vary. */
  noun: string;
  /** "on" a dataset, but "in" an environment. */
  on: string;
  /** How many there are of each role that varies. */
  counts: [Role, number][];
  nameOf: (comparison: Comparison) => string;
  /** The dataset and the environment, where the table names just one. */
  shared: Partial<Record<Role, string>>;
}

/** By whichever of dataset, task and environment varies. */
export function placesOf({ benchmarks, comparisons, roles }: Catalog): Places {
  const names = { ...benchmarks, environment: comparisons.environment };
  const all = ROLES.map((role): [Role, number] => [role, new Set(names[role]).size]);
  const counts = all.filter(([, count]) => count > 1);
  const alone = counts.find(([, count]) => count === comparisons.size.length);
  const telling = alone ? [alone] : counts;
  return {
    noun: alone?.[0] ?? "comparison",
    on: alone && alone[0] !== "environment" ? "on" : "in",
    counts,
    nameOf: ({ id, benchmark }) =>
      telling.map(([role]) => names[role][role === "environment" ? id : benchmark]).join(", "),
    shared: Object.fromEntries(
      all.flatMap(([role, count]) =>
        count === 1 && roles[role] && names[role][0] !== "unknown" ? [[role, names[role][0]]] : [],
      ),
    ),
  };
}

/** The dataset, task and environment on screen, as far as the table has several. */
export function placeOnScreen(store: Store): string {
  const first = store.shown.value[0] ?? store.unfiltered.value.get(store.settings.shown.value[0]);
  return first ? shortNames([placesOf(store.catalog.value).nameOf(first)], 56)[0] : "";
}

/** A comparison's dataset, task and environment, as far as the table has them. */
export function namesByRole({ roles, benchmarks }: Catalog, comparison: Comparison): string[][] {
  const { benchmark, environment } = comparison;
  const [dataset, task] = [benchmarks.dataset[benchmark], benchmarks.task[benchmark]];
  return Object.entries({ dataset, task, environment }).filter(([role]) => roles[role as "task"]);
}

/** The scale and the filters, unless they are the defaults. */
export const ruleNotes = (store: Store): string[] => rulesInWords(store).map(capitalised);

const NAMED = 2;

/** What a chart of one benchmark is about: its place, as far as that is named, and the rules. */
export function covering(store: Store, comparisons = store.shown.value): string {
  const environments = comparisons.map(({ environment }) => environment);
  const names = shortNames(environments, 40);
  const where = names.length > NAMED ? counted(names.length, "environment") : names.join(" and ");
  const place = (comparisons.length ? namesByRole(store.catalog.value, comparisons[0]) : [])
    .map(([role, name]) => (role === "environment" ? where : name))
    .filter((name) => name !== "unknown");
  return [...new Set([...place, ...ruleNotes(store)])].join(" · ");
}
