"""Chances and means as exact fractions."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd

from gmkit.dice.weights import Case, Weights, check_work, regroup


def chance_of(cases: Mapping[Case, int], happens: Callable[[Case], object]) -> Fraction:
    ways = sum(weight for case, weight in cases.items() if happens(case))
    return Fraction(ways, sum(cases.values()))


def mean(weights: Weights) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weights.items()), sum(weights.values()))


def mean_tries(first: Weights, later: Weights, goal: int) -> Fraction | None:
    """Return how many throws it takes on average for their sum to reach a goal, if it ever does."""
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
    """Return the mean tries for each goal up to this one, all over one denominator."""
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
