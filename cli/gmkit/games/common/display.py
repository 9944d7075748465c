"""What the games' reports, sheets and pages of rules are made of."""

from collections.abc import Iterable, Mapping, Sequence

from gmkit.games.common.block import Block
from gmkit.games.common.terms import Term
from gmkit.record import Record, replace
from gmkit.report import Report, Row, Style


class ScreenRow(Record):
    """A character's numbers on the GM's screen."""

    to_hit: str = ""
    attack: str = ""
    damage: str = ""
    armor: str = ""
    notes: str = ""


class Sheet(Record, kw_only=True):
    """A character's numbers, after conditions."""

    role: str
    headline: str
    summary: str
    numbers: Sequence[Row]
    """What players go against, with the working."""
    details: Sequence[Row]
    """The rest of the game's own keys."""
    facts: Mapping[str, object]
    screen_row: ScreenRow = ScreenRow()
    rulings: Sequence[str] = ()
    depends_on_weapon: bool = True


def added(terms: Iterable[Term]) -> str:
    """Write ` +2 Strength -3 dazed`, leaving out what adds nothing."""
    return "".join(f" {term.value:+} {term.source}" for term in terms if term.value)


def summed(terms: Sequence[Term]) -> str:
    """Write `NATURE 3 +1 baton`."""
    return f"{terms[0].source} {terms[0].value}".strip() + added(terms[1:])


def attack_title(attacker: Block, target: Block, weapon: str) -> str:
    return f"{attacker.name} attacks {target.name}" + (f" with {weapon}" if weapon else "")


def tone_for(is_good: bool) -> Style:
    return Style.GOOD if is_good else Style.BAD


def decided(report: Report, verdict: str, *, tone: Style, totals: tuple[int, int] | None) -> Report:
    """Give a report its verdict, and its line for the log."""
    recap = f"{report.title}: {verdict}"
    if totals:
        recap += f", {totals[0]} against {totals[1]}"
    return replace(report, verdict=verdict, tone=tone, recap=recap, totals=totals)
