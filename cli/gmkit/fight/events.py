"""What an action brought about. Commands word it, the log keeps it and the recap tells it."""

from enum import StrEnum, auto
from typing import NamedTuple

from gmkit.dice.chance import Draws
from gmkit.fight.pairing import Pairing, Planned
from gmkit.games.common.block import Block, Condition, stand_in
from gmkit.games.common.contest import Healing, Loss, Outcome


class What(StrEnum):
    """The kinds of event. The log stores these words."""

    # Contests
    HIT = auto()
    MISS = auto()
    CHECK = auto()
    JOINS_IN = auto()
    """A further target of a check that has one result for all."""
    SKIPPED = auto()
    USES = auto()
    TELEGRAPHS = auto()
    # Characters
    LOSES = auto()
    BLEEDS = auto()
    HEALS = auto()
    FALLS = auto()
    RISES = auto()
    GAINS = auto()
    SHEDS = auto()
    EXPIRES = auto()
    JOINS = auto()
    REFRESHED = auto()
    LEAVES = auto()
    RENAMED = auto()
    CHANGED = auto()
    BECOMES = auto()
    """A new side or attitude."""
    RESTS = auto()
    # Turns
    ROUND_BEGINS = auto()
    TURN_BEGINS = auto()
    TURN_AGAIN = auto()
    TURN_PUT_OFF = auto()
    OUT_OF_TURN = auto()
    SPENDS_ACTION = auto()
    NO_ACTION_LEFT = auto()
    GOES_FIRST = auto()
    # Cards
    FLIP = auto()
    SHUFFLE = auto()
    DRAWS = auto()
    PLAYS = auto()
    # The scene
    NOTE = auto()
    ENDS = auto()
    UNDO_OR_REDO = auto()
    MISSING = auto()
    """Stands for steps that the log lacks."""


class Result(NamedTuple):
    """All that it takes to show a pairing that was played."""

    planned: Planned
    outcome: Outcome
    pairing: Pairing
    """With its draws, and what has been applied."""
    target: Block | None
    """As it now stands, if it is in the scene and had something to lose."""
    spent: tuple[str, ...]
    """The actor's conditions that ended with it."""
    reshuffled: bool
    inflicted: tuple[Condition, ...] = ()
    """What its weapon or ability inflicts."""

    @property
    def loss(self) -> int:
        return sum(each.amount for each in self.outcome.effects if isinstance(each, Loss))

    @property
    def healing(self) -> int:
        return sum(each.amount for each in self.outcome.effects if isinstance(each, Healing))


NO_ONE = stand_in("")


class Event(NamedTuple):
    what: What
    who: Block = NO_ONE
    """Whoever it befell. In an event read from the log, a block has a name and no sheet."""
    by: Block = NO_ONE
    """The attacker, whoever a check was against, or a character under its old name."""
    amount: int = 0
    """The health that was really lost or regained, a round's number, or a count of cards."""
    text: str = ""
    """A condition, a note, a check's attempt, or why a pairing was skipped."""
    verdict: str = ""
    """A contest's verdict, a telegraph's warning, or the side or attitude that was given up."""
    played_at: tuple[int, int] | None = None
    """The pairing that it came of."""
    again: bool = False
    """Whether it mends that pairing. Its amount then adds to the earlier one."""
    trial: bool = False
    """Whether the pairing was only tried out, with someone from outside the scene."""
    draws: Draws = Draws()
    result: Result | None = None
    """For showing it now. The log keeps only its flags."""


SIDE_PREFIX = "side:"
"""Tells a side from an attitude in an event, since either may be neutral."""
