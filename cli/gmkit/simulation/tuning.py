"""Finds the values of a number over which a fight goes from easy to hopeless."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from random import Random
from typing import TypeVar

from gmkit.record import replace
from gmkit.simulation.lineup import Lineup
from gmkit.simulation.runs import Grade, Run, Tally

Value = TypeVar("Value")

_TRIAL_FIGHTS = 300
_MOST_DOUBLINGS = 7
_USUAL_ROWS = 8
_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)


def across_the_verdicts(
    run: Run, now: int, lineup_at: Callable[[int], Lineup | None]
) -> dict[int, Tally]:
    """Tally a few values, and then close in on where Fair ends.

    `lineup_at` gives nothing for a value that the number cannot have.
    """
    lineup_of = cache(lineup_at)
    trial = replace(run, fights=min(run.fights, _TRIAL_FIGHTS), random=Random(0).random)

    @cache
    def grade_at(value: int) -> Grade | None:
        lineup = lineup_of(value)
        return trial.tally(lineup).grade if lineup else None

    def tallied(*values: int) -> dict[int, Tally]:
        return run.tally_each({one: lineup for one in values if (lineup := lineup_of(one))})

    grades = {value: grade_at(value) for way in (-1, 1) for value in _outward(now, way, grade_at)}
    low, high = _changing_part({value: grade for value, grade in grades.items() if grade})
    step = next(
        (one for one in _STEPS if (high - low) / one <= _USUAL_ROWS), (high - low) // _USUAL_ROWS
    )
    between = range(low - low % step + step, high, step)
    tallies = tallied(low, *between, *([high] if high > low else []))
    while gap := _gap_after_fair(tallies):
        if not (middle := tallied(sum(gap) // 2)):
            break
        tallies |= middle
    return dict(sorted(tallies.items()))


def _outward(now: int, way: int, grade_at: Callable[[int], Grade | None]) -> list[int]:
    """Go ever further from the present value, until the verdict or the number is at an end."""
    values, step, first = [now], max(abs(now) // 4, 1), grade_at(now)
    for _ in range(_MOST_DOUBLINGS):
        value = values[-1] + way * step
        while step > 1 and grade_at(value) is None:
            step //= 2
            value = values[-1] + way * step
        if (grade := grade_at(value)) is None:
            break
        values.append(value)
        if grade is not first and not Grade.EASY < grade < Grade.HOPELESS:
            break
        step *= 2
    return values


def _changing_part(grades: Mapping[int, Grade]) -> tuple[int, int]:
    """Return the ends of a range, without the stretches at either end that have one verdict."""
    values = sorted(grades)
    if len(set(grades.values())) > 1:
        while grades[values[0]] is grades[values[1]]:
            del values[0]
        while grades[values[-1]] is grades[values[-2]]:
            del values[-1]
    return values[0], values[-1]


def _gap_after_fair(tallies: Mapping[int, Tally]) -> tuple[int, int] | None:
    """Find neighbours of which only one is Fair or easier, with values yet untried between them."""
    for low, high in pairwise(sorted(tallies)):
        is_an_edge = (tallies[low].grade <= Grade.FAIR) != (tallies[high].grade <= Grade.FAIR)
        if is_an_edge and high - low > max(1, abs(low) // 20):
            return low, high
    return None


def hardest_fair(tallies: Mapping[Value, Tally]) -> Value | None:
    """Return the hardest value that is Fair; or, if none is, the hardest that is Easy."""

    def hardness(value: Value) -> tuple[Grade, float, int]:
        tally = tallies[value]
        rounds = sum(length * fights for length, fights in tally.rounds.items())
        return tally.grade, tally.any_down - tally.wins, rounds

    fair = [value for value, tally in tallies.items() if tally.grade <= Grade.FAIR]
    return max(fair, key=hardness, default=None)
