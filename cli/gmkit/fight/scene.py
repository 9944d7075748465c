"""Everything in play: a value that is replaced and never edited."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from gmkit.dice.cards import Card, Deck, in_order
from gmkit.games import game_of
from gmkit.games.common.block import Block, unnumbered
from gmkit.record import Record, replace


class History(Record):
    """Where this scene stands among those that can be undone and redone."""

    step: int = 0
    oldest: int = 0
    newest: int = 0
    id: str = ""
    """The id of the step that made it. Two copies of a campaign share numbers, but not ids."""
    parent: str = ""
    """The id of the step before."""
    command: str = ""
    recap: str = ""


class Turns(Record):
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
            now=_following(self.now, ids),
            acted=_following(self.acted, ids),
            passed_over=_following(self.passed_over, ids),
            used=self.used,
            attacks=tuple((ids.get(who, who), weapon) for who, weapon in self.attacks),
            targets=_following(self.targets, ids),
            points=_following(self.points, ids),
            delayed=_following(self.delayed, ids),
        )


def _following(listed: Iterable[str], ids: Mapping[str, str]) -> tuple[str, ...]:
    changed = (ids.get(who, who) for who in listed)
    return tuple(who for who in changed if who)


class Scene(Record):
    round: int = 1
    characters: Mapping[str, Block] = MappingProxyType({})
    """By id, in the order that they came in."""
    labels: tuple[str, ...] = ()
    """The id of every numbered copy that there has been, so that none is used twice."""
    absent: tuple[str, ...] = ()
    """The players who have left during this scene."""
    order: tuple[str, ...] = ()
    """Those whom the GM has put first."""
    turns: Turns | None = None
    """None until `next` is used."""
    handles: Mapping[str, str] = MappingProxyType({})
    deck: Deck = Deck()
    hands: Mapping[str, Sequence[Card]] = MappingProxyType({})
    history: History = History()

    def put(self, blocks: Iterable[Block]) -> "Scene":
        changed = {block.id: block for block in blocks}
        return replace(self, characters={**self.characters, **changed})

    def has_acted(self, who: str) -> bool:
        """Tell whether a character has had its turn in this round."""
        if self.turns is None:
            return False
        if who in self.turns.now:
            return self.turns.used
        return who in self.turns.acted

    def hides_hand(self, who: str) -> bool:
        block = self.characters[who]
        return game_of(block).hides_hand(block)

    def secret_cards(self) -> list[Card]:
        """Return the cards of the secret hands, and those that were discarded from them."""
        secret = list(self.deck.face_down)
        for who, cards in self.hands.items():
            if self.hides_hand(who):
                secret += cards
        return secret

    def deck_as_seen(self) -> Deck:
        """Return the deck as the players know it: any secret card may still be in the pile."""
        secret = self.secret_cards()
        face_up = (card for card in self.deck.discards if card not in secret)
        return Deck(in_order([*self.deck.pile, *secret]), tuple(face_up))

    def with_hand(self, who: str, cards: Sequence[Card]) -> "Scene":
        hands = {**self.hands, who: cards}
        return replace(self, hands={holder: held for holder, held in hands.items() if held})

    def without(self, ids: Iterable[str]) -> "Scene":
        """Take these characters out. Whoever leaves discards their hand."""
        gone, deck = set(ids), self.deck
        for who, cards in self.hands.items():
            if who in gone:
                deck = deck.discard(cards, self.hides_hand(who))
        return replace(
            self,
            characters={who: block for who, block in self.characters.items() if who not in gone},
            deck=deck,
            hands={who: cards for who, cards in self.hands.items() if who not in gone},
            handles={who: handle for who, handle in self.handles.items() if who not in gone},
            order=tuple(who for who in self.order if who not in gone),
        )

    def renamed(self, old_id: str, name: str) -> "Scene":
        renamed = replace(self.characters[old_id], name=name)
        ids = {old_id: renamed.id}
        blocks = {**self.characters, old_id: renamed}.values()
        return replace(
            self,
            characters={block.id: block.following(ids) for block in blocks},
            labels=_numbered([*self.labels, *self.characters, renamed.id]),
            hands={ids.get(who, who): cards for who, cards in self.hands.items()},
            handles={ids.get(who, who): handle for who, handle in self.handles.items()},
            order=_following(self.order, ids),
            turns=self.turns and self.turns.following({renamed.id: "", **ids}),
        )

    def given_away(self) -> list[Block]:
        """Return the hidden copies whose numbers the players can tell are missing."""
        highest_seen: dict[str, int] = {}
        for who, block in self.characters.items():
            family, number = unnumbered(who)
            if number and not block.hidden:
                highest_seen[family] = max(number, highest_seen.get(family, 0))
        gaps = []
        for who, block in self.characters.items():
            family, number = unnumbered(who)
            if block.hidden and (number or 1) < highest_seen.get(family, 0):
                gaps.append(block)
        return gaps


def _numbered(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(who for who in dict.fromkeys(ids) if unnumbered(who)[1] is not None)
