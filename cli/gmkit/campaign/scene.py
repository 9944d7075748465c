"""Everything in play: a value that commands replace and never edit."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from gmkit.chance.cards import Card, Deck
from gmkit.games.block import Block


class History(NamedTuple):
    """Where this state stands among those that can be undone and redone."""

    step: int = 0
    oldest: int = 0
    newest: int = 0
    command: str = ""
    recap: str = ""


class Scene(NamedTuple):
    round: int = 1
    characters: Mapping[str, Block] = MappingProxyType({})
    """By id, in the order that they came in."""
    labels: Sequence[str] = ()
    """The id of every numbered copy that there has been, so that none is used twice."""
    deck: Deck = Deck()
    hands: Mapping[str, Sequence[Card]] = MappingProxyType({})
    last: Sequence[Mapping[str, Any]] = ()
    """The parts of the last contest, as stored: only `gmkit last` needs them read."""
    history: History = History()

    def put(self, blocks: Iterable[Block]) -> "Scene":
        characters = {**self.characters, **{block.id: block for block in blocks}}
        return self._replace(characters=characters, last=self._last_after_healing(characters))

    def _last_after_healing(self, characters: Mapping[str, Block]) -> list[Mapping[str, Any]]:
        """Notes what is no longer there of each blow, so that no correction gives it back."""
        left = {who: block.wounds for who, block in characters.items()}
        parts = []
        for part in reversed(self.last):
            who, applied = str(part.get("target")), part.get("applied")
            if who in left and isinstance(applied, dict):
                wounds, healed = applied.get("wounds"), applied.get("healed", 0)
                if isinstance(wounds, int) and isinstance(healed, int):
                    gone = max(wounds - left[who], 0)
                    left[who] -= wounds - gone
                    part = {
                        **part,
                        "applied": applied | {"wounds": wounds - gone, "healed": healed + gone},
                    }
            parts.append(part)
        return parts[::-1]

    def has_secret_cards(self) -> bool:
        held = any(self.characters[who].stats.get("secret_hand") for who in self.hands)
        return held or bool(self.deck.face_down)

    def with_hand(self, who: str, cards: Sequence[Card]) -> "Scene":
        hands = {**self.hands, who: cards}
        return self._replace(hands={holder: held for holder, held in hands.items() if held})

    def without(self, ids: Iterable[str]) -> "Scene":
        """Whoever leaves discards their hand."""
        gone = set(ids)
        deck = self.deck
        for who, cards in self.hands.items():
            if who in gone:
                deck = deck.discard(cards, bool(self.characters[who].stats.get("secret_hand")))
        return self._replace(
            characters={who: block for who, block in self.characters.items() if who not in gone},
            deck=deck,
            hands={who: cards for who, cards in self.hands.items() if who not in gone},
            last=self._retargeted(dict.fromkeys(gone, "")),
        )

    def renamed(self, old: str, block: Block) -> "Scene":
        characters = (block if who == old else each for who, each in self.characters.items())
        return self._replace(
            characters={each.id: each for each in characters},
            hands={block.id if who == old else who: cards for who, cards in self.hands.items()},
            last=self._retargeted({old: block.id}),
        )

    def _retargeted(self, ids: Mapping[str, str]) -> list[Mapping[str, Any]]:
        return [
            {**part, "target": ids.get(target, target)}
            for part in self.last
            for target in [str(part.get("target", ""))]
        ]

    def next_round(self) -> tuple["Scene", list[tuple[Block, str]]]:
        """The new round, and whose conditions have just ended."""
        ended, blocks = [], []
        for block in self.characters.values():
            ended += [(block, held.name) for held in block.conditions if held.rounds == 1]
            left = (
                held._replace(rounds=held.rounds and held.rounds - 1)
                for held in block.conditions
                if held.rounds != 1
            )
            blocks.append(block._replace(conditions=tuple(left)))
        return self.put(blocks)._replace(round=self.round + 1), ended
