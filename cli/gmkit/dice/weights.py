"""Exact distributions as whole-number weights, reduced to fractions only at the end."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from math import lcm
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
    """Pass each distinct case through a rule."""
    groups: dict[Group, int] = defaultdict(int)
    for case, weight in cases.items():
        groups[rule(case)] += weight
    return dict(groups)


def branch(
    cases: Mapping[Case, int], then: Callable[[Case], Mapping[Group, int]]
) -> dict[Group, int]:
    """Follow each case with a further throw, which may differ from case to case."""
    branches = [(weight, then(case)) for case, weight in cases.items()]
    sizes = [sum(after.values()) for _, after in branches]
    common = lcm(*sizes)
    groups: dict[Group, int] = defaultdict(int)
    for (weight, after), size in zip(branches, sizes, strict=True):
        scale = weight * (common // size)
        for group, ways in after.items():
            groups[group] += scale * ways
    return dict(groups)
