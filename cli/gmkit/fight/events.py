"""What an action brought about."""

from typing import Literal, NamedTuple

from gmkit.fight.pairing import Applied, Pairing
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import Outcome, Plan


class Planned(NamedTuple):
    pairing: Pairing
    plan: Plan
    idle: tuple[tuple[str, Block], ...] = ()
    """The conditions given for this pairing that change nothing in it, each with its bearer."""


class Skipped(NamedTuple):
    """The actor was in no state to act; or, with no `state`, its target was already out."""

    pairing: Pairing
    state: str = ""


class Resolved(NamedTuple):
    planned: Planned
    outcome: Outcome
    target: Block | None
    """As it now stands, if it is in the scene."""
    applied: Applied | None
    taken: int = 0
    """The health that the target has just lost, or below 0 regained."""
    spent: tuple[Condition, ...] = ()
    """The actor's conditions that ended with it."""
    reshuffled: bool = False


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
