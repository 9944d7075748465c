"""What an action brought about. Commands word it, the log keeps it and the recap tells it."""

from collections.abc import Sequence
from enum import StrEnum, auto

from gmkit.dice.cards import Card
from gmkit.fight.pairing import Result
from gmkit.games.common.block import Block, stand_in
from gmkit.record import Record


class EventKind(StrEnum):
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
    BECOMES = auto()
    """A new side or attitude."""
    RESTS = auto()
    KEPT = auto()
    # Turns
    ROUND_BEGINS = auto()
    TURN_BEGINS = auto()
    TURN_AGAIN = auto()
    TURN_PUT_OFF = auto()
    OUT_OF_TURN = auto()
    SPENDS_ACTION = auto()
    NO_ACTION_LEFT = auto()
    # Cards
    FLIP = auto()
    SHUFFLE = auto()
    DRAWS = auto()
    # The scene
    NOTE = auto()
    ENDS = auto()
    MISSING = auto()
    """Stands for steps that the log lacks."""


NO_ONE = stand_in("")


class Event(Record):
    what: EventKind
    who: Block = NO_ONE
    """Whoever it befell. In an event read from the log, a block has a name and no sheet."""
    by: Block = NO_ONE
    """The attacker, whoever a check was against, or the character as it was before."""
    amount: int = 0
    """The health that was really lost or regained, a round's number, or a count of cards."""
    text: str = ""
    """A condition, a note, a check's attempt, or why a pairing was skipped."""
    verdict: str = ""
    """A contest's verdict, or a telegraph's warning."""
    trial: bool = False
    """Whether the pairing was only tried out, with someone from outside the scene."""
    cards: Sequence[Card] = ()
    result: Result | None = None
    """For showing it now. The log has the contest that it comes of."""

    def gist(self) -> tuple[object, ...]:
        """Return what the recap tells of it."""
        return self.what, self.who.id, self.by.id, self.amount, self.text, self.verdict


SIDE_PREFIX = "side:"
"""Tells a side from an attitude in an event, since either may be neutral."""
