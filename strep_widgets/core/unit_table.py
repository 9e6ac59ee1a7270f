"""Every unit that is read, converted or shown."""

from collections.abc import Mapping
from dataclasses import dataclass

# A family, then a ladder of units that may stand in for each other on screen. Each unit has its
# size in the family's base unit, and the names that people write for it, whatever their case.
_TABLE: tuple[tuple[str, dict[str, tuple[float, str]]], ...] = (
    ("time", {
        "ns": (1e-9, "ns nsec nanos nanosecond"),
        "µs": (1e-6, "µs us usec µsec micros microsecond"),
        "ms": (1e-3, "ms msec millis millisec millisecond 毫秒 мс"),
        "s": (1, "s sec second 秒 с сек"),
        "min": (60, "m min mins minute 分钟 мин"),
        "h": (3600, "h hr hrs hour gpu-hours cpu-hours gpu-hrs gpu-h core-hours 小时"),
    }),
    ("time", {"days": (86400, "d day gpu-days tpu-days")}),
    ("bytes", {
        "B": (1, "b byte"),
        "kB": (1e3, "k kb kbyte kilobyte"),
        "MB": (1e6, "m mb mbyte megabyte"),
        "GB": (1e9, "g gb gbyte gigabyte"),
        "TB": (1e12, "t tb terabyte"),
    }),
    ("bytes", {
        "KiB": (2**10, "kib"), "MiB": (2**20, "mib"), "GiB": (2**30, "gib"), "TiB": (2**40, "tib"),
    }),
    ("energy", {
        "µJ": (1e-6, "µj uj microjoule"),
        "mJ": (1e-3, "mj millijoule"),
        "J": (1, "j joule ws watt-second"),
        "kJ": (1e3, "kj kilojoule"),
        "MJ": (1e6, "megajoule"),
        "GJ": (1e9, "gigajoule"),
    }),
    ("energy", {
        "µWh": (3.6e-3, "µwh uwh"),
        "mWh": (3.6, "mwh"),
        "Wh": (3600, "wh watt-hour"),
        "kWh": (3.6e6, "kwh kilowatt-hour"),
        "MWh": (3.6e9, "megawatt-hour"),
    }),
    ("power", {"mW": (1e-3, "mw milliwatt"), "W": (1, "w watt"), "kW": (1e3, "kw kilowatt")}),
    ("power", {"MW": (1e6, "megawatt")}),
    ("mass", {
        "µg": (1e-6, "µg"),
        "mg": (1e-3, "mg"),
        "g": (1, "g gram gco2 gco2e gco2eq"),
        "kg": (1e3, "kg kilogram kgco2 kgco2e kgco2eq"),
        "t": (1e6, "t ton tonne tco2e tco2eq"),
    }),
    ("mass", {"lb": (453.59237, "lb lbs")}),
    ("count", {
        "": (1, ""),
        "thousands": (1e3, "k thousand"),
        "millions": (1e6, "m mil mio mn million mparams macts"),
        "billions": (1e9, "b g bn billion"),
        "trillions": (1e12, "t trillion"),
    }),
    ("flop", {
        "FLOP": (1, "flop"),
        "MFLOP": (1e6, "m mflop million"),
        "GFLOP": (1e9, "g b gflop bflop billion"),
        "TFLOP": (1e12, "t tflop"),
        "PFLOP": (1e15, "pflop"),
    }),
    ("mac", {
        "MAC": (1, "mac"),
        "MMAC": (1e6, "m mmac million"),
        "GMAC": (1e9, "g b gmac billion"),
        "TMAC": (1e12, "t tmac"),
    }),
    ("money", {"USD": (1, "$ usd dollar")}),
    ("money", {"EUR": (1, "€ eur euro")}),
    ("money", {"GBP": (1, "£ gbp")}),
    ("rate", {"frames/s": (1, "fps")}),
    ("rate", {"queries/s": (1, "qps")}),
    ("rate", {"requests/s": (1, "rps")}),
    ("rate", {"Hz": (1, "hz")}),
    ("share", {"%": (0.01, "% pct percent perc")}),
    ("share", {"fraction": (1, "")}),
    ("level", {"dB": (1, "db")}),
)  # fmt: skip
UNCONVERTIBLE = ("money", "rate")
"""Families whose units differ in what they count, not in size."""


@dataclass(frozen=True)
class Unit:
    name: str
    family: str
    size: float


UNITS: Mapping[str, Unit] = {
    name: Unit(name, family, size) for family, rungs in _TABLE for name, (size, _) in rungs.items()
}
"""By exact spelling, which alone tells mJ from MJ."""
SPELLINGS: Mapping[str, tuple[str, ...]] = {
    name: tuple(others.split()) for _, rungs in _TABLE for name, (_, others) in rungs.items()
}
LADDERS: Mapping[str, tuple[str, ...]] = {
    name: tuple(rungs) for _, rungs in _TABLE for name in rungs
}
"""For each unit, those that it may be shown in, from the smallest up."""
