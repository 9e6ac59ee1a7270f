"""Data read and scored by the schema and rules that a label carries."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...core.arrays import Bools
from ...core.errors import StrepError, listing
from ...core.evaluations import Evaluations
from ...core.filters import WITHOUT, check_filters, passing
from ...core.outcome import Outcome
from ...core.rule_words import StatedFilter
from ...core.rules import check_rules, check_weights
from ...core.schema import ROLES, Schema
from ...label.digest import hashed_names
from ...label.label import RULES
from ...reading import Results
from ...reading.own_files import under_schema
from ...scoring import read_and_scale
from ...stored import column_from_json, schema_from_json
from ...widgets.reading_options import column_names
from .label_file import LabelFile


class Rescored:
    """Raises a `StrepError` where the label's rules do not fit the data."""

    def __init__(self, label: LabelFile, results: Results) -> None:
        self._label, self._rules = label, label.record["rules"]
        columns = {str(name): name for name in column_names(results)}
        stored = {**label.record["schema"], "ignored": []}  # a label names no unscored column
        self._column = partial(column_from_json, columns=columns)
        schema, ignore = schema_from_json(stored, stored["unnamed"], columns)
        self.schema = replace(schema, ignored=dict.fromkeys(ignore, "ignored"))
        self.filters = [self._filter(stored) for stored in self._rules["filters"]]
        self.needed = [self._column(p["column"]) for p in label.facts["properties"]]
        """The properties without which the label cannot be made."""
        self.whole = whole = self._read(*under_schema(results, self.schema))
        schema = whole.table.schema
        known = {None, *schema.method, *schema.properties, *whole.table.attributes.columns}
        self.unapplied = [one.column for one in self.filters if one.column not in known]
        """Filters' columns that the data lack. The digest tells if they were applied before."""
        passed = [_passing(whole, one) for one in self.filters if one.column in known]
        kept = np.logical_and.reduce([np.ones(len(whole), dtype=bool), *passed])
        self.unlisted: Bools = kept & ~self._listed()
        """The rows of `whole` that pass the filters, and that the label leaves out by name."""
        self.outcome = self._scored(kept & ~self.unlisted, self.schema.properties.keys() - known)

    def _filter(self, stored: Mapping[str, Any]) -> StatedFilter:
        column = self._column(stored["column"])
        if "range" in stored:
            return StatedFilter(column, tuple(stored["range"]))
        values = list(stored.get(WITHOUT, stored.get("keep")))
        return StatedFilter(column, {WITHOUT: values} if WITHOUT in stored else values)

    def _read(self, results: Results, schema: Schema) -> Evaluations:
        present, method = column_names(results), str(self._label.facts["method"])
        keys = [name for role in ROLES for name in getattr(schema, role)]
        if absent := [name for name in (*keys, *self.needed) if name not in present]:
            raise StrepError(f"The data lack {listing(absent)}, which the label was made from.")
        others = present - {None, *schema.properties, *schema.repeat, *schema.ignored, *keys}
        # The label shows a column to be an attribute in a filter, or in the method's name.
        filtered = {one.column for one in self.filters}
        shown = (c for c in others if c in filtered or f"({c}=" in method or f", {c}=" in method)
        options = {
            **{name: self._rules[name] for name in ("repeats", "keep_failed")},
            **{role: list(getattr(schema, role)) for role in ROLES},
            "properties": {n: p for n, p in schema.properties.items() if n in present},
            "repeat": list(schema.repeat) or None,
            "ignore": list(schema.ignored) or None,
            "attributes": sorted(shown, key=str) or None,
        }
        return read_and_scale(results, options, (), not self._label.old)[0]

    def _listed(self) -> Bools:
        """Where methods were left out by name, the label has the hashes of those that stay."""
        methods, compared = self.whole.keys["method"], self._rules["compared"]
        if compared is None:
            return np.ones(len(self.whole), dtype=bool)
        staying = frozenset(compared)
        return np.array([own in staying for own in hashed_names(methods.names)])[methods.codes]

    def _scored(self, kept: Bools, gone: set[Hashable]) -> Outcome:
        if not kept.any():
            raise StrepError("No row of the data passes the label's filters.")
        rules = {name: self._rules[name] for name in RULES}
        for name, rule in rules.items():
            if isinstance(rule, dict):
                named = {self._column(key): value for key, value in rule.items()}
                rules[name] = {key: value for key, value in named.items() if key not in gone}
        compared = self.whole if kept.all() else self.whole.among(kept)
        checked = check_rules(compared, rules | {"weights": None})
        # The sliders can reach weights that are all 0, and such a label says that it has no score.
        weights = check_weights(compared, rules["weights"], all_zero=True)
        return Outcome(compared, replace(checked, weights=weights))


def _passing(evaluations: Evaluations, one: StatedFilter) -> Bools:
    if one.column is not None:
        checked = check_filters(evaluations, {one.column: one.rule})
        return passing(evaluations, one.column, checked.get(one.column, {WITHOUT: []}))
    removes, methods = isinstance(one.rule, Mapping), evaluations.keys["method"]
    names = one.rule[WITHOUT] if isinstance(one.rule, Mapping) else one.rule
    return np.asarray(methods.names.isin(names)[methods.codes] != removes)
