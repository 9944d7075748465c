"""Exact odds of the cards kept, drawing without replacement."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

from gmkit.dice.cards import Deck, Draw, Kept, rank_of
from gmkit.record import Record


class _Pile(Record):
    """A pile has the places of its cards' ranks, sorted, and how many each flip takes from it."""

    ranks: Sequence[int]
    first: int
    second: int


class _Reach(Record):
    """A flip keeps this rank if its cards are all within the span, and need the whole of it."""

    span: range
    kept: str | None


@lru_cache(maxsize=64)
def kept_weights(
    deck: Deck, order: tuple[str, ...], first: Draw, second: Draw
) -> Mapping[Kept, int]:
    """Count the ways in which two flips, one after the other, keep each pair of ranks.

    `order` is the ranks from worst to best. What the draw pile cannot supply comes from the
    discards.
    """
    deck.need(first.cards + second.cards)
    first_drawn = min(first.cards, len(deck.pile))
    second_drawn = min(second.cards, len(deck.pile) - first_drawn)
    pile = _Pile(_places(deck.pile, order), first_drawn, second_drawn)
    discards = _Pile(
        _places(deck.discards, order), first.cards - first_drawn, second.cards - second_drawn
    )
    our_reaches = _reaches(first, order)
    their_reaches = _reaches(second, order)

    # within[i][j]: the deals whose flips stay inside their i-th and j-th reach. The deals that
    # keep a given pair are what one more rank on both sides adds.
    within = [[0] * (len(their_reaches) + 1) for _ in range(len(our_reaches) + 1)]
    weights = {}
    for i, ours in enumerate(our_reaches, 1):
        for j, theirs in enumerate(their_reaches, 1):
            spans = ours.span, theirs.span
            within[i][j] = _deals(pile, *spans) * _deals(discards, *spans)
            ways = within[i][j] - within[i - 1][j] - within[i][j - 1] + within[i - 1][j - 1]
            if ways:
                weights[ours.kept, theirs.kept] = ways
    return weights


def _places(cards: Sequence[str], order: Sequence[str]) -> list[int]:
    return sorted(order.index(rank_of(card)) for card in cards)


def _reaches(draw: Draw, order: Sequence[str]) -> list[_Reach]:
    """Return ever wider spans of ranks, each with the rank that it makes the flip keep."""
    count = len(order)
    if not draw.cards:
        return [_Reach(range(count), None)]
    if draw.best:
        return [_Reach(range(place + 1), order[place]) for place in range(count)]
    return [_Reach(range(place, count), order[place]) for place in reversed(range(count))]


def _deals(pile: _Pile, ours: range, theirs: range) -> int:
    """Count the ways to deal both flips from a pile, each within its own span of ranks."""

    def inside(start: int, stop: int) -> int:
        return max(bisect_left(pile.ranks, stop) - bisect_left(pile.ranks, start), 0)

    shared = inside(max(ours.start, theirs.start), min(ours.stop, theirs.stop))
    only_ours = inside(ours.start, ours.stop) - shared
    all_theirs = inside(theirs.start, theirs.stop)
    deals = 0
    for taken in range(min(pile.first, shared) + 1):
        our_hands = comb(shared, taken) * comb(only_ours, pile.first - taken)
        deals += our_hands * comb(all_theirs - taken, pile.second)
    return deals
