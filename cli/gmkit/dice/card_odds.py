"""Exact odds of the cards kept, drawing without replacement."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

from gmkit.dice.cards import Deck, Draw, Kept, rank_of


@lru_cache(maxsize=64)
def kept_weights(
    deck: Deck, order: tuple[str, ...], first: Draw, second: Draw
) -> Mapping[Kept, int]:
    """Count the ways in which two flips, one after the other, keep each pair of ranks.

    `order` is the ranks from worst to best. What the draw pile cannot supply comes from the
    discards.
    """
    deck.need(first.cards + second.cards)
    from_pile = min(first.cards, len(deck.pile))
    then_from_pile = min(second.cards, len(deck.pile) - from_pile)
    shares = (
        (deck.pile, from_pile, then_from_pile),
        (deck.discards, first.cards - from_pile, second.cards - then_from_pile),
    )
    piles = [(sorted(order.index(rank_of(c)) for c in cards), a, b) for cards, a, b in shares]
    reaches = [_reaches(draw, len(order)) for draw in (first, second)]

    # within[i][j]: the deals whose flips stay inside their i-th and j-th reach. The deals that
    # keep a given pair are what one more rank on both sides adds.
    within = [[0] * (len(reaches[1]) + 1) for _ in range(len(reaches[0]) + 1)]
    weights = {}
    for i, (ours, our_rank) in enumerate(reaches[0], 1):
        for j, (theirs, their_rank) in enumerate(reaches[1], 1):
            within[i][j] = _deals(*piles[0], ours, theirs) * _deals(*piles[1], ours, theirs)
            ways = within[i][j] - within[i - 1][j] - within[i][j - 1] + within[i - 1][j - 1]
            if ways:
                ranks = [None if rank is None else order[rank] for rank in (our_rank, their_rank)]
                weights[ranks[0], ranks[1]] = ways
    return weights


def _reaches(draw: Draw, ranks: int) -> list[tuple[range, int | None]]:
    """Return ever wider spans of ranks, each with the rank that a flip needing it all keeps."""
    if not draw.cards:
        return [(range(ranks), None)]
    if draw.best:
        return [(range(rank + 1), rank) for rank in range(ranks)]
    return [(range(rank, ranks), rank) for rank in reversed(range(ranks))]


def _deals(pile: Sequence[int], first: int, second: int, ours: range, theirs: range) -> int:
    def inside(start: int, stop: int) -> int:
        return max(bisect_right(pile, stop - 1) - bisect_right(pile, start - 1), 0)

    shared = inside(max(ours.start, theirs.start), min(ours.stop, theirs.stop))
    only_ours, all_theirs = (
        inside(ours.start, ours.stop) - shared,
        inside(theirs.start, theirs.stop),
    )
    return sum(
        comb(shared, taken) * comb(only_ours, first - taken) * comb(all_theirs - taken, second)
        for taken in range(min(first, shared) + 1)
    )
