"""The 54 cards and the piles that they lie in."""

from collections.abc import Callable, Iterable, Sequence

from gmkit.errors import InputError
from gmkit.record import Record
from gmkit.words import plain, plural, quote

Card = str
"""`10H` or `RJ`; or a bare rank, when a GM types no suit."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
RED_JOKER, BLACK_JOKER = "RJ", "BJ"
CARDS = (*(rank + suit for suit in SUITS for rank in RANKS), RED_JOKER, BLACK_JOKER)

_SUIT_SIGNS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
_NAMES = {"REDJOKER": RED_JOKER, "BLACKJOKER": BLACK_JOKER}
_RANK_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "T": "10"}


def rank_of(card: Card) -> str:
    return card[:-1] if card.endswith(SUITS) else card


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    wanted = set(cards)
    return tuple(card for card in CARDS if card in wanted)


def read_card(word: str) -> Card:
    typed = "".join(filter(str.isalnum, plain(word).translate(_SUIT_SIGNS).upper()))
    rank = rank_of(typed)
    card = _NAMES.get(typed) or _RANK_NAMES.get(rank, rank) + typed[len(rank) :]
    if (card not in CARDS and card not in RANKS) or plain(word).startswith("-"):
        raise InputError(
            f"{quote(word)} is not a card. Give a rank (A, 2 to 10, J, Q, K) with or without "
            "a suit (S, H, D, C), or RJ or BJ for a joker."
        )
    return card


def refuse_twins(cards: Sequence[Card]) -> None:
    """Refuse cards that could not be on the table together from one deck."""
    ranks = [rank_of(card) for card in cards]
    for card in cards:
        if (card in CARDS and cards.count(card) > 1) or ranks.count(rank_of(card)) > len(SUITS):
            raise InputError(f"--cards has {card} more often than one deck does.")


class Draw(Record):
    """One side's flip. A side that draws no cards keeps None."""

    cards: int = 0
    best: bool = True


class Deck(Record):
    """The piles have no order: each card is picked as it is drawn, so no file tells the next."""

    pile: tuple[Card, ...] = CARDS
    discards: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()
    """The discards that came from secret hands."""

    def need(self, count: int) -> None:
        free = len(self.pile) + len(self.discards)
        if count > free:
            raise InputError(
                f"That takes {plural(count, 'card')}, and only {free} are outside the hands. "
                "Play some with 'gmkit hand play'."
            )

    def draw(self, count: int, below: Callable[[int], int]) -> tuple[tuple[Card, ...], "Deck"]:
        """Return the cards drawn, and the deck without them.

        An empty pile takes in the discards.
        """
        self.need(count)
        pile, discards, face_down = list(self.pile), self.discards, self.face_down
        drawn = []
        for _ in range(count):
            if not pile:
                pile, discards, face_down = list(in_order(discards)), (), ()
            drawn.append(pile.pop(below(len(pile))))
        return tuple(drawn), Deck(tuple(pile), discards, face_down)

    def discard(self, cards: Sequence[Card], secretly: bool = False) -> "Deck":
        face_down = (*self.face_down, *cards) if secretly else self.face_down
        return Deck(self.pile, (*self.discards, *cards), face_down)

    def shuffled(self) -> "Deck":
        return Deck(in_order(self.pile + self.discards))


Kept = tuple[Card | None, Card | None]
