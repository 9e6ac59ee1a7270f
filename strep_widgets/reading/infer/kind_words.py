"""The lists of words in `data/kinds.toml`."""

from functools import cache

from ..headers.vocabulary import key_of_name, load


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(key_of_name(word) for word in load("kinds")["lists"][name].split(","))
