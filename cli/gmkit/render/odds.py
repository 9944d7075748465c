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
from gmkit.render.contests import identities, preview, with_group
from gmkit.render.formats.text import percent, share
from gmkit.report import Chart, Deferred, Line, Meter, Report, Row, Span, Style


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
    denominator = cache(lambda common: "" if common == whole else f"/{whole // common}")
    fractions = {}
    with _long_numbers():
        for total, ways in totals.items():
            common = gcd(ways, whole)
            fractions[str(total)] = f"{ways // common}{denominator(common)}"
    return fractions


def _fraction(value: Fraction) -> Line:
    return [Span(f" {value}", Style.DIM)] if 1 < value.denominator < 10**7 else []


def chance_row(label: str, value: Fraction) -> Row:
    return Row(label, chance_text(value), [Meter(float(value)), *_fraction(value)])


def totals_report(title: str, chart: Chart, meets: Callable[[int], bool] | None) -> Report:
    """Return the odds of a roll or a flip."""
    totals = chart.weights
    success = chance_of(totals, meets) if meets else None
    average = mean(totals)
    values = {"mean": average} | ({} if success is None else {"success": success})
    verdict, aside = f"Mean {mean_text(average)}", f"range {min(totals)} to {max(totals)}"
    if success is not None:
        verdict, aside = chance_text(success), f"{verdict.lower()}, {aside}"
    return Report(
        verdict,
        [title, Span(f"  {aside}", Style.DIM)],
        (),
        odds_facts(values, totals),
        figure=chart,
    )


T = TypeVar("T")
_STEPS_A_PAIRING = 1_000


def paced(pairings: Sequence[T]) -> Iterator[T]:
    """Yield the pairings within the time limit. Each bounds its own work, but many can add up."""
    subject, start = f"Counting {len(pairings):,} pairings", process_time()
    check_work(len(pairings) * _STEPS_A_PAIRING, subject)
    for pairing in pairings:
        limits.SECONDS.check(process_time() - start, subject)
        yield pairing


def odds_reports(everything: Sequence[Planned], deck: Deck) -> list[Report]:
    reports = []
    for at, planned in enumerate(paced(everything)):
        pairing = planned.pairing
        if not pairing.is_group:
            reports.append(_report(planned, deck))
        elif not pairing.is_follower:
            members = [each.pairing.other for each in everything[at : at + pairing.request.targets]]
            reports.append(with_group(_report(planned, deck), members))
    return reports


def _report(planned: Planned, deck: Deck) -> Report:
    report, odds = preview(planned), odds_of(planned, deck)
    values, headline = chances(odds), odds.names[0]
    # Outcomes add up to the headline, so beside them it needs no row of its own.
    shown = [name for name in odds.names if "." in name]
    shown = shown or [headline, *(name for name in odds.names if name not in ("hit", "success"))]
    rows = [
        *report.rows,
        *(chance_row(name.split(".")[-1].title(), values[name]) for name in shown),
    ]
    if losses := odds.losses():
        values["mean_loss"] = mean(losses)
        some = f"at most {max(losses)}; none {chance_text(1 - chance_of(losses, bool))} of the time"
        rows.append(Row("Mean loss", mean_text(values["mean_loss"]), some))
    notes = list(report.notes)
    if planned.plan.needs.cards and len(deck.pile) < len(CARDS):
        notes.append(f"From the {len(deck.pile)} cards in the draw pile; --fresh for a full deck.")
    verdict = f"{chance_text(values[headline])} to {'hit' if headline == 'hit' else 'succeed'}"
    facts = odds_facts(values) | identities(planned.pairing)
    return report._replace(verdict=verdict, rows=rows, facts=facts, notes=notes)
