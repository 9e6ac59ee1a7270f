"""The caller's options, the given schema and the file's own, checked and laid over each other."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ...core.errors import StrepError, choose, shorten, unknown
from ...core.schema import ROLES, Property, Schema
from ..headers.header import text_of_name

COLUMN_OPTIONS = (*ROLES, "properties", "better", "groups", "ignore", "schema")
LEFT_OUT = "left out with ignore="
"""A schema carries this reason along, so that the column does not come back in methods' names."""
_INFERRED = tuple(f.name for f in fields(Property) if f.default is None)


@dataclass
class Request:
    """What is settled before inference."""

    roles: dict[str, tuple[Hashable, ...]] = field(default_factory=dict)
    properties: dict[Hashable, Property] = field(default_factory=dict)
    ignored: dict[Hashable, str] = field(default_factory=dict)
    reasons: dict[Hashable, str] = field(default_factory=dict)
    """Why each column in `roles` and `properties` is there."""
    exact: bool = False
    """No other column is to be scored."""
    from_file: set[Hashable] = field(default_factory=set)
    """The properties whose direction only the file states."""
    idle: list[Hashable] = field(default_factory=list)
    """Columns that are corrected, but not among the properties to score."""
    leading: list[Hashable] = field(default_factory=list)
    """The order that a schema gives its properties. The others follow in the table's order."""

    def settles(self, name: Hashable) -> bool:
        return name in self.reasons or name in self.ignored


def mentioned(options: Mapping[str, Any], own: Schema | None) -> set[Hashable]:
    """Every column that the options name, before those are checked."""
    names: list[object] = []
    for given in (*options.values(), own):
        if isinstance(given, Schema):
            names += [*given.properties, *(c for role in ROLES for c in getattr(given, role))]
        elif given is not None:
            names += [given, *given] if _is_many(given) else [given]
    return {name for name in names if _hashable(name)}


def _is_many(given: object) -> bool:
    return isinstance(given, Collection) and not isinstance(given, str | bytes)


def _hashable(name: object) -> bool:
    try:
        hash(name)
    except TypeError:
        return False
    return True


def _column(name: Any, columns: Mapping[Hashable, Hashable], option: str) -> Hashable:
    if _hashable(name) and name in columns:
        return columns[name]
    # A header of several levels answers to its text too, as ("model", "") does to "model".
    alike = [c for c in columns if isinstance(c, tuple) and text_of_name(c) == text_of_name(name)]
    if len(alike) == 1:
        return alike[0]
    raise unknown("column", name, columns, f"Correct the name in {option}=.")


def _columns(given: Any, columns: Mapping[Hashable, Hashable], option: str) -> tuple[Hashable, ...]:
    if _hashable(given) and given in columns:
        return (columns[given],)
    many = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return tuple(dict.fromkeys(_column(n, columns, option) for n in (given if many else [given])))


def _by_column(
    given: Any, columns: Mapping[Hashable, Hashable], option: str, example: str
) -> dict[Hashable, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise StrepError(
            f"{option} is a mapping by column, not {shorten(repr(given))}. "
            f"Write {option}={{'name': {example}}}."
        )
    return {_column(name, columns, option): value for name, value in (given or {}).items()}


def request_of(
    names: Iterable[Hashable], options: Mapping[str, Any], own: Schema | None
) -> Request:
    columns = {name: name for name in names}
    request = Request(exact=options.get("properties") is not None)
    better = _by_column(options.get("better"), columns, "better", "'lower'")
    groups = _by_column(options.get("groups"), columns, "groups", "'resources'")
    schema = options.get("schema")
    if schema is not None and not isinstance(schema, Schema):
        raise StrepError(
            f"schema is a Schema, not {shorten(repr(schema))}. Pass the .schema of earlier scores."
        )
    _take_options(request, options, columns, [*better, *groups])
    directed = {name for name, p in request.properties.items() if p.better} | {*better}
    if schema is not None:
        _take_schema(request, _checked(schema, columns), columns, "given in the schema")
        directed |= {name for name, p in request.properties.items() if p.better}
    if own is not None:
        _take_schema(request, own, columns, "stated in the file")
        request.from_file = {name for name, p in own.properties.items() if p.better} - directed
    for name in dict.fromkeys([*better, *groups]):
        if name in request.properties:
            corrected = _corrected(request.properties[name], name, better, groups)
            request.properties[name], request.reasons[name] = corrected, "given"
    return request


def _take_options(
    request: Request,
    options: Mapping[str, Any],
    columns: Mapping[Hashable, Hashable],
    corrected: list[Hashable],
) -> None:
    taken: dict[Hashable, str] = {}

    def take(names: Iterable[Hashable], option: str) -> None:
        for name in names:
            if taken.setdefault(name, option) != option:
                raise StrepError(
                    f"{name!r} is named in both {taken[name]}= and {option}=, but a column has "
                    "one role. Remove it from one of them."
                )

    for role in ROLES:
        if options.get(role) is not None:
            request.roles[role] = _columns(options[role], columns, role)
            take(request.roles[role], role)
    left_out = (
        () if options.get("ignore") is None else _columns(options["ignore"], columns, "ignore")
    )
    take(left_out, "ignore")
    request.ignored = dict.fromkeys(left_out, LEFT_OUT)
    described = _described(options.get("properties"), columns)
    if request.exact:
        request.idle = [name for name in corrected if name not in described and name not in taken]
    else:
        described = dict.fromkeys(corrected, Property())
    request.properties = {name: p for name, p in described.items() if name not in left_out}
    take(request.properties, "properties" if request.exact else "better= or groups")
    request.reasons = {name: "given" for name in taken if name not in left_out}


def _described(given: Any, columns: Mapping[Hashable, Hashable]) -> dict[Hashable, Property]:
    if given is None:
        return {}
    if isinstance(given, Mapping):
        described = Schema(properties=_by_column(given, columns, "properties", "")).properties
    else:
        described = dict.fromkeys(_columns(given, columns, "properties"), Property())
    if not described:
        raise StrepError("properties is empty. Name the columns to score, or leave it out.")
    return dict(described)


def _checked(schema: Schema, columns: Mapping[Hashable, Hashable]) -> Schema:
    return Schema(
        **{role: _columns(list(getattr(schema, role)), columns, "schema") for role in ROLES},
        properties=_by_column(schema.properties, columns, "schema", ""),
        ignored=schema.ignored,
        reasons=schema.reasons,
    )


def _take_schema(
    request: Request, schema: Schema, columns: Mapping[Hashable, Hashable], source: str
) -> None:
    """Settle what is still open, and fill in the fields that are."""
    for role in ROLES:
        free = tuple(c for c in getattr(schema, role) if c in columns and not request.settles(c))
        if free and role not in request.roles:
            request.roles[role] = free
            request.reasons |= {name: schema.reasons.get(name, source) for name in free}
    for name, stated in schema.properties.items():
        if name in request.properties:
            request.properties[name] = _over(request.properties[name], stated)
        elif name in columns and not request.settles(name) and not request.exact:
            request.properties[name] = stated
            request.reasons[name] = schema.reasons.get(name, source)
    request.leading[:0] = schema.properties
    for name, why in schema.ignored.items():
        if name in columns and not request.settles(name):
            request.ignored[name] = str(why)


def _over(upper: Property, lower: Property) -> Property:
    if upper == Property():
        return lower
    if None not in (upper.group, upper.better, upper.label):
        return upper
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
