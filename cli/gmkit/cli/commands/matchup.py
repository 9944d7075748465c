"""`gmkit matchup`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

import click

from gmkit.cli import suggestions
from gmkit.cli.casts import cast
from gmkit.cli.editing import once_each
from gmkit.cli.params import words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight.forecast import Forecast, forecast
from gmkit.fight.health import health
from gmkit.fight.pairing import Pairing, Skipped, plan
from gmkit.games import SCHEMAS
from gmkit.games.common.block import EXITS, Block, Side
from gmkit.games.common.flags import CommandName, Request
from gmkit.record import Record, replace
from gmkit.render.characters import names
from gmkit.render.contests import identities, preview
from gmkit.render.odds import chance_text, odds_facts, paced
from gmkit.render.output import Page
from gmkit.report import Grid, Report, Row, Span, Style


class _Cell(Record):
    """One attacker against one target: the whole result, and its text in the grid."""

    report: Report
    text: str


class _Sides(NamedTuple):
    """The two sides, in one game."""

    party: list[Block]
    foes: list[Block]

    def headings(self) -> tuple[str, str]:
        has_allies = not all(block.is_player for block in self.party)
        if has_allies or any(block.is_player for block in self.foes):
            return "The party attacks", "Foes attack"
        return "Players attack", "NPCs attack"


@click.command(
    "matchup",
    cls=Command,
    epilog="""
        gmkit matchup kestrel ashen-marshal ironclad-enforcer
        gmkit scene add tamsin town-watch marsh-troll
        gmkit matchup
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
def matchup(session: Session, words: tuple[str, ...]) -> Answer:
    """Set each player against each NPC, both ways.

    Each cell has the chance to hit, the mean loss of one attack, and the mean attacks to put the
    target out from its present health, with default weapons and a full deck. With no WHO it is the
    scene.
    """
    games = _sides_by_game(session, words)
    pairs = paced(list(_pairs(games)))
    cells = (_cell(session, attacker, target) for attacker, target in pairs)
    reports = []
    grids = []
    for sides in games:
        for heading in sides.headings():
            rows = []
            for _ in sides.foes:
                row = list(islice(cells, len(sides.party)))
                reports += [cell.report for cell in row]
                rows.append(row)
            grids.append(_grid(heading, sides, rows))
    legend = "Each cell: the chance to hit, the mean loss, and the mean attacks to put out."
    pointer = "For the whole fight, and a verdict: gmkit simulate"
    grids[-1] = replace(grids[-1], notes=[*grids[-1].notes, legend, pointer])
    return Answer(Page(reports, grids))


def _sides_by_game(session: Session, words: Sequence[str]) -> list[_Sides]:
    """Return the sides of each game that has both."""
    blocks = [match.block for match in once_each(cast(session, words))]
    games = []
    for game in SCHEMAS:
        present = [block for block in blocks if block.system == game and not block.among(EXITS)]
        party = [block for block in present if block.side is Side.PARTY]
        foes = [block for block in present if block.side is Side.FOE]
        if party and foes and session.shared.system in (None, game):
            games.append(_Sides(party, foes))
    if not games:
        raise InputError(
            "A matchup needs a player and an NPC who is a foe, of one game. "
            "Name them, or add them to the scene."
        )
    return games


def _pairs(games: Sequence[_Sides]) -> Iterator[tuple[Block, Block]]:
    """Yield each attacker and target, as the grids list them."""
    for party, foes in games:
        for foe, member in product(foes, party):
            yield member, foe
        yield from product(foes, party)


def _grid(heading: str, sides: _Sides, cells: list[list[_Cell]]) -> Report:
    """Lay out a row for each foe. Copies with the same numbers share one."""
    alike: dict[tuple[str, ...], list[Block]] = {}
    notes: list[str] = []
    for foe, row in zip(sides.foes, cells, strict=True):
        texts = [cell.text for cell in row]
        alike.setdefault((foe.family, *texts), []).append(foe)
        for cell in row:
            notes += cell.report.notes
    rows = [[names(copies), *texts] for (_, *texts), copies in alike.items()]
    headers = ["NPC", *(member.name for member in sides.party)]
    subheaders = [""] + [_cell_text("hit", "loss", "atks")] * len(sides.party)
    grid = Grid(headers, rows, numeric=True, subheaders=subheaders, splits=True)
    title = [Span(SCHEMAS[sides.foes[0].system].title, Style.DIM)]
    return Report(heading, title, notes=list(dict.fromkeys(notes)), figure=grid)


def _cell_text(hit: str, loss: str, attacks: str) -> str:
    return f"{hit} {loss:>4} {attacks:>4}"


def _cell(session: Session, attacker: Block, target: Block) -> _Cell:
    pairing, _ = Pairing(attacker, target, Request(CommandName.DUEL), session.house).with_options()
    planned = plan(pairing)
    rulings: list[str] = []
    if isinstance(planned, Skipped):
        expected = Forecast({"hit": Fraction(0)}, Fraction(0), None)
        notes = [planned.reason]
    else:
        expected = forecast(planned)
        previewed = preview(planned)
        notes = list(previewed.notes)
        rulings += previewed.rulings
        if expected.mean_loss is not None:
            rulings += health(target, session.house).rulings
        if expected.mean_attacks is None:
            notes.append(
                "A dash means that damage or health is unknown, or the attack can never win."
            )
    chances, loss, attacks = expected.chances, expected.mean_loss, expected.mean_attacks
    report = Report(
        f"{chance_text(chances['hit'])} to hit",
        f"{attacker.name} attacks {target.name}",
        [Row("Mean loss", _mean_text(loss)), Row("Mean attacks", _mean_text(attacks))],
        identities(pairing) | odds_facts({**chances, "mean_loss": loss, "mean_attacks": attacks}),
        notes=notes,
        rulings=list(dict.fromkeys(rulings)),
    )
    text = _cell_text(_percent_text(chances["hit"]), _mean_text(loss), _mean_text(attacks))
    return _Cell(report, text)


def _percent_text(chance: Fraction) -> str:
    """Round to a whole percent, to fit four players on a screen. Only certainty is 0 or 100."""
    percent = round(100 * chance)
    if 0 < chance < 1:
        percent = min(max(percent, 1), 99)
    return f"{percent}%"


def _mean_text(mean: Fraction | None) -> str:
    if mean is None:
        return "-"
    if mean < 100:
        return f"{float(mean):.1f}"
    if mean < 9999:
        return str(round(mean))
    return "many"
