"""Sums that remember where each number came from."""

from collections.abc import Iterable
from typing import NamedTuple


class Term(NamedTuple):
    value: int
    source: str = ""


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)
