"""`gmkit matchup`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import click

from gmkit.cli import suggestions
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
from gmkit.render.characters import names
from gmkit.render.contests import identities, preview
from gmkit.render.odds import chance_text, odds_facts, paced
from gmkit.render.output import Page
from gmkit.report import Grid, Report, Row, Span, Style


class _Cell(NamedTuple):
    report: Report
    cell: str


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
    found = session.cast(words)
    blocks = [
        each.block
        for each in once_each(found)
        if session.shared.system in (None, each.block.system) and not each.block.among(EXITS)
    ]
    sides = []
    for game in SCHEMAS:
        players = [block for block in blocks if block.system == game and block.side is Side.PARTY]
        npcs = [block for block in blocks if block.system == game and block.side is Side.FOE]
        sides += [(players, npcs)] if players and npcs else []
    if not sides:
        raise InputError(
            "A matchup needs a player and an NPC who is a foe, of one game. "
            "Name them, or add them to the scene."
        )
    matches: list[_Cell] = []
    overview = []
    in_order = (_match(session, *pair) for pair in paced(list(_pairs(sides))))
    for players, npcs in sides:
        by_kind = all(each.is_player for each in players) and not any(e.is_player for e in npcs)
        for verdict in (
            ("Players attack", "NPCs attack") if by_kind else ("The party attacks", "Foes attack")
        ):
            rows = [[next(in_order) for _ in players] for _ in npcs]
            matches += [match for row in rows for match in row]
            overview.append(_grid(verdict, players, npcs, rows))
    pointer = "For the whole fight, and a verdict: gmkit simulate"
    legend = "Each cell: the chance to hit, the mean loss, and the mean attacks to put out."
    overview[-1] = overview[-1]._replace(notes=[*overview[-1].notes, legend, pointer])
    return Answer(Page([each.report for each in matches], overview))


def _pairs(sides: Sequence[tuple[list[Block], list[Block]]]) -> Iterator[tuple[Block, Block]]:
    """Yield each attacker and target, as the grids list them."""
    for players, npcs in sides:
        yield from ((player, npc) for npc in npcs for player in players)
        yield from ((npc, player) for npc in npcs for player in players)


def _grid(
    verdict: str, players: list[Block], npcs: list[Block], matches: list[list[_Cell]]
) -> Report:
    alike: dict[tuple[str, ...], list[Block]] = {}
    for npc, row in zip(npcs, matches, strict=True):
        alike.setdefault((npc.family, *(each.cell for each in row)), []).append(npc)
    rows = [[names(copies), *cells] for (_, *cells), copies in alike.items()]
    notes = {note: None for row in matches for each in row for note in each.report.notes}
    headers = ["NPC", *(player.name for player in players)]
    subheaders = ["", *[_cell("hit", "loss", "atks")] * len(players)]
    grid = Grid(headers, rows, numeric=True, subheaders=subheaders, splits=True)
    title = [Span(SCHEMAS[npcs[0].system].title, Style.DIM)]
    return Report(verdict, title, notes=list(notes), figure=grid)


def _cell(hit: str, loss: str, attacks: str) -> str:
    return f"{hit} {loss:>4} {attacks:>4}"


def _match(session: Session, attacker: Block, target: Block) -> _Cell:
    pairing, _ = Pairing(attacker, target, Request(CommandName.DUEL), session.house).with_options()
    planned = plan(pairing)
    if isinstance(planned, Skipped):
        chances, loss, attacks = Forecast({"hit": Fraction(0)}, Fraction(0), None)
        notes, rulings = [planned.reason], list[str]()
    else:
        chances, loss, attacks = forecast(planned)
        told = preview(planned)
        notes, rulings = list(told.notes), list(told.rulings)
        if loss is not None:
            rulings += health(target, session.house).rulings
        if attacks is None:
            notes.append("A dash: the damage or health is not known, or the end never comes.")
    means = {"mean_loss": loss, "mean_attacks": attacks}
    shown = ["-" if value is None else _short(value) for value in means.values()]
    report = Report(
        f"{chance_text(chances['hit'])} to hit",
        f"{attacker.name} attacks {target.name}",
        [Row("Mean loss", shown[0]), Row("Mean attacks", shown[1])],
        identities(pairing) | odds_facts({**chances, **means}),
        notes=notes,
        rulings=list(dict.fromkeys(rulings)),
    )
    # Whole percents keep four players to a screen, and only a certainty shows as one.
    hit = chances["hit"]
    percent = round(100 * hit) if hit in (0, 1) else min(max(round(100 * hit), 1), 99)
    return _Cell(report, _cell(f"{percent}%", *shown))


def _short(value: Fraction) -> str:
    return f"{float(value):.1f}" if value < 100 else str(round(value)) if value < 9999 else "many"
