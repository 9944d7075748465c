"""Exact odds as reports."""

import sys
from collections.abc import Mapping
from fractions import Fraction
from math import gcd
from typing import Any

from gmkit.chance.weights import Weights, mean
from gmkit.output.text import percent, share
from gmkit.report import Chart, Line, Meter, Report, Row, Span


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
    # An exact fraction can be longer than Python prints by default.
    longest = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        for path, value in values.items():
            group, _, name = path.rpartition(".")
            number = None if value is None else float(min(value, Fraction(10**300)))
            (odds.setdefault(group, {}) if group else odds)[name] = number
            (exact.setdefault(group, {}) if group else exact)[name] = (
                None if value is None else str(value)
            )
        if totals:
            whole = sum(totals.values())
            odds["distribution"] = {str(total): ways / whole for total, ways in totals.items()}
            exact["distribution"] = {
                str(total): _reduced(ways, whole) for total, ways in totals.items()
            }
    finally:
        sys.set_int_max_str_digits(longest)
    return {"odds": odds, "exact": exact}


def _reduced(ways: int, whole: int) -> str:
    common = gcd(ways, whole)
    return "1" if ways == whole else f"{ways // common}/{whole // common}"


def _fraction(value: Fraction) -> Line:
    return [Span(f" {value}", "dim")] if 1 < value.denominator < 10**7 else []


def chance_row(label: str, value: Fraction) -> Row:
    return Row(label, chance_text(value), [Meter(float(value)), *_fraction(value)])


def totals_report(title: str, totals: Weights, success: Fraction | None, chart: Chart) -> Report:
    """The odds of a roll or a flip."""
    average = mean(totals)
    values = {"mean": average} | ({} if success is None else {"success": success})
    verdict, aside = f"Mean {mean_text(average)}", f"range {min(totals)} to {max(totals)}"
    if success is not None:
        verdict, aside = chance_text(success), f"{verdict.lower()}, {aside}"
    return Report(
        verdict, [title, Span(f"  {aside}", "dim")], (), odds_facts(values, totals), figure=chart
    )
