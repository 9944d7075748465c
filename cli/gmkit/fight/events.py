"""What an action brought about."""

from typing import Literal, NamedTuple

from gmkit.fight.pairing import Pairing, Planned, Skipped
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import Outcome
from gmkit.games.common.effects import Healing, Loss


class Resolved(NamedTuple):
    planned: Planned
    outcome: Outcome
    pairing: Pairing
    """With its draws, and what has been applied."""
    target: Block | None
    """As it now stands, if it is in the scene and has something to lose."""
    taken: int = 0
    spent: tuple[str, ...] = ()
    """The actor's conditions that ended with it."""
    reshuffled: bool = False

    @property
    def loss(self) -> int:
        return sum(each.amount for each in self.outcome.effects if isinstance(each, Loss))

    @property
    def healing(self) -> int:
        return sum(each.amount for each in self.outcome.effects if isinstance(each, Healing))


class Ended(NamedTuple):
    bearer: Block
    condition: Condition


class Left(NamedTuple):
    block: Block


class Rested(NamedTuple):
    block: Block


class Bled(NamedTuple):
    bearer: Block
    """As it now stands."""
    condition: str
    loss: int
    taken: int
    """What that really took."""


class RoundBegan(NamedTuple):
    number: int


class Turned(NamedTuple):
    """Something became of these characters' turn."""

    what: Literal["began", "again", "put off", "out of turn", "spent", "none left"]
    blocks: tuple[Block, ...]


Event = Resolved | Skipped | Ended | Left | Rested | Bled | RoundBegan | Turned
