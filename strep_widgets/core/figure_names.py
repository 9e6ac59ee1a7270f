"""A property's name beside its unit. The twin of `js/src/core/figure-names.ts`."""

import re

_ALIKE = {"second": "s", "sec": "s", "minute": "min", "hour": "h", "M": "million", "B": "billion"}
_ALIKE |= {"FPS": "frame/s", "fps": "frame/s", "QPS": "querie/s"}
_KINDS = ("[nµm]?s|min|h", "[kKMGT]?i?B", "[µmkMG]?(J|Wh?)", "[kKMB]|thousand|.+illion")
_ENDING = re.compile(r"(?: \(| in )(\w+)\)?$")
_PREFIX = re.compile(r"\b[kKMGTPB](?=FLOP|MAC|Params)")
_TIME = re.compile(r"\b(hours|minutes|seconds|Ms)(?=$|/| per )")


def name_and_unit(label: str, unit: str) -> tuple[str, str]:
    """The unit goes where the name says it: "GFLOPs", "". Another size of it goes from the name,
    where it would mislead: "FLOPs", "MFLOP"."""
    if not unit or _spoken(label).endswith(_spoken(unit)):
        return label, ""
    ending = _ENDING.search(label)
    if ending and any(re.fullmatch(own, ending[1]) and re.fullmatch(own, unit) for own in _KINDS):
        return label[: ending.start()], unit
    if re.fullmatch(_KINDS[0], unit):
        return _TIME.sub(lambda word: "time" if word.start() else "Time", label), unit
    return _PREFIX.sub("", label), unit


def _spoken(text: str) -> str:
    """Short words keep their case, since mJ is not MJ."""
    text = re.sub(r"\w{4,}", lambda word: word[0].lower().removesuffix("s"), text)
    text = re.sub(r"[()]", "", text).replace(" per ", "/")
    return " " + re.sub(r"\w+$", lambda word: _ALIKE.get(word[0], word[0]), text)
