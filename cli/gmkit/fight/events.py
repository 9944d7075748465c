"""What an action brought about."""

from typing import Literal

from gmkit.fight.pairing import Applied, Pairing
from gmkit.games.common.block import Block, Condition
from gmkit.games.common.contest import Outcome, Plan
from gmkit.record import Record


class Planned(Record):
    pairing: Pairing
    plan: Plan
    idle: tuple[tuple[str, Block], ...] = ()
    """The conditions given for this pairing that change nothing in it, each with its bearer."""


class Skipped(Record):
    """The actor was in no state to act; or, with no `state`, its target was already out."""

    pairing: Pairing
    state: str = ""


class Resolved(Record):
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


class Ended(Record):
    bearer: Block
    condition: Condition


class Left(Record):
    block: Block


class Rested(Record):
    block: Block


class Bled(Record):
    bearer: Block
    """As it now stands."""
    condition: str
    loss: int
    taken: int
    """What that really took."""


class RoundBegan(Record):
    number: int


class Turned(Record):
    """Something became of these characters' turn."""

    what: Literal["began", "again", "put off", "out of turn", "spent", "none left"]
    blocks: tuple[Block, ...]


Event = Resolved | Skipped | Ended | Left | Rested | Bled | RoundBegan | Turned
