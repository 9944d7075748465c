"""What an action brought about."""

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
    """The actor was in no state to act."""

    pairing: Pairing
    state: str


class Resolved(Record):
    planned: Planned
    outcome: Outcome
    target: Block | None
    """As it now stands, if it is in the scene."""
    applied: Applied | None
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


Event = Resolved | Skipped | Ended | Left | Rested
