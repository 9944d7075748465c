"""Everything in play: a value that is replaced and never edited."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gmkit.dice.cards import Card, Deck
from gmkit.fight.pairing import Pairing, after_healing
from gmkit.games import game_of
from gmkit.games.common.block import Block, unnumbered


class History(NamedTuple):
    """Where this state stands among those that can be undone and redone."""

    step: int = 0
    oldest: int = 0
    newest: int = 0
    command: str = ""
    recap: str = ""


class Turns(NamedTuple):
    """The round so far. Whoever has left stays in it, so that coming back gives no second turn."""

    now: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    used: bool = False
    """Whether those who have the turn have made an attack or check in it."""
    attacks: tuple[tuple[str, str], ...] = ()
    """Who has attacked in this turn, and with what."""
    targets: tuple[str, ...] = ()
    """Those of the latest attack, in a game where the turn passes to them."""
    points: tuple[str, ...] = ()
    """Who has used each Action Point of this turn."""
    delayed: tuple[str, ...] = ()
    """Those who have chosen to act at the end of this round."""

    def following(self, ids: Mapping[str, str]) -> "Turns":
        """Change these ids. One that becomes empty is forgotten."""
        return Turns(
            _following(self.now, ids),
            _following(self.acted, ids),
            _following(self.passed_over, ids),
            self.used,
            tuple((ids.get(who, who), weapon) for who, weapon in self.attacks),
            _following(self.targets, ids),
            _following(self.points, ids),
            _following(self.delayed, ids),
        )


def _following(listed: Iterable[str], ids: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(filter(None, (ids.get(who, who) for who in listed)))


class Scene(NamedTuple):
    round: int = 1
    characters: Mapping[str, Block] = MappingProxyType({})
    """By id, in the order that they came in."""
    labels: Sequence[str] = ()
    """The id of every numbered copy that there has been, so that none is used twice."""
    deck: Deck = Deck()
    hands: Mapping[str, Sequence[Card]] = MappingProxyType({})
    last: Sequence[Pairing] = ()
    history: History = History()
    last_fault: str = ""
    """Why the last contest could not be read back, which is no reason to refuse the rest."""
    handles: Mapping[str, str] = MappingProxyType({})
    order: tuple[str, ...] = ()
    """Those whom the GM has put first."""
    turns: Turns | None = None
    """None until `next` is used."""

    def put(self, blocks: Iterable[Block]) -> "Scene":
        characters = {**self.characters, **{block.id: block for block in blocks}}
        in_last = (who for each in self.last for who in (each.actor_id, each.other_id))
        wounds = {who: characters[who].wounds for who in in_last if who in characters}
        return self._replace(characters=characters, last=after_healing(self.last, wounds))

    def hides_hand(self, who: str) -> bool:
        block = self.characters[who]
        return game_of(block).hides_hand(block)

    def has_secret_cards(self) -> bool:
        return any(map(self.hides_hand, self.hands)) or bool(self.deck.face_down)

    def with_hand(self, who: str, cards: Sequence[Card]) -> "Scene":
        hands = {**self.hands, who: cards}
        return self._replace(hands={holder: held for holder, held in hands.items() if held})

    def without(self, ids: Iterable[str]) -> "Scene":
        """Take these characters out. Whoever leaves discards their hand."""
        gone, deck = set(ids), self.deck
        left = dict.fromkeys(gone, "")
        for who, cards in self.hands.items():
            if who in gone:
                deck = deck.discard(cards, self.hides_hand(who))
        return self._replace(
            characters={who: block for who, block in self.characters.items() if who not in gone},
            deck=deck,
            hands={who: cards for who, cards in self.hands.items() if who not in gone},
            last=[pairing.following(left) for pairing in self.last],
            handles={who: handle for who, handle in self.handles.items() if who not in gone},
            order=tuple(who for who in self.order if who not in gone),
        )

    def renamed(self, old: str, name: str) -> "Scene":
        block = self.characters[old]._replace(name=name)
        ids = {old: block.id}
        characters = (block if who == old else each for who, each in self.characters.items())
        return self._replace(
            characters={each.id: each.following(ids) for each in characters},
            labels=_numbered([*self.labels, *self.characters, block.id]),
            hands={ids.get(who, who): cards for who, cards in self.hands.items()},
            last=[pairing.following(ids) for pairing in self.last],
            handles={ids.get(who, who): handle for who, handle in self.handles.items()},
            order=_following(self.order, ids),
            turns=self.turns and self.turns.following({block.id: "", **ids}),
        )

    def given_away(self) -> list[Block]:
        """Return the hidden copies whose numbers the players can tell are missing."""
        numbered = [(block, *unnumbered(who)) for who, block in self.characters.items()]
        highest_seen: dict[str, int] = {}
        for block, family, number in numbered:
            if number and not block.hidden:
                highest_seen[family] = max(number, highest_seen.get(family, 0))
        return [
            block
            for block, family, number in numbered
            if block.hidden and (number or 1) < highest_seen.get(family, 0)
        ]


def _numbered(ids: Iterable[str]) -> list[str]:
    return [who for who in dict.fromkeys(ids) if unnumbered(who)[1] is not None]
