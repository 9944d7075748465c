"""The cards and dice of one command, remembered step by step so that they can be replayed."""

import re
from collections.abc import Mapping, Sequence

from gmkit.chance.cards import Card, Deck, read_card, refuse_twins
from gmkit.chance.dice import Dice, RandomDice, Typed, TypedDice, read_faces, split_typed


class Memory:
    """What one contest flipped and threw, by the name of the step."""

    def __init__(
        self,
        cards: Mapping[str, Sequence[Card]] | None = None,
        dice: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        self.cards = {step: list(drawn) for step, drawn in (cards or {}).items()}
        self.dice = {step: list(faces) for step, faces in (dice or {}).items()}


class _Recorder:
    def __init__(self, dice: Dice, faces: list[int]) -> None:
        self._dice, self._faces = dice, faces

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = self._dice.throw(count, faces)
        self._faces += thrown
        return thrown


class Source:
    def __init__(
        self,
        deck: Deck,
        seed: int | None = None,
        cards: str | None = None,
        dice: str | None = None,
    ) -> None:
        self.deck = deck
        self.memory = Memory()
        self._reshuffled = False
        self._random = RandomDice(seed)
        self._dice = None if dice is None else TypedDice(read_faces(dice))
        self._cards = [read_card(word) for word in split_typed(_one_word_jokers(cards or ""))]
        self._tally = None if cards is None else Typed("--cards", len(self._cards), "card", "cards")
        self._spare_cards = self._spare_dice = False

    @property
    def fresh_dice(self) -> Dice:
        """Dice for a roll that is never replayed."""
        return self._dice or self._random

    def expect(self, cards: int, dice: int) -> None:
        if self._tally:
            self._tally.expected = cards
        if self._dice:
            self._dice.expected = dice

    def flip(self, step: str, count: int) -> list[Card]:
        """All the cards of a flip or duel at once, since none is discarded until it is over."""
        if len(self.memory.cards.get(step, ())) != count:
            self.memory.cards[step] = self._new_cards(count)
        return self.memory.cards.get(step, [])

    def dice(self, step: str) -> Dice:
        if step in self.memory.dice:
            return TypedDice(self.memory.dice[step])
        return _Recorder(self.fresh_dice, self.memory.dice.setdefault(step, []))

    def skip(self, *, cards: bool = False, dice: bool = False) -> None:
        """A step did not happen, so what was typed for it is spare."""
        self._spare_cards |= cards
        self._spare_dice |= dice

    def take_notes(self) -> list[str]:
        """What has happened to the deck since they were last taken."""
        reshuffled, self._reshuffled = self._reshuffled, False
        return ["The draw pile ran out, so the discards were shuffled in."] * reshuffled

    def finish(self) -> None:
        if self._tally and not self._spare_cards:
            self._tally.refuse_spares()
        if self._dice and not self._spare_dice:
            self._dice.refuse_spares()

    def _new_cards(self, count: int) -> list[Card]:
        if self._tally:
            typed = self._cards[self._tally.take(count)]
            refuse_twins(typed)
            return typed
        self._reshuffled |= count > len(self.deck.pile)
        drawn, deck = self.deck.draw(count, self._random.below)
        self.deck = deck.discard(drawn)
        return list(drawn)


def _one_word_jokers(cards: str) -> str:
    return re.sub(r"(?i)\s+(?=joker)", "", cards) if " " in cards else cards
