"""Limits and the fixed ends of scales, when another table has a property in another unit."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..core.frozen import FrozenDict
from ..core.rules import Rules
from ..core.schema import Property, Schema
from ..core.units import conversion

Factors = Mapping[Hashable, Decimal]


def factors(before: Schema, after: Schema) -> Factors:
    """For each property whose unit has changed, what turns the old numbers into the new."""
    found = {
        name: conversion(described.unit, after.properties[name].unit)
        for name, described in before.properties.items()
        if name in after.properties
    }
    return {name: factor for name, factor in found.items() if factor != 1}


def _times(end: float | None, factor: Decimal) -> float | None:
    """In decimal arithmetic, so that a value right on a limit stays within it."""
    return None if end is None else float(Decimal(str(end)) * factor)


def rules(old: Rules, by: Factors) -> Rules:
    limits = {
        name: (_times(low, by[name]), _times(high, by[name])) if name in by else (low, high)
        for name, (low, high) in old.limits.items()
    }
    return replace(old, limits=FrozenDict(limits))


def reading_options(options: Mapping[str, Any], by: Factors, after: Schema) -> dict[str, Any]:
    def converted(properties: Mapping[Hashable, Property]) -> dict[Hashable, Property]:
        return dict(properties) | {
            name: replace(
                own,
                unit=own.unit and after.properties[name].unit,
                best=_times(own.best, by[name]),
                worst=_times(own.worst, by[name]),
            )
            for name, own in properties.items()
            if name in by
        }

    changed = dict(options)
    if isinstance(options.get("properties"), Mapping):
        changed["properties"] = converted(options["properties"])
    if schema := options.get("schema"):
        changed["schema"] = replace(schema, properties=converted(schema.properties))
    return changed
