"""Exact odds as reports."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from math import gcd
from typing import Any

from gmkit.chance.exact import chance_of, mean
from gmkit.chance.weights import Weights
from gmkit.output.text import percent, share
from gmkit.report import Chart, Deferred, Line, Meter, Report, Row, Span


def chance_text(value: Fraction) -> str:
    return percent(share(value.numerator, value.denominator))


def mean_text(value: Fraction) -> str:
    if abs(value) >= 10**16:
        return "countless"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def odds_facts(
    values: Mapping[str, Fraction | None], totals: Weights | None = None
) -> dict[str, Any]:
    """Each value as a number in `odds`, and as a reduced fraction in `exact`."""
    odds: dict[str, Any] = {}
    exact: dict[str, Any] = {}
    with _long_numbers():
        for path, value in values.items():
            group, _, name = path.rpartition(".")
            number = None if value is None else float(min(value, Fraction(10**300)))
            (odds.setdefault(group, {}) if group else odds)[name] = number
            (exact.setdefault(group, {}) if group else exact)[name] = (
                None if value is None else str(value)
            )
    if totals:
        odds["distribution"] = Deferred(lambda: _shares(totals))
        exact["distribution"] = Deferred(lambda: _fractions(totals))
    return {"odds": odds, "exact": exact}


@contextmanager
def _long_numbers() -> Iterator[None]:
    """An exact fraction can be longer than Python prints by default."""
    longest = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(longest)


def _shares(totals: Weights) -> dict[str, float]:
    whole = sum(totals.values())
    return {str(total): ways / whole for total, ways in totals.items()}


def _fractions(totals: Weights) -> dict[str, str]:
    whole = sum(totals.values())
    # Writing out a huge number is slow, and many totals share a denominator.
    denominator = cache(lambda common: "" if common == whole else f"/{whole // common}")
    fractions = {}
    with _long_numbers():
        for total, ways in totals.items():
            common = gcd(ways, whole)
            fractions[str(total)] = f"{ways // common}{denominator(common)}"
    return fractions


def _fraction(value: Fraction) -> Line:
    return [Span(f" {value}", "dim")] if 1 < value.denominator < 10**7 else []


def chance_row(label: str, value: Fraction) -> Row:
    return Row(label, chance_text(value), [Meter(float(value)), *_fraction(value)])


def totals_report(title: str, chart: Chart, meets: Callable[[int], bool] | None) -> Report:
    """The odds of a roll or a flip."""
    totals = chart.weights
    success = chance_of(totals, meets) if meets else None
    average = mean(totals)
    values = {"mean": average} | ({} if success is None else {"success": success})
    verdict, aside = f"Mean {mean_text(average)}", f"range {min(totals)} to {max(totals)}"
    if success is not None:
        verdict, aside = chance_text(success), f"{verdict.lower()}, {aside}"
    return Report(
        verdict, [title, Span(f"  {aside}", "dim")], (), odds_facts(values, totals), figure=chart
    )
