"""The caller's options, the given schema and the file's own, checked and laid over each other."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from ...core.errors import StrepError, choose, listing, shorten, unknown
from ...core.notices import Notice
from ...core.schema import ROLES, Property, Schema
from ..headers.header import text_of_name
from .options import ROW_ROLES, Options, is_hashable
from .reasons import Reason, Why
from .settled import Settled

_Names = Mapping[Hashable, Hashable]
"""Each column's name under itself, so that an equal name finds the table's own."""
_INFERRED = tuple(f.name for f in fields(Property) if f.default is None)
_UNSCORED = {"ignore": Why.LEFT_OUT, "repeat": Why.GIVEN_REPEAT, "attributes": Why.GIVEN_ATTRIBUTE}


def given(names: Iterable[Hashable], options: Options, own: Schema | None) -> Settled:
    """What is settled before inference. The options go before the schema, and that before `own`."""
    columns = {name: name for name in names}
    better = _by_column(options.better, columns, "better", "'lower'")
    groups = _by_column(options.groups, columns, "groups", "'resources'")
    settled = _of_options(options, columns, [*better, *groups])
    if options.schema is not None:
        settled = _under(settled, _checked(options.schema, columns), columns, Why.IN_SCHEMA)
    if own is not None:
        from_file = _directed(own.properties) - _directed(settled.properties) - {*better}
        settled = _under(
            settled, _on_request(own, {*options.wanted, *settled.properties}), columns, Why.IN_FILE
        )
        settings = frozenset(name for name in own.attributes if name not in own.properties)
        settled = replace(settled, from_file=from_file, settings=settings)
    corrected = {
        name: _corrected(settled.properties[name], name, better, groups)
        for name in (*better, *groups)
        if name in settled.properties
    }
    return replace(
        settled,
        properties={**settled.properties, **corrected},
        reasons={**settled.reasons, **dict.fromkeys(corrected, Reason(Why.GIVEN))},
    )


def _on_request(own: Schema, requested: set[Hashable]) -> Schema:
    """A source may describe a property and yet ignore it: an attribute, until it is asked for."""
    idle = [name for name in own.properties if name in own.ignored and name not in requested]
    if not idle:
        return own
    properties = {name: p for name, p in own.properties.items() if name not in idle}
    return replace(own, properties=properties, attributes=(*own.attributes, *idle))


def _directed(properties: Mapping[Hashable, Property]) -> frozenset[Hashable]:
    return frozenset(name for name, described in properties.items() if described.better)


def _column(name: Any, columns: _Names, option: str) -> Hashable:
    if is_hashable(name) and name in columns:
        return columns[name]
    # A header of several levels answers to its text too, as ("model", "") does to "model".
    alike = [c for c in columns if isinstance(c, tuple) and text_of_name(c) == text_of_name(name)]
    if len(alike) == 1:
        return alike[0]
    raise unknown("column", name, columns, f"Correct the name in {option}=.")


def _columns(named: Any, columns: _Names, option: str) -> tuple[Hashable, ...]:
    if is_hashable(named) and named in columns:
        return (columns[named],)
    many = isinstance(named, Iterable) and not isinstance(named, str | bytes)
    return tuple(dict.fromkeys(_column(n, columns, option) for n in (named if many else [named])))


def _by_column(named: Any, columns: _Names, option: str, example: str) -> dict[Hashable, Any]:
    if named is not None and not isinstance(named, Mapping):
        raise StrepError(
            f"{option} is a mapping by column, not {shorten(repr(named))}. "
            f"Write {option}={{'name': {example}}}."
        )
    return {_column(name, columns, option): value for name, value in (named or {}).items()}


def _of_options(options: Options, columns: _Names, corrected: list[Hashable]) -> Settled:
    lists = {
        option: _columns(named, columns, option)
        for option in (*ROW_ROLES, "ignore")
        if (named := getattr(options, option)) is not None
    }
    exact = options.properties is not None
    described = _described(options.properties, columns) if exact else {}
    described = described or dict.fromkeys(corrected, Property())
    properties = {name: p for name, p in described.items() if name not in lists.get("ignore", ())}
    taken = _taken({**lists, "properties" if exact else "better= or groups": tuple(properties)})
    settled = Settled(
        roles={role: lists[role] for role in ROLES if role in lists},
        properties=properties,
        ignored={
            n: Reason(_UNSCORED[option]) for n, option in taken.items() if option in _UNSCORED
        },
        reasons={n: Reason(Why.GIVEN) for n, option in taken.items() if option not in _UNSCORED},
        repeat=lists.get("repeat", ()),
        attributes=frozenset(lists.get("attributes", ())),
        no_repeats=lists.get("repeat") == (),
        exact=exact,
    )
    return settled.saying(*_about_idle([name for name in corrected if name not in taken]))


def _about_idle(idle: list[Hashable]) -> list[Notice]:
    message = f"better= or groups= names {listing(idle)}, which properties= leaves out."
    return [Notice("not_scored", message, tuple(idle), warns=True)] if idle else []


def _taken(lists: Mapping[str, tuple[Hashable, ...]]) -> dict[Hashable, str]:
    """The one option that names each column."""
    taken: dict[Hashable, str] = {}
    for option, names in lists.items():
        for name in names:
            if taken.setdefault(name, option) != option:
                raise StrepError(
                    f"{name!r} is named in both {taken[name]}= and {option}=, but a column has "
                    "one role. Remove it from one of them."
                )
    return taken


def _described(named: Any, columns: _Names) -> dict[Hashable, Property]:
    if isinstance(named, Mapping):
        described = Schema(properties=_by_column(named, columns, "properties", "")).properties
    else:
        described = dict.fromkeys(_columns(named, columns, "properties"), Property())
    if not described:
        raise StrepError("properties is empty. Name the columns to score, or leave it out.")
    return dict(described)


def _checked(schema: object, columns: _Names) -> Schema:
    if not isinstance(schema, Schema):
        raise StrepError(
            f"schema is a Schema, not {shorten(repr(schema))}. Pass the .schema of earlier scores."
        )
    roles: dict[str, Any] = {r: _columns([*getattr(schema, r)], columns, "schema") for r in ROLES}
    return replace(schema, **roles, properties=_by_column(schema.properties, columns, "schema", ""))


def _under(settled: Settled, schema: Schema, columns: _Names, source: Why) -> Settled:
    """The schema settles what is still open, and fills in the fields that are."""

    def free(names: Iterable[Hashable]) -> tuple[Hashable, ...]:
        return tuple(name for name in names if name in columns and not settled.settles(name))

    def reason(name: Hashable) -> Reason:
        return Reason.stored(schema.reasons[name]) if name in schema.reasons else Reason(source)

    for role in ROLES:
        if role not in settled.roles and (names := free(getattr(schema, role))):
            reasons = {**settled.reasons, **{name: reason(name) for name in names}}
            settled = replace(settled, roles={**settled.roles, role: names}, reasons=reasons)
    added = {} if settled.exact else {n: schema.properties[n] for n in free(schema.properties)}
    filled = {n: _over(p, schema.properties.get(n)) for n, p in settled.properties.items()}
    settled = replace(
        settled,
        properties=filled | added,
        reasons={**settled.reasons, **{name: reason(name) for name in added}},
        leading=(*schema.properties, *settled.leading),
    )
    return _with_unscored(
        settled, schema, free([*schema.repeat, *schema.attributes, *schema.ignored])
    )


def _with_unscored(settled: Settled, schema: Schema, free: tuple[Hashable, ...]) -> Settled:
    reasons = dict.fromkeys(schema.attributes, Reason(Why.GIVEN_ATTRIBUTE))
    reasons |= dict.fromkeys(schema.repeat, Reason(Why.GIVEN_REPEAT))
    reasons |= {name: Reason.stored(why) for name, why in schema.ignored.items()}
    shown = {name for name in free if reasons[name].why is not Why.LEFT_OUT}
    repeat = () if settled.no_repeats else [name for name in schema.repeat if name in shown]
    return replace(
        settled.ignoring({name: reasons[name] for name in free}),
        repeat=(*settled.repeat, *repeat),
        attributes=settled.attributes | shown.intersection(schema.attributes),
    )


def _over(upper: Property, lower: Property | None) -> Property:
    if lower is None or None not in (upper.group, upper.better, upper.label):
        return upper
    if upper == Property():
        return lower
    filled: dict[str, Any] = {f: getattr(lower, f) for f in _INFERRED if getattr(upper, f) is None}
    if upper.better or upper.scale != lower.scale or (upper.best, upper.worst) != (None, None):
        filled.pop("best", None)
        filled.pop("worst", None)
    return replace(
        upper,
        **filled,
        independent_of_task=upper.independent_of_task or lower.independent_of_task,
        guessed=upper.guessed or (upper.better is None and lower.guessed),
    )


def _corrected(
    described: Property,
    name: Hashable,
    better: Mapping[Hashable, Any],
    groups: Mapping[Hashable, Any],
) -> Property:
    if name in groups:
        described = replace(described, group=groups[name])
    if name not in better:
        return described
    choose(f"better[{name!r}]", better[name], ("higher", "lower"))
    if described.better not in (None, better[name]):
        described = replace(
            described, best=described.worst or None, worst=described.best, better=None
        )
    return replace(described, better=better[name], guessed=False)
