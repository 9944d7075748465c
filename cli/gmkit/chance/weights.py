"""Exact distributions as whole-number weights, reduced to fractions only at the end."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import TypeVar

from gmkit import limits

Case = TypeVar("Case", bound=Hashable)
Group = TypeVar("Group", bound=Hashable)
Weights = Mapping[int, int]

STEPS_A_SECOND = 3_000_000
"""Loop steps on small numbers that a modest laptop manages; work is estimated in these."""


def check_work(steps: float, subject: str) -> None:
    limits.SECONDS.check(steps / STEPS_A_SECOND, subject)


def regroup(cases: Mapping[Case, int], rule: Callable[[Case], Group]) -> dict[Group, int]:
    """Passes each distinct case through a rule."""
    groups: dict[Group, int] = defaultdict(int)
    for case, weight in cases.items():
        groups[rule(case)] += weight
    return dict(groups)


def branch(
    cases: Mapping[Case, int], then: Callable[[Case], Mapping[Group, int]]
) -> dict[Group, int]:
    """Follows each case with a further throw, which may differ from case to case."""
    branches = [(weight, then(case)) for case, weight in cases.items()]
    sizes = [sum(after.values()) for _, after in branches]
    common = lcm(*sizes)
    groups: dict[Group, int] = defaultdict(int)
    for (weight, after), size in zip(branches, sizes, strict=True):
        scale = weight * (common // size)
        for group, ways in after.items():
            groups[group] += scale * ways
    return dict(groups)


def chance(cases: Mapping[Case, int], happens: Callable[[Case], object]) -> Fraction:
    ways = sum(weight for case, weight in cases.items() if happens(case))
    return Fraction(ways, sum(cases.values()))


def mean(weights: Weights) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weights.items()), sum(weights.values()))


def mean_tries(first: Weights, later: Weights, goal: int) -> Fraction | None:
    """How many throws it takes on average for their sum to reach a goal, if it ever does."""
    if goal <= 0:
        return Fraction(0)
    short = regroup(first, lambda value: max(goal - value, 0))
    if set(short) == {0}:
        return Fraction(1)
    if not any(later):
        return None
    ways, scale = _tries_table(_reduced(later, goal), goal)
    rest = sum(weight * ways[left] for left, weight in short.items())
    return 1 + Fraction(rest, scale * sum(short.values()))


def _reduced(weights: Weights, goal: int) -> tuple[tuple[int, int], ...]:
    capped = regroup(weights, lambda value: min(value, goal))
    common = gcd(*capped.values())
    return tuple(sorted((value, weight // common) for value, weight in capped.items()))


@lru_cache(maxsize=8)
def _tries_table(weights: tuple[tuple[int, int], ...], goal: int) -> tuple[list[int], int]:
    """The mean tries for each goal up to this one, all over one denominator."""
    gains = [(value, weight) for value, weight in weights if value]
    moving = sum(weight for _, weight in gains)
    depth = -(-goal // gains[0][0])
    bits = depth * moving.bit_length()
    check_work(goal * (len(gains) + 2) * (1 + bits / 1500) + (bits / 300) ** 2, "That much health")
    scale = moving**depth
    one_try = scale * sum(weight for _, weight in weights)
    ways = [0]
    for left in range(1, goal + 1):
        onward = sum(weight * ways[left - value] for value, weight in gains if value < left)
        ways.append((one_try + onward) // moving)
    return ways, scale
