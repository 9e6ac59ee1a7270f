"""What people write around a number, brought to the few forms that `text.py` takes apart."""

import html
import re
import unicodedata

LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:[^()\s]|\([^()\s]*\))*)(?: \"[^\"]*\")?\)")
_BARE = re.compile(r"(?!_)[\w.%/-]+(?<!_)", re.A)
_POWER = re.compile(r" ?[×x·*] ?10(?:\^\{?([-+]?\d+)\}?|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))")
_SECOND_NUMBER = re.compile(r"(?<=[\d%*]) ?(?:[↑↓▲▼] ?|<sub>(?=[-+\d.]+</sub>))([-+]?[\d.]+%?)")
"""Without its arrow or tag, this would run into the digits before it."""
_DECORATION = re.compile(
    r"<sup>[^<]*</sup>|</?[a-zA-Z][^<>]*>|\\(?:text|math|under)[a-z]*|\[\^\w+\]"
    r"|[*†‡§¶`{}\\⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜ↑↓\u200b-\u200f\u2060\ufeff\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]"
)
_PLAINER = tuple(
    (re.compile(pattern, flags), plainer)
    for pattern, plainer, flags in (
        (r" ?± ?(?:nan|n/a|-)$", "", re.I),  # the deviation of a single run
        (r"(?<=[\d%]) (\+[\d.]+%?)$", r" (\1)", 0),
        (r" per ", "/", 0),
        (r" (?:params?|parameters|v?ram|co2e?q?)$|(?<=[a-z])\.$", "", re.I),
        (r"(?<=\d) ?[gct]pu[ -](?=hour|day)", " ", re.I),
        (r"^([\d.]+) ?[kK] (?=\w+/)", r"\1e3 ", 0),
        (r"^([\d.]+) ?M (?=\w+/)", r"\1e6 ", 0),
        (r"^(\$[\d.]+) ?/ ?1?M(?: ?tok(?:ens)?)?$", r"\1", re.I),
        (r"^([\d.]+ ?[kKMB]?)\+$", r">\1", 0),
    )
)


def undecorated(text: str) -> str:
    """Without markup, footnote marks and emoji, and with one spelling of each sign."""
    if _BARE.fullmatch(text):
        return text
    text = LINK.sub(r"\1", html.unescape(text)) if "&" in text or "[" in text else text
    text = re.sub(r"\\pm|\+/-|\+-|\+/−", "±", text).replace("\\times", "×")
    text = _POWER.sub(lambda power: f"e{power[1] or unicodedata.normalize('NFKC', power[2])}", text)
    text = _DECORATION.sub("", _SECOND_NUMBER.sub(r" (\1)", text))
    text = unicodedata.normalize("NFKC", text)
    if text.count("$") > 1:
        text = text.replace("$", "").replace("_", "")
    return " ".join(re.sub("[−–—‐‑]", "-", text).split()).lstrip("='").strip('_" ')


def plainer(text: str) -> str:
    """ "1.2k req per s" as "1.2e3 req/s", and "25M params" as "25M"."""
    for pattern, replacement in _PLAINER:
        text = pattern.sub(replacement, text)
    return text
