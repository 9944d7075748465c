"""What cards are worth, and which one a flip keeps."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmkit.dice.card_odds import Kept, kept_weights
from gmkit.dice.cards import BLACK_JOKER, RANKS, RED_JOKER, Card, Deck, Draw, rank_of
from gmkit.dice.weights import regroup
from gmkit.games.common.fields import HouseRules
from gmkit.games.voidmarked.effort import NO_FLIP, Effort
from gmkit.games.voidmarked.schema import CARD_VALUES


class Flip(NamedTuple):
    cards: Sequence[Card]
    kept: Card | None
    total: int


class Values(NamedTuple):
    worth: Mapping[str, int]
    order: tuple[str, ...]
    """Worst to best. The jokers keep the two ends, whatever they are worth."""

    def total(self, effort: Effort, kept: Card | None) -> int:
        return effort.bonus + (self.worth[rank_of(kept)] if kept else 0)

    def flip(self, effort: Effort, cards: Sequence[Card]) -> Flip:
        keep = max if effort.best else min
        kept = keep(cards, key=lambda card: self.order.index(rank_of(card)), default=effort.card)
        return Flip(cards, kept, self.total(effort, kept))

    def cases(self, deck: Deck, first: Effort, second: Effort = NO_FLIP) -> Mapping[Kept, int]:
        draws = (Draw(effort.cards, effort.best) for effort in (first, second))
        kept: Mapping[Kept, int] = {(None, None): 1}
        if first.cards + second.cards:
            kept = kept_weights(deck, self.order, *draws)
        return regroup(kept, lambda cards: (first.card or cards[0], second.card or cards[1]))

    def totals(self, deck: Deck, effort: Effort) -> dict[int, int]:
        totals = regroup(self.cases(deck, effort), lambda kept: self.total(effort, kept[0]))
        return dict(sorted(totals.items()))


def card_values(house: HouseRules) -> Values:
    worth = {rank: int(rank) for rank in RANKS if rank.isdigit()} | house.of(CARD_VALUES)
    return Values(worth, (BLACK_JOKER, *sorted(RANKS, key=worth.__getitem__), RED_JOKER))
