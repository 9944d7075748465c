"""What cards are worth, and which one a flip keeps."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from gmkit.chance.cards import BLACK_JOKER, RANKS, RED_JOKER, Card, Deck, Draw, rank_of
from gmkit.games.house_rules import HouseRules
from gmkit.games.voidmarked.effort import Effort
from gmkit.games.voidmarked.fields import CARD_VALUES
from gmkit.report import Part, Row, Span, cards_line

NO_FLIP = Effort(0, "")


class Flip(NamedTuple):
    cards: Sequence[Card]
    kept: Card | None
    total: int


class Values:
    def __init__(self, house: HouseRules) -> None:
        self._house = house

    @cached_property
    def worth(self) -> dict[str, int]:
        return {rank: int(rank) for rank in RANKS if rank.isdigit()} | self._house[CARD_VALUES]

    @cached_property
    def order(self) -> tuple[str, ...]:
        """Worst to best. The jokers keep the two ends, whatever they are worth."""
        return (BLACK_JOKER, *sorted(RANKS, key=self.worth.__getitem__), RED_JOKER)

    def total(self, effort: Effort, kept: Card | None) -> int:
        return effort.bonus + (self.worth[rank_of(kept)] if kept else 0)

    def flip(self, effort: Effort, cards: Sequence[Card]) -> Flip:
        keep = max if effort.best else min
        kept = keep(cards, key=lambda card: self.order.index(rank_of(card)), default=None)
        return Flip(cards, kept, self.total(effort, kept))

    def cases(
        self, deck: Deck, first: Effort, second: Effort = NO_FLIP
    ) -> Mapping[tuple[Card | None, Card | None], int]:
        from gmkit.chance.card_odds import kept_weights

        if not first.cards + second.cards:
            return {(None, None): 1}
        draws = (Draw(effort.cards, effort.best) for effort in (first, second))
        return kept_weights(deck, self.order, *draws)

    def totals(self, deck: Deck, effort: Effort) -> dict[int, int]:
        from gmkit.chance.weights import regroup

        totals = regroup(self.cases(deck, effort), lambda kept: self.total(effort, kept[0]))
        return dict(sorted(totals.items()))


def flip_row(label: str, effort: Effort, flip: Flip) -> Row:
    if flip.kept is None:
        return effort.row(label)
    spares = list(flip.cards)
    spares.remove(flip.kept)
    shown: list[Part] = [Span(flip.kept, "card")]
    if spares:
        shown += [" (", *cards_line(spares), ")"]
    return Row(label, flip.total, effort.line(shown))
