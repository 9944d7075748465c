"""Where cards and dice come from: a generator, what the GM typed, or an earlier draw."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import TYPE_CHECKING, Protocol

from gmkit import limits
from gmkit.dice.cards import Card, Deck, read_card, refuse_twins
from gmkit.errors import InputError
from gmkit.record import Record, replace
from gmkit.words import as_number, is_number, plain, plural, quote

if TYPE_CHECKING:
    from random import Random

D6, D10, FATE = range(1, 7), range(1, 11), range(-1, 2)


class Dice(Protocol):
    def throw(self, count: int, faces: range) -> list[int]: ...


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._thrown = 0

    @cached_property
    def _generator(self) -> "Random":
        from random import Random

        return Random(self._seed)

    def below(self, size: int) -> int:
        # random() is the one method whose sequence Python promises never to change.
        return int(self._generator.random() * size)

    def throw(self, count: int, faces: range) -> list[int]:
        self._thrown += count
        limits.THROWS.check(self._thrown, "That roll")
        return [faces[self.below(len(faces))] for _ in range(count)]


class Typed:
    """Keeps count of results typed in from a real table."""

    def __init__(self, flag: str, given: int, one: str, many: str) -> None:
        self._flag, self._given, self._units = flag, given, (one, many)
        self.used = 0
        self.expected = 0
        """The least that the whole command needs, so that one error gives the full count."""

    def take(self, count: int) -> slice:
        self.used += count
        if self.used > self._given:
            raise self._wrong_count(max(self.used, self.expected))
        return slice(self.used - count, self.used)

    def refuse_spares(self) -> None:
        if self.used < self._given:
            raise self._wrong_count(self.used)

    def _wrong_count(self, needed: int) -> InputError:
        needs = plural(needed, *self._units)
        return InputError(f"This needs {needs}, but {self._flag} gives {self._given:,}.")


class TypedDice(Typed):
    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__("--dice", len(faces), "die", "dice")
        self._faces = faces

    def throw(self, count: int, faces: range) -> list[int]:
        thrown = list(self._faces[self.take(count)])
        for face in thrown:
            if face not in faces:
                hint = " Type 10 for its 0." if face == 0 and faces == D10 else ""
                raise InputError(
                    f"--dice has a {face}, but that die shows {faces[0]} to {faces[-1]:,}.{hint}"
                )
        return thrown


def split_typed(text: str) -> list[str]:
    return plain(text).replace(",", " ").replace(";", " ").split()


def read_faces(text: str) -> list[int]:
    words = [{"+": "1", "-": "-1"}.get(word, word) for word in split_typed(text)]
    for word in words:
        if not is_number(word):
            raise InputError(f"--dice takes the faces shown, like 2,1,5; {quote(word)} is not one.")
    return [as_number(word) for word in words]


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

    def flip(self, deck: Deck, count: int, beside: Sequence[Card]) -> tuple[Sequence[Card], Deck]:
        """Return the cards, and the deck once they are discarded. Typed cards leave it alone.

        None of them is among those that they lie `beside` on the table.
        """
        if self._tally:
            typed = self._cards[self._tally.take(count)]
            refuse_twins([*beside, *typed])
            return typed, deck
        in_pile = [card for card in beside if card in deck.pile]
        discarded = [card for card in beside if card in deck.discards]
        rest = Deck(
            pile=tuple(card for card in deck.pile if card not in beside),
            discards=tuple(card for card in deck.discards if card not in beside),
            face_down=tuple(card for card in deck.face_down if card not in beside),
        )
        drawn, rest = rest.draw(count, self.random.below)
        return drawn, replace(rest, pile=(*rest.pile, *in_pile)).discard([*discarded, *drawn])

    def expect(self, cards: int, dice: int) -> None:
        """Note the least that the command takes, so that one error can give the full count."""
        if self._tally:
            self._tally.expected = cards
        if self._dice:
            self._dice.expected = dice

    def skip(self, *, cards: bool = False, dice: bool = False) -> None:
        """Allow spare cards or dice, since the step that they were typed for did not happen."""
        self._spare_cards |= cards
        self._spare_dice |= dice

    def finish(self) -> None:
        if self._tally and not self._spare_cards:
            self._tally.refuse_spares()
        if self._dice and not self._spare_dice:
            self._dice.refuse_spares()


class Draws(Record):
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

    def flip(self, **counts: int) -> list[Sequence[Card]]:
        """Return each step's cards. Those that came up before stay, and any more are drawn.

        They are drawn all at once, since none is discarded until the flip or duel is over.
        """
        held = {step: self._cards.get(step, ()) for step in counts}
        lacking = {step: max(count - len(held[step]), 0) for step, count in counts.items()}
        if count := sum(lacking.values()):
            before, on_table = self.deck, [card for cards in held.values() for card in cards]
            drawn, self.deck = self._chance.flip(before, count, on_table)
            self.reshuffled |= self.deck != before and count > len(before.pile)
            new = iter(drawn)
            for step in filter(lacking.get, counts):
                self._cards[step] = [*held[step], *islice(new, lacking[step])]
        return [self._cards.get(step, ())[:count] for step, count in counts.items()]

    def dice(self, step: str) -> Dice:
        faces = self._dice[step] = list(self._dice.get(step, ()))
        return _Recorder(self._chance.dice, faces)


class _Recorder:
    """Gives the faces that came up before, and throws and notes any more."""

    def __init__(self, dice: Dice, faces: list[int]) -> None:
        self._dice, self._faces, self._used = dice, faces, 0

    def throw(self, count: int, faces: range) -> list[int]:
        earlier = self._faces[self._used : self._used + count]
        new = self._dice.throw(count - len(earlier), faces)
        self._faces += new
        self._used += count
        return TypedDice(earlier).throw(len(earlier), faces) + new


def _one_word_jokers(cards: str) -> str:
    return re.sub(r"(?i)\s+(?=joker)", "", cards) if " " in cards else cards
