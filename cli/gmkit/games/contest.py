"""One attack, Save or check with every modifier settled: it can be played, or counted."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmkit.chance.cards import Deck
from gmkit.chance.source import Source
from gmkit.games.block import Side
from gmkit.games.flags import Flags
from gmkit.games.house_rules import HouseRules
from gmkit.report import Report, Row

if TYPE_CHECKING:
    from fractions import Fraction


class Result(NamedTuple):
    report: Report
    loss: int | None
    totals: tuple[int, int] | None
    """What was made and what it had to meet, for the log."""


class Odds(NamedTuple):
    chances: Mapping[str, "Fraction"]
    """The first is the headline; a dot in a name nests it in JSON."""
    rows: Sequence[Row]
    losses: Mapping[int, int] | None = None


class Contest(ABC):
    title: str
    cards = 0
    dice = 0
    """How many cards and dice it is sure to take."""
    notes: Sequence[str] = ()
    spends: Sequence[str] = ()
    """The attacker's conditions that end with it."""
    damage_known = False

    @abstractmethod
    def play(self, source: Source) -> Result: ...

    @abstractmethod
    def odds(self, deck: Deck) -> Odds: ...


Settle = Callable[[Side, Side, Flags, HouseRules], Contest]
"""From whoever acts, and whoever it is against."""


def attack_title(attacker: Side, target: Side, weapon: str) -> str:
    return f"{attacker.name} attacks {target.name}" + (f" with {weapon}" if weapon else "")


def hit_or_miss(hit: bool, title: str, rows: Sequence[Row], facts: Mapping[str, object]) -> Report:
    return Report("HIT" if hit else "MISS", title, rows, facts, "good" if hit else "bad")


def pass_or_fail(
    passed: bool, title: str, rows: Sequence[Row], facts: Mapping[str, object]
) -> Report:
    return Report("PASS" if passed else "FAIL", title, rows, facts, "good" if passed else "bad")
