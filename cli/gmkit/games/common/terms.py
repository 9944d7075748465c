"""The numbers of a sum, each with its source, so that an answer can show its working."""

from collections.abc import Iterable

from gmkit.record import Record


class Term(Record):
    """A number in a sum, with where it came from."""

    value: int
    source: str = ""


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def nonzero(terms: Iterable[Term]) -> Terms:
    return tuple(term for term in terms if term.value)
