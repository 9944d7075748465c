"""Exact odds as reports: of rolls, flips and contests."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from math import gcd
from time import process_time
from typing import Any, TypeVar

from gmkit import limits
from gmkit.dice.cards import CARDS, Deck
from gmkit.dice.exact import chance_of, mean
from gmkit.dice.weights import Weights, check_work
from gmkit.fight.forecast import chances, odds_of
from gmkit.fight.pairing import Planned
from gmkit.record import replace
from gmkit.render.contests import identities, preview, with_group
from gmkit.render.formats.text import percent, share
from gmkit.report import Chart, Deferred, Meter, Part, Report, Row, Span, Style

T = TypeVar("T")
_STEPS_A_PAIRING = 1_000
_LARGEST_FLOAT = Fraction(10**300)
_LONGEST_DENOMINATOR = 10**7
"""A fraction is shown beside its percentage only if its denominator is below this."""


def chance_text(value: Fraction) -> str:
    return percent(share(value.numerator, value.denominator))


def mean_text(value: Fraction) -> str:
    if abs(value) >= 10**16:
        return "countless"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def odds_facts(
    values: Mapping[str, Fraction | None], totals: Weights | None = None
) -> dict[str, Any]:
    """Return each value as a number in `odds`, and as a reduced fraction in `exact`."""
    odds: dict[str, Any] = {}
    exact: dict[str, Any] = {}
    with _long_numbers():
        for path, value in values.items():
            if value is None:
                _store(odds, path, None)
                _store(exact, path, None)
            else:
                _store(odds, path, float(min(value, _LARGEST_FLOAT)))
                _store(exact, path, str(value))
    if totals:
        odds["distribution"] = Deferred(lambda: _shares(totals))
        exact["distribution"] = Deferred(lambda: _fractions(totals))
    return {"odds": odds, "exact": exact}


def _store(facts: dict[str, Any], path: str, value: object) -> None:
    """Set a fact by its path, such as `hit` or `outcomes.cool`."""
    group, _, name = path.rpartition(".")
    if group:
        facts = facts.setdefault(group, {})
    facts[name] = value


@contextmanager
def _long_numbers() -> Iterator[None]:
    """Lift Python's limit on printing long numbers, which an exact fraction can pass."""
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
    @cache
    def denominator(common: int) -> str:
        return "" if common == whole else f"/{whole // common}"

    fractions = {}
    with _long_numbers():
        for total, ways in totals.items():
            common = gcd(ways, whole)
            fractions[str(total)] = f"{ways // common}{denominator(common)}"
    return fractions


def chance_row(label: str, value: Fraction) -> Row:
    working: list[Part] = [Meter(float(value))]
    if 1 < value.denominator < _LONGEST_DENOMINATOR:
        working.append(Span(f" {value}", Style.DIM))
    return Row(label, chance_text(value), working)


def totals_report(title: str, chart: Chart, meets: Callable[[int], bool] | None) -> Report:
    """Return the odds of a roll or a flip."""
    totals = chart.weights
    values = {"mean": mean(totals)}
    verdict = f"Mean {mean_text(values['mean'])}"
    summary = f"range {min(totals)} to {max(totals)}"
    if meets:
        values["success"] = chance_of(totals, meets)
        summary = f"{verdict.lower()}, {summary}"
        verdict = chance_text(values["success"])
    heading: list[Part] = [title, Span(f"  {summary}", Style.DIM)]
    return Report(verdict, heading, facts=odds_facts(values, totals), figure=chart)


def paced(pairings: Sequence[T]) -> Iterator[T]:
    """Yield the pairings within the time limit. Each bounds its own work, but many can add up."""
    subject = f"Counting {len(pairings):,} pairings"
    start = process_time()
    check_work(len(pairings) * _STEPS_A_PAIRING, subject)
    for pairing in pairings:
        limits.SECONDS.check(process_time() - start, subject)
        yield pairing


def odds_reports(plans: Sequence[Planned], deck: Deck) -> list[Report]:
    reports = []
    for index, planned in enumerate(paced(plans)):
        pairing = planned.pairing
        if not pairing.is_group:
            reports.append(_report(planned, deck))
        elif not pairing.is_follower:
            group = plans[index : index + pairing.request.targets]
            members = [member.pairing.other for member in group]
            reports.append(with_group(_report(planned, deck), members))
    return reports


def _report(planned: Planned, deck: Deck) -> Report:
    report = preview(planned)
    odds = odds_of(planned, deck)
    values = chances(odds)
    rows = list(report.rows)
    for name in _names_with_rows(odds.names):
        rows.append(chance_row(name.split(".")[-1].title(), values[name]))
    if losses := odds.losses():
        values["mean_loss"] = mean(losses)
        no_loss = chance_text(1 - chance_of(losses, bool))
        working = f"at most {max(losses)}; none {no_loss} of the time"
        rows.append(Row("Mean loss", mean_text(values["mean_loss"]), working))
    notes = list(report.notes)
    if planned.plan.summary.cards and len(deck.pile) < len(CARDS):
        notes.append(f"From the {len(deck.pile)} cards in the draw pile; --fresh for a full deck.")
    headline = odds.names[0]
    verb = "hit" if headline == "hit" else "succeed"
    verdict = f"{chance_text(values[headline])} to {verb}"
    facts = odds_facts(values) | identities(planned.pairing)
    return replace(report, verdict=verdict, rows=rows, facts=facts, notes=notes)


def _names_with_rows(names: Sequence[str]) -> list[str]:
    """Choose the chances that get a row. The first name is the headline."""
    # Outcomes add up to the headline, so beside them it needs no row of its own.
    if outcomes := [name for name in names if "." in name]:
        return outcomes
    return [names[0], *(name for name in names if name not in ("hit", "success"))]
