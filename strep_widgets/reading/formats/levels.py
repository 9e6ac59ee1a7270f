"""What the keys of one level of nested records are: names of rows, of columns, or of neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from ...core.schema import QUALITY, is_number
from ..headers import Header, read_header, text_of_name
from .records import is_column

Nested = Mapping[Any, Any]
SAMPLE = 50
DEEPEST = 10
_PART = r"(?i)metrics|params|(train|test)(ing)?|val(id(ation)?)?|dev|eval|(macro|weighted) avg"
_SETTINGS = r"config(uration)?|meta(data)?|info|settings|args|hyperparam\w*"
_ASIDE = (
    rf"(?i)(.*[\W_])?({_SETTINGS}|history|logs?|curves?|class(es|wise)?|classification_report"
    r"|labels?|predictions)|per_(class|label|example|sample)_.*"
)


def header(key: Any) -> Header:
    return read_header(text_of_name(key))


def is_aside(key: Any) -> bool:
    """Whether it holds how a result came about, or its details."""
    return bool(re.fullmatch(_ASIDE, str(key)[:100]))


def is_statistic(key: Any) -> bool:
    return header(key).statistic not in ("", "part") and not header(key).stem


def is_field(key: Any) -> bool:
    """Whether it names a column, or a part of a column's name."""
    return header(key).kind == "measure" or is_statistic(key) or is_part(key)


def is_part(key: Any) -> bool:
    return bool(re.fullmatch(_PART, str(key)))


def are_fields(keys: Iterable[Any]) -> bool:
    some = [*islice(keys, SAMPLE)]
    return 2 * sum(map(is_field, some)) > len(some)


def are_numbered(keys: Iterable[Any]) -> bool:
    return all(str(key).isdecimal() for key in keys)


def names_measure(keys: Iterable[Any]) -> bool:
    return any(header(key).kind == "measure" for key in islice(keys, SAMPLE))


def _is_quality(key: Any) -> bool:
    own = header(key)
    return own.kind == "measure" and own.meaning.group == QUALITY and "best" not in own.keys


def names_quality(record: Nested) -> bool:
    """Whether a measure of quality stands in it directly, so that it is a row itself."""
    return any(is_number(value) and _is_quality(k) for k, value in islice(record.items(), SAMPLE))


def roles_in(record: Nested) -> dict[str, Any]:
    """The keys whose text says what its row is about, by kind: "method", "dataset" and so on."""
    texts = (key for key, value in islice(record.items(), SAMPLE) if isinstance(value, str))
    return {header(key).kind: key for key in texts if "best" not in header(key).keys}


def level_name(title: Any, keys: Iterable[Any]) -> str | None:
    """What keys such as "seed_0" count, or what the key above them says, as "by_model" does."""
    counted = {re.sub(r"[ _=-]?\d+$", "#", str(key).lower()) for key in keys}
    if len(counted) == 1 and counted <= {"seed#", "fold#", "run#", "repeat#"}:
        return counted.pop()[:-1]
    said = re.search(
        r"(?i)(?:(model|method|algorithm|classifier)|(dataset|task|seed|fold))s?$", title
    )
    return said and ("method" if said[1] else said[2].lower())


def records_in(node: Any) -> list[Nested]:
    """Itself, or those in a list."""
    rows = node if isinstance(node, list | tuple) else [node]
    return [row for row in rows if isinstance(row, Mapping)]


def is_runs(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(records_in(value[:SAMPLE]))


def below(nodes: Iterable[Nested]) -> dict[Any, list[Any]]:
    """By key, the records and lists that it holds in any of the nodes."""
    found = defaultdict[Any, list[Any]](list)
    for node in nodes:
        for key, value in node.items():
            if (isinstance(value, Mapping) or is_column(value)) and len(value):
                found[key].append(value)
    return found


def _leaves(node: Any, depth: int = 0) -> dict[Any, int]:
    """The innermost keys of its first records, and how deep they lie."""
    found: dict[Any, int] = {}
    for record in records_in(node[:3] if isinstance(node, list) else node):
        for key, value in islice(record.items(), SAMPLE * (depth < DEEPEST)):
            found |= _leaves(value, depth + 1) or {key: depth}
    return found


def row_keys(nodes: Sequence[Nested]) -> Collection[Any]:
    """The keys of siblings that hold the same fields, unless they name fields themselves."""
    first = {key: own[0] for key, own in below(nodes).items()}
    # In pandas' own JSON, every column is keyed by the numbers of the rows.
    leaves = {key: own for key, node in first.items() if not are_numbered(own := _leaves(node))}
    counts = Counter(leaf for own in leaves.values() for leaf in own.items())
    common = {key: [counts[leaf] > 1 for leaf in own.items()] for key, own in leaves.items()}
    keys = {key: any(own) for key, own in common.items() if _is_row(key, first[key], own)}
    are_alike = sum(keys.values()) >= max(2, len(keys) / 2)
    return keys if are_alike and not any(map(is_part, keys)) and not are_fields(keys) else ()


def _is_row(key: Any, node: Any, common: list[bool]) -> bool:
    """`common` says of each of its fields whether a sibling has it too."""
    if key == "best" or (is_runs(node) and "method" in roles_in(records_in(node)[0])):
        return all(common)  # else it is a copy of a row, or a table of its own
    if is_aside(key) or key == "summary":  # which may also be a method's or a dataset's name
        return 2 * sum(common) > len(common) and not re.fullmatch(_SETTINGS, str(key))
    return any(common) or any(map(_is_quality, _leaves(node)))


def holding_keys(nodes: Sequence[Nested]) -> Collection[Any]:
    """The keys that name columns or only wrap, and have the same rows below them."""
    held = {key: own for key, own in below(nodes).items() if not is_aside(key)}
    keyed = {key: own for key, own in held.items() if all(isinstance(n, Mapping) for n in own)}
    if keys := [key for key, own in keyed.items() if row_keys(own)] or _column_keys(keyed):
        rows = {key: keyed[key][0].keys() for key in keys}
        return max(([k for k in keys if rows[k] & rows[key]] for key in keys[:SAMPLE]), key=len)
    lists = (key for key, own in held.items() if all(map(is_runs, own)))
    return [key for key in lists if names_measure(_leaves(held[key][0]))][:1]


def _column_keys(keyed: Mapping[Any, list[Nested]]) -> list[Any]:
    """As in {"accuracy": {"oak": 0.9, "elm": 0.8}}."""
    keys = [key for key, own in keyed.items() if not are_fields(own[0])]
    is_sure = names_measure(key for key in keys if "param" not in str(key))
    return keys if is_sure or all(are_numbered(keyed[key][0]) for key in keys) else []
