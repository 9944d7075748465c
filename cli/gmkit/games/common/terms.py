"""Sums that remember where each number came from."""

from collections.abc import Iterable

from gmkit.record import Record


class Term(Record):
    value: int
    source: str = ""


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)
