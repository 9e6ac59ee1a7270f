/** A label with its facts, schema and rules in its metadata. The twin of the record in `label/label.py`. */

import type { Comparison, Evaluation } from "../core/comparison";
import { digestOf, hashedNames } from "../label/digest";
import { factsOf } from "../label/facts";
import { labelSvg } from "../label/render";
import { filtersOf, removedFrom } from "../label/terms";
import { namedSettings } from "../store/settings-file";
import type { Store } from "../store/store";
import type { Catalog } from "../wire/types";

const NOT_INERT = /[<>&\x7f-\uffff]/g;

function schemaOf({ settings, properties }: Catalog) {
  const { method, dataset, task, environment, ...rest } = settings.schema as Record<
    string,
    object[]
  >;
  const unnamed = Object.entries(settings.unnamed ?? {});
  return {
    ...{ method, dataset, task, environment },
    unnamed: Object.fromEntries(
      unnamed.filter(([, role]) => role === "repeat" || role === "ignored"),
    ),
    properties: rest.properties.map((stated, p) => ({
      ...stated,
      column: properties[p].name.text,
      description: undefined,
      guessed: undefined,
    })),
  };
}

function rulesOf(store: Store, comparison: Comparison) {
  const { weights, aggregate, boundaries, missing, limits, scale } = namedSettings(store);
  const { settings, filtered = [], removed } = store.catalog.value;
  const all = filtersOf(store);
  const filters = all.flatMap(({ filter, tellsWho }) => (tellsWho ? [] : filter));
  return {
    ...{ weights, aggregate, boundaries, missing, limits, scale, filters },
    told: filtered,
    compared: removed || filters.length < all.length ? hashedNames(comparison) : null,
    removed: removedFrom(store, comparison),
    repeats: settings.repeats,
    keep_failed: settings.keep_failed,
  };
}

export function carryingSvg(store: Store, evaluation: Evaluation): string {
  const { sha256, ...hints } = digestOf(evaluation.comparison);
  const facts = { ...factsOf(store, evaluation), digest: sha256 };
  const record = {
    format: "strep-widgets label",
    version: 2,
    facts,
    hints,
    schema: schemaOf(store.catalog.value),
    rules: rulesOf(store, evaluation.comparison),
  };
  const escaped = (sign: string) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const inert = JSON.stringify(record).replace(NOT_INERT, escaped);
  return labelSvg(facts, `<metadata>${inert}</metadata>`);
}
