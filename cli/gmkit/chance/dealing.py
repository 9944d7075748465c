"""Where a command's cards and dice come from, and how one pairing's are remembered."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gmkit.chance.cards import Card, Deck, read_card, refuse_twins
from gmkit.chance.dice import Dice, RandomDice, Typed, TypedDice, read_faces, split_typed


class Chance:
    """A generator; or the cards and dice that came up at a real table, as the GM typed them."""

    def __init__(
        self, seed: int | None = None, cards: str | None = None, dice: str | None = None
    ) -> None:
        self.random = RandomDice(seed)
        self._dice = None if dice is None else TypedDice(read_faces(dice))
        self.dice: Dice = self._dice or self.random
        self._cards = [read_card(word) for word in split_typed(_one_word_jokers(cards or ""))]
        self._tally = None if cards is None else Typed("--cards", len(self._cards), "card", "cards")
        self._spare_cards = self._spare_dice = False

    def flip(self, deck: Deck, count: int) -> tuple[Sequence[Card], Deck]:
        """The cards, and the deck once they are discarded. Typed cards leave it alone."""
        if self._tally:
            typed = self._cards[self._tally.take(count)]
            refuse_twins(typed)
            return typed, deck
        drawn, deck = deck.draw(count, self.random.below)
        return drawn, deck.discard(drawn)

    def expect(self, cards: int, dice: int) -> None:
        """The least that the whole command takes, so that one error can give the full count."""
        if self._tally:
            self._tally.expected = cards
        if self._dice:
            self._dice.expected = dice

    def skip(self, *, cards: bool = False, dice: bool = False) -> None:
        """A step did not happen, so what was typed for it is spare."""
        self._spare_cards |= cards
        self._spare_dice |= dice

    def finish(self) -> None:
        if self._tally and not self._spare_cards:
            self._tally.refuse_spares()
        if self._dice and not self._spare_dice:
            self._dice.refuse_spares()


class Draws(NamedTuple):
    """What one pairing flipped and threw, by the name of the step."""

    cards: Mapping[str, Sequence[Card]] = MappingProxyType({})
    dice: Mapping[str, Sequence[int]] = MappingProxyType({})


class Dealer:
    """Serves one pairing. A step that is among the `earlier` draws comes up the same again."""

    def __init__(self, chance: Chance, deck: Deck, earlier: Draws | None = None) -> None:
        self.deck, self.skip = deck, chance.skip
        self.reshuffled = False
        self._chance = chance
        self._cards = dict(earlier.cards) if earlier else {}
        self._dice = dict(earlier.dice) if earlier else {}

    @property
    def draws(self) -> Draws:
        return Draws(self._cards, self._dice)

    def flip(self, step: str, count: int, keep_last: bool = False) -> Sequence[Card]:
        """All the cards of a flip or duel at once, since none is discarded until it is over.

        If fewer are wanted than came up before, they are the first of those, or the last.
        """
        if len(earlier := self._cards.get(step, ())) > count:
            self._cards[step] = earlier[len(earlier) - count :] if keep_last else earlier[:count]
        if len(self._cards.get(step, ())) != count:
            before = self.deck
            self._cards[step], self.deck = self._chance.flip(before, count)
            self.reshuffled |= self.deck != before and count > len(before.pile)
        return self._cards.get(step, ())

    def dice(self, step: str) -> Dice:
        if self._dice.get(step):
            return TypedDice(self._dice[step])
        faces: list[int] = []
        self._dice[step] = faces
        return _Recorder(self._chance.dice, faces)


class _Recorder:
    def __init__(self, dice: Dice, faces: list[int]) -> None:
        self._dice, self._faces = dice, faces

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = self._dice.throw(count, faces)
        self._faces += thrown
        return thrown


def _one_word_jokers(cards: str) -> str:
    return re.sub(r"(?i)\s+(?=joker)", "", cards) if " " in cards else cards
