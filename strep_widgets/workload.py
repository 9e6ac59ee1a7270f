"""`Workload`: a user's traffic and prices, and what a year of them costs. None of it is scored."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import KW_ONLY, dataclass

import numpy as np

from .core.arrays import Floats
from .core.errors import StrepError, listing, unknown
from .core.evaluations import Evaluations
from .core.frozen import FrozenDict
from .core.schema import QUALITY, Property, is_number
from .core.table import Table
from .core.units import conversion, convertible

DAYS = 365
KINDS = {"time": ("time", "rate"), "energy": ("energy", "power"), "price": ("price",)}
"""For each keyword that names a column, what that column may measure."""
_BASE_UNITS = {"time": "s", "energy": "J", "power": "W"}
_ICONS = {"time": "time", "speed": "rate", "energy": "energy", "power": "power", "money": "price"}
_EXAMPLE_UNITS = {"time": "ms", "rate": "requests/s", "energy": "J", "power": "W"}
_CURRENCIES = {"USD": "$", "EUR": "€", "GBP": "£"}
_OTHER_CURRENCY = re.compile(
    r"\b(jpy|yen|cny|rmb|yuan|inr|krw|chf|cad|aud|brl|rub|credits)\b|[¥₹₩]"
)
_NOT_A_REQUEST = re.compile(
    r"""\b( (pre)?train\w* | fit(ting)? | (fine\ ?)?tun\w+ | search\ cost | epochs? | build
        | load(ing)? | compil\w+ | (set|start|warm)\ ?up | cold\ start | [cgt]pu\ (hours|hrs?|days)
        | score\ time | [km]?tok(en)?s? | ttft | tpot | speed\ ?up | \w*b/s
        | (total|eval\w*)\ (cost|price) | (hour|dai|month|year)ly | annual )\b
    | (\bper|/)\ ?(hour|hr?|day|month|year|batch|step)\b""",
    re.VERBOSE,
)
_OF_A_BATCH = re.compile(r"\b(batch(\ ?size)?|bs)(?![a-z]|\ size|\W{0,3}1\b)")
_OF_ONE_CALL = re.compile(r"(latency(_p95)?|throughput|(gpu_)?energy)(_estimate)?")
"""Whatever else `measure` records is about a whole phase, such as predicting a test fold."""
_BATCH_TASK = re.compile(r"batch size (\d+)")
"""As `measure.models` names its tasks."""
_PER_MANY = re.compile(r"(?:\bper|/) ?(\d[\d,]*)? ?(k|m|thousand|million)?(?:\b|tok)")
_MANY = {"": 1, "k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}


@dataclass(frozen=True)
class Workload:
    """How many requests a model would serve, and at what prices. Nothing has a default price.

    Args:
        requests_per_day: The traffic.
        time: The column with the time of `per` requests, or with a rate of requests.
        energy: The column with their energy, or with a power, which is multiplied by the time.
        price: The column with their price. Each of these three is found if exactly one fits.
        per: How many requests those columns are about: a number, or a mapping by column.
        price_per_hour: What an hour of the machine's busy time costs.
        price_per_kwh: What the electricity costs.
        g_per_kwh: The grid's grams of CO₂ for a kWh.
        currency: The sign or code that is shown with money.
    """

    requests_per_day: float
    _: KW_ONLY
    time: Hashable = None
    energy: Hashable = None
    price: Hashable = None
    per: float | Mapping[Hashable, float] = 1
    price_per_hour: float | None = None
    price_per_kwh: float | None = None
    g_per_kwh: float | None = None
    currency: str = "$"

    def __post_init__(self) -> None:
        for name in ("requests_per_day", "price_per_hour", "price_per_kwh", "g_per_kwh"):
            if (value := getattr(self, name)) is not None or name == "requests_per_day":
                object.__setattr__(self, name, _amount(name, value, zero=True))
        if isinstance(self.per, Mapping):
            per = {name: _amount(f"per[{name!r}]", count) for name, count in self.per.items()}
            object.__setattr__(self, "per", FrozenDict(per))
        else:
            object.__setattr__(self, "per", _amount("per", self.per))
        for name in KINDS:
            if not isinstance(column := getattr(self, name), Hashable):
                raise StrepError(f"{name} is the name of one column, not {column!r}.")
        if not isinstance(self.currency, str) or not self.currency.strip():
            raise StrepError(f"currency is {self.currency!r}. Give a sign or a code, such as '€'.")


def _amount(name: str, value: object, zero: bool = False) -> float:
    number = float(value) if is_number(value) else -1  # type: ignore[arg-type]
    if number < 0 or not (number or zero):
        least = "0 or more" if zero else "above 0"
        raise StrepError(f"{name} is {value!r}. Give a finite number, {least}.")
    return number


@dataclass(frozen=True)
class Cost:
    """What a property says about serving requests."""

    kind: str
    """"time", "rate", "energy", "power" or "price"."""
    factor: float | None
    """Turns its values into s, 1/s, J, W or money; None where the unit is unknown."""
    per: float
    """How many requests its name says that it is about: 1,000 for `usd_per_1k_requests`."""
    found: bool
    """Whether it may be chosen unnamed: not a cost of training, a token, a batch or an hour."""


def cost_of(name: Hashable, table: Table) -> Cost | None:
    described = table.schema.properties[name]
    kind, factor = _kind_and_factor(described)
    if kind is None or described.group == QUALITY:
        return None
    words = _words(name, described)
    many = (float((n or "1").replace(",", "")) * _MANY[m] for n, m in _PER_MANY.findall(words))
    if kind == "price" and re.search(r"\bcents?\b|¢", words):
        factor = 0.01
    counted = words.replace("/h", " ") if kind == "rate" else words  # as in requests/h
    of_phase = name in table.about.measured and not _OF_ONE_CALL.fullmatch(str(name))
    of_batch = kind in ("time", "energy") and _OF_A_BATCH.search(words)
    found = not (of_phase or of_batch or _NOT_A_REQUEST.search(counted))
    return Cost(kind, factor, max([1, *many]), found)


def _words(name: Hashable, described: Property) -> str:
    return re.sub(r"[_.\-]", " ", f"{name} {described.label or ''} {described.unit or ''}").lower()


def _kind_and_factor(described: Property) -> tuple[str | None, float | None]:
    unit, kind = described.unit or "", _ICONS.get(described.icon or "")
    if kind == "price" or unit in _CURRENCIES:
        return "price", 1
    above, _, below = ("1/s" if unit == "Hz" else unit).partition("/")
    if convertible(below.strip(), "s") and described.better == "higher":
        return "rate", 1 / float(conversion(below.strip(), "s"))
    for measured, base in _BASE_UNITS.items():
        if convertible(above.strip(), base) and not convertible(below.strip(), "s"):
            return measured, float(conversion(above.strip(), base))
    return kind, None


def columns_of(workload: Workload, evaluations: Evaluations) -> dict[str, tuple[Hashable, Cost]]:
    """The column for each of `time`, `energy` and `price` that has one, or else the mend."""
    if not isinstance(workload, Workload):
        raise StrepError(f"{workload!r} is no workload. Write Workload(1_000_000), say.")
    properties = evaluations.table.schema.properties
    for name in workload.per if isinstance(workload.per, Mapping) else ():
        if name not in properties:
            raise unknown("column in per:", name, properties)
    costs = {name: cost for name in properties if (cost := cost_of(name, evaluations.table))}
    chosen = {}
    for keyword, kinds in KINDS.items():
        fitting = {name: cost for name, cost in costs.items() if cost.kind in kinds}
        name = _chosen(keyword, getattr(workload, keyword), fitting, properties)
        if name is not None:
            _check_unit(name, properties[name], costs[name], workload.currency)
            chosen[keyword] = name, costs[name]
    if not chosen:
        raise StrepError(
            f"None of {listing(properties)} is the time, energy or price of a request. Name the "
            "column and how many requests it is about, as in Workload(..., time='latency', per=1). "
            "A cost of a batch, of a whole test set or of training is never assumed."
        )
    return chosen


def _chosen(
    keyword: str,
    name: Hashable,
    fitting: dict[Hashable, Cost],
    properties: Mapping[Hashable, Property],
) -> Hashable:
    if name is None:
        found = [name for name, cost in fitting.items() if cost.found]
        if len(found) > 1:
            raise StrepError(
                f"A request's {keyword} could be {listing(found)}. "
                f"Name one, as in Workload(..., {keyword}={found[0]!r})."
            )
        return found[0] if found else None
    if name not in properties:
        raise unknown(f"scored column for {keyword}:", name, fitting or properties)
    if name not in fitting:
        unit = _EXAMPLE_UNITS.get(keyword, "USD")
        raise StrepError(
            f"{name!r} is not known as a cost in a unit of {keyword}. If it is one, score it as "
            f"Property(group='resources', unit={unit!r}), say."
        )
    return name


def _check_unit(name: Hashable, described: Property, cost: Cost, currency: str) -> None:
    if cost.factor is None:
        raise StrepError(
            f"The unit of {name!r} is unknown. State it when scoring, as in "
            f"schema=Schema(properties={{{name!r}: Property(unit={_EXAMPLE_UNITS[cost.kind]!r})}})."
        )
    other = _OTHER_CURRENCY.search(_words(name, described)) if cost.kind == "price" else None
    sign = _CURRENCIES.get(described.unit or "") or (other and other[0].upper())
    fits = currency.strip() in (sign, described.unit) or (other and currency not in "$€£")
    if sign and not fits:
        raise StrepError(
            f"{name!r} is in {sign}, and the workload in {currency}. "
            f"Pass currency={sign!r}, or convert the column."
        )


def _batch_sizes(evaluations: Evaluations) -> Floats:
    task = evaluations.keys["task"]
    sizes = [float(found[1]) if (found := _BATCH_TASK.fullmatch(n)) else 1 for n in task.listed]
    return np.array(sizes, float).take(task.codes)


@np.errstate(divide="ignore", invalid="ignore")
def year_of(workload: Workload, evaluations: Evaluations) -> dict[str, Floats]:
    """Each evaluation's `hours`, `kwh`, `kg_co2` and `money`; NaN where any input is missing."""
    chosen, gaps = columns_of(workload, evaluations), np.full(len(evaluations), np.nan)

    def total(keyword: str, seconds: Floats = gaps) -> Floats:
        name, cost = chosen.get(keyword, (None, None))
        column = evaluations.by_name.get(name)
        if cost is None or column is None:
            return gaps
        values = column.cells.by_row(len(gaps)) * (cost.factor or 1)
        if cost.kind == "power":
            return values * seconds
        stated = workload.per.get(name) if isinstance(workload.per, Mapping) else workload.per
        own = _batch_sizes(evaluations) if name in evaluations.table.about.measured else cost.per
        per = own if stated is None or workload.per == 1 else stated
        one = 1 / values if cost.kind == "rate" else values / per
        return np.where(np.isfinite(one) & (one >= 0), one * workload.requests_per_day * DAYS, gaps)

    seconds = total("time")
    hours, kwh = seconds / 3600, total("energy", seconds) / 3.6e6
    priced = ((hours, workload.price_per_hour), (kwh, workload.price_per_kwh))
    bills = [amount * price for amount, price in priced if price is not None]
    bills += [total("price")] if "price" in chosen else []
    return {
        "hours": hours,
        "kwh": kwh,
        "kg_co2": gaps if workload.g_per_kwh is None else kwh * workload.g_per_kwh / 1000,
        "money": np.sum(bills, axis=0) if bills else gaps,
    }
