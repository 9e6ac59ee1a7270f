import numpy as np
import pytest

from strep_widgets.core.units import conversion, convertible, display_of, significant


@pytest.mark.parametrize(
    ("unit", "values", "texts"),
    [
        ("fraction", [0.7612], ["76.1 %"]),
        ("ms", [3.14159, 120], ["3.14 ms", "120 ms"]),
        ("s", [0.002, 0.03], ["2.00 ms", "30.0 ms"]),
        ("B", [4e6, 5.5e8], ["4.00 MB", "550 MB"]),
        ("kWh", [2e-5, 0], ["20.0 mWh", "0 mWh"]),
        ("", [2.5e6, 6.1e7], ["2.50 million", "61.0 million"]),
        ("", [1.2e5, 3e5], ["0.120 million", "0.300 million"]),
        ("", [0.001, 0.002], ["0.00100", "0.00200"]),
        ("millions", [25.6], ["25.6 million"]),
        ("mpg", [1e-3], ["0.00100 mpg"]),
        (None, [np.nan], ["–"]),
        # Values that span many orders of magnitude share the unit that suits both ends.
        ("", [23, 2e5, 3e5, 3.18e7], ["23.0", "200,000", "300,000", "31,800,000"]),
        ("", [2e5, 7e9, 7e10], ["0.200 million", "7,000 million", "70,000 million"]),
        ("s", [0.005, 3, 4000], ["0.00500 s", "3.00 s", "4,000 s"]),
        ("s", [2e-5, 3, 40], ["0.0200 ms", "3,000 ms", "40,000 ms"]),
        ("B", [500, 2e9, 3e9], ["0.500 kB", "2,000,000 kB", "3,000,000 kB"]),
    ],
)
def test_one_readable_unit_per_property(unit, values, texts):
    display = display_of(unit, np.array(values, dtype=float))
    assert [display.text(value) for value in values] == texts


@pytest.mark.parametrize(
    ("value", "text"),
    [(25_649, "25,600"), (9.996, "10.0"), (-0.004125, "−0.00413"), (1.2e9, "1.20e9"), (0, "0")],
)
def test_three_significant_digits(value, text):
    assert significant(value) == text


@pytest.mark.parametrize(
    ("old", "new", "factor"),
    [
        ("MB", "GiB", 1e6 / 2**30),
        ("J", "Wh", 1 / 3600),
        ("mJ", "MJ", 1e-9),
        ("h", "days", 1 / 24),
        ("h", "d", 1 / 24),
        ("seconds", "ms", 1000),
        ("fraction", "%", 100),
        ("lb", "kg", 0.45359237),
        ("millions", "billions", 1e-3),
        ("tok/s", "tokens/min", 60),
        ("GB/s", "MiB/h", 3600e9 / 2**20),
        ("fps", "frames/min", 60),
        ("tokens/J", "tokens/kWh", 3.6e6),
    ],
)
def test_units_of_one_dimension_convert(old, new, factor):
    assert convertible(old, new)
    assert float(conversion(old, new)) == pytest.approx(factor)
    assert float(conversion(new, old)) == pytest.approx(1 / factor)


@pytest.mark.parametrize(
    ("old", "new"),
    [("USD", "EUR"), ("ms", "MB"), ("", "millions"), (None, "s"), ("tokens/s", "frames/s")],
)
def test_other_units_leave_a_number_as_it_is(old, new):
    assert not convertible(old, new)
    assert conversion(old, new) == 1
