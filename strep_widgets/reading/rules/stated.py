"""The caller's options, the given schema and the source's own, checked and made evidence."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pandas.api.types import is_hashable, is_list_like

from ...core.errors import StrepError, choose, shorten, unknown
from ...core.notices import Notice
from ...core.schema import ROLES, Property, Schema
from ..data import load, worded
from ..evidence import GIVEN_ATTRIBUTE, LEFT_OUT, Evidence, Tier
from ..headers import read_header, text_of_name
from ..options import ROW_ROLES, Options
from ..profile import MEASURED, Column, Profile
from ..shapes import Draft

_GIVEN_REPEAT = "given as what tells repeats apart"
_OPEN = Property()
_UNSCORED = {
    "ignore": ("left_out", LEFT_OUT),
    "repeat": ("repeat", _GIVEN_REPEAT),
    "attributes": ("attribute", GIVEN_ATTRIBUTE),
}


def by_user_and_source(draft: Draft) -> Iterator[Evidence]:
    profile, options = draft.profile, draft.options
    for name in draft.secrets:
        reason = load("kinds")["reasons"]["secret"]
        yield Evidence(profile.columns[name], "role", "left_out", Tier.USER, "secret", reason)
    yield from _of_options(options, profile)
    yield from _wanted(profile, options)
    if options.schema is not None:
        schema = _checked(options.schema, profile)
        afresh = (notice.columns[0] for notice, is_obeyed in other_metrics(draft) if not is_obeyed)
        schema = replace(schema, properties={**schema.properties, **dict.fromkeys(afresh, _OPEN)})
        yield from _of_schema(schema, profile, Tier.SCHEMA, "given in the schema")
    if (own := draft.raw.schema) is not None:
        # A source may describe a property and yet ignore it: an attribute, until it is asked for.
        idle = [n for n in own.properties if n in own.ignored and n not in options.named_in_rules]
        yield from _of_schema(own, profile, Tier.SOURCE, "stated in the file", idle)
        for column in profile.shown:
            if column.name in own.attributes and column.name not in own.properties:
                yield Evidence(column, "kind", "setting", Tier.SOURCE, "stated")


def _of_options(options: Options, profile: Profile) -> Iterator[Evidence]:
    better = _by_column(options.better, profile, "better", "'lower'")
    groups = _by_column(options.groups, profile, "groups", "'resources'")
    lists = {
        option: _columns(named, profile, option)
        for option in (*ROW_ROLES, "ignore")
        if (named := getattr(options, option)) is not None
    }
    is_exact = options.properties is not None
    described = _described(options.properties, profile) if is_exact else {}
    scored = [c for c in described or better | groups if c not in lists.get("ignore", ())]
    taken: dict[Column, str] = {}
    lists["properties" if is_exact else "better= or groups"] = scored
    for option, columns in lists.items():
        role, reason = _UNSCORED.get(option, (option if option in ROLES else "property", "given"))
        for column in columns:
            if taken.setdefault(column, option) != option:
                raise StrepError(
                    f"{column.name!r} is named in both {taken[column]}= and {option}=, but a "
                    "column has one role. Remove it from one of them."
                )
            yield Evidence(column, "role", role, Tier.USER, "stated", reason)
        if option in (*ROLES, "properties") or (option == "repeat" and not columns):
            yield Evidence(None, "role", role, Tier.USER, "stated")
    yield from (Evidence(c, "property", one, Tier.USER, "stated") for c, one in described.items())
    yield from (Evidence(c, "group", group, Tier.USER, "stated") for c, group in groups.items())
    for column, way in better.items():
        choose(f"better[{column.name!r}]", way, ("higher", "lower"))
        yield Evidence(column, "better", way, Tier.USER, "stated")


def _wanted(profile: Profile, options: Options) -> Iterator[Evidence]:
    for column in (column for column in profile.shown if column.name in options.named_in_rules):
        yield Evidence(column, "named_in_rule", True, Tier.USER, "stated")
        kind = profile.kinds[column]
        if kind in ("date", "spread") and column.form == "number":
            kind = column.header.kind
        elif (column.header.kind, kind) == ("unknown", "setting") and not column.is_bare:
            kind = "unknown"
        yield from [Evidence(column, "kind", kind, Tier.USER, "stated")] if kind in MEASURED else []


def _of_schema(
    schema: Schema, profile: Profile, tier: Tier, source: str, idle: Sequence[Hashable] = ()
) -> Iterator[Evidence]:
    left_out = [name for name, why in schema.ignored.items() if why == LEFT_OUT]
    scored = [name for name in schema.properties if name not in idle]
    for role, names, reasons, otherwise in (
        *((role, getattr(schema, role), schema.reasons, source) for role in ROLES),
        ("property", scored, schema.reasons, source),
        ("left_out", left_out, schema.ignored, ""),
        ("repeat", schema.repeat, schema.ignored, _GIVEN_REPEAT),
        ("attribute", (*schema.attributes, *idle), schema.ignored, GIVEN_ATTRIBUTE),
        ("unused", schema.ignored, schema.ignored, ""),
    ):
        for name in (name for name in names if name in profile.columns):
            reason = str(reasons.get(name, otherwise))
            yield Evidence(profile.columns[name], "role", role, tier, "stated", reason)
    for name, described in schema.properties.items():
        if name in profile.columns:
            yield Evidence(profile.columns[name], "property", described, tier, "stated")


def other_metrics(draft: Draft) -> Iterator[tuple[Notice, bool]]:
    """Where "value" holds another metric than the given schema says, and whether that is obeyed."""
    earlier = draft.options.schema.properties if draft.options.schema else {}
    for name, naming in draft.metric_columns.items():
        stated, now = earlier.get(name, _OPEN), draft.profile.columns[name].header
        if stated.label in (None, now.label) or name in (draft.options.better or ()):
            continue
        is_obeyed = read_header(stated.label or "").meaning.measure in (None, now.meaning.measure)
        if not is_obeyed or now.meaning.better not in (None, stated.better):
            metric, turned = draft.profile.columns[naming].key.names[0], {name: now.meaning.better}
            key = "other metric, obeyed" if is_obeyed else "other_metric"
            parts = {"stated": stated, "naming": naming, "metric": metric, "turned": turned}
            yield worded(key, (name, naming), (), **parts), is_obeyed


def _column(name: Any, profile: Profile, option: str) -> Column:
    if is_hashable(name) and name in profile.columns:
        return profile.columns[name]
    # A header of several levels answers to its text too, as ("model", "") does to "model".
    levelled = (n for n in profile.columns if isinstance(n, tuple))
    if len(alike := [n for n in levelled if text_of_name(n) == text_of_name(name)]) == 1:
        return profile.columns[alike[0]]
    raise unknown("column", name, profile.columns, f"Correct the name in {option}=.")


def _columns(named: Any, profile: Profile, option: str) -> list[Column]:
    is_one = is_hashable(named) and named in profile.columns
    names = named if is_list_like(named) and not is_one else [named]
    return [*dict.fromkeys(_column(name, profile, option) for name in names)]


def _by_column(named: Any, profile: Profile, option: str, example: str = "") -> dict[Column, Any]:
    if named is not None and not isinstance(named, Mapping):
        raise StrepError(
            f"{option} is a mapping by column, not {shorten(repr(named))}. "
            f"Write {option}={{'name': {example}}}."
        )
    return {_column(name, profile, option): value for name, value in (named or {}).items()}


def _described(named: Any, profile: Profile) -> dict[Column, Property]:
    if isinstance(named, Mapping):
        described = _by_column(Schema(properties=named).properties, profile, "properties")
    else:
        described = dict.fromkeys(_columns(named, profile, "properties"), _OPEN)
    if not described:
        raise StrepError("properties is empty. Name the columns to score, or leave it out.")
    return described


def _checked(schema: object, profile: Profile) -> Schema:
    if not isinstance(schema, Schema):
        raise StrepError(
            f"schema is a Schema, not {shorten(repr(schema))}. Pass the .schema of earlier scores."
        )
    roles: dict[str, Any] = {
        role: [c.name for c in _columns([*getattr(schema, role)], profile, "schema")]
        for role in ROLES
    }
    described = _by_column(schema.properties, profile, "schema")
    return replace(schema, **roles, properties={c.name: one for c, one in described.items()})
