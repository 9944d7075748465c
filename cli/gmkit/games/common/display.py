"""What the games' reports, sheets and pages of rules are made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gmkit.dice.rolling import Rolled, working
from gmkit.games.common.block import Block
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.flags import Flags, Request
from gmkit.games.common.forced import Forced
from gmkit.games.common.terms import Term
from gmkit.report import Part, Report, Row


class ScreenRow(NamedTuple):
    """A character's line on the GM's screen."""

    to_hit: str = ""
    attack: str = ""
    damage: str = ""
    armor: str = ""


class Sheet(NamedTuple):
    role: str
    headline: str
    summary: str
    numbers: Sequence[Row]
    """What players go against, with the working."""
    details: Sequence[Row]
    """The rest of the game's own keys."""
    facts: Mapping[str, object]
    warnings: Sequence[Row] = ()
    """What the GM must see before the character acts."""
    rulings: Sequence[str] = ()
    glance: ScreenRow = ScreenRow()


class Requirement(NamedTuple):
    """What the table needs to know before anyone throws."""

    needs: str
    best: Mapping[str, int]
    """The most that could be announced, by flag."""


class Entry(NamedTuple):
    name: str
    rule: str = ""
    """What the game publishes."""
    ruling: str = ""
    """What gmkit decides where it does not."""


class Topic(NamedTuple):
    name: str
    entries: Sequence[Entry]
    aliases: Sequence[str] = ()


class OptionReader(Protocol):
    """A game's `options` module."""

    def read_options(self, request: Request, actor: Block, other: Block, /) -> tuple[Any, set[str]]:
        """The options for its `plan`, and the flags that have no part in this pairing."""


class SheetMaker(Protocol):
    """A game's `sheet` module."""

    def sheet(self, block: Block, target: Block, flags: Flags, house: HouseRules, /) -> Sheet: ...


class Wording(Protocol):
    """A game's `report` module."""

    def preview(self, actor: Block, other: Block, plan: Any, house: HouseRules, /) -> Report:
        """The title, working, notes and rulings of a plan, before any card or die."""

    def result(
        self, preview: Report, actor: Block, other: Block, plan: Any, outcome: Any, /
    ) -> Report: ...

    def ahead(self, actor: Block, other: Block, plan: Any, /) -> Requirement:
        """For an attack. Only a game that `announces` needs it."""

    def cannot_act(self, actor: Block, state: str, /) -> str: ...


def added(terms: Iterable[Term]) -> str:
    """` +2 Strength -3 dazed`, leaving out what adds nothing."""
    return "".join(f" {term.value:+} {term.source}" for term in terms if term.value)


def summed(terms: Sequence[Term]) -> str:
    """`NATURE 3 +1 baton`."""
    return f"{terms[0].source} {terms[0].value}".strip() + added(terms[1:])


def attack_title(attacker: Block, target: Block, weapon: str) -> str:
    return f"{attacker.name} attacks {target.name}" + (f" with {weapon}" if weapon else "")


def decided(report: Report, verdict: str, good: bool, totals: tuple[int, int] | None) -> Report:
    """With its verdict, and the line that the log gets."""
    recap = f"{report.title}: {verdict}"
    if totals:
        recap += f", {totals[0]} against {totals[1]}"
    return report._replace(
        verdict=verdict, tone="good" if good else "bad", recap=recap, totals=totals
    )


def with_forced_loss(report: Report, forced: Forced | None, rolled: Rolled | None) -> Report:
    if forced is None or rolled is None:
        return report
    passed = bool(report.facts["success"])
    loss = forced.loss(rolled.total, passed)
    shown: list[Part] = [f"{forced.damage.text}: ", *working(rolled.result)] if rolled.dice else []
    if passed:
        share = f"{'half' if forced.half else 'none'} of {rolled.total}"
        shown = [f"{share}; ", *shown] if shown else [share]
    return report._replace(
        rows=[*report.rows, Row("Loss", loss, shown)],
        facts={**report.facts, "damage": max(rolled.total, 0), "loss": loss},
        warnings=[*report.warnings, *forced.damage.warnings],
    )
