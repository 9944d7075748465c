"""`gmkit matchup`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gmkit.campaign.last import Pairing
from gmkit.campaign.who import SCENE
from gmkit.chance.cards import Deck
from gmkit.chance.weights import Weights, mean, mean_tries
from gmkit.commands.common.contest_odds import Pace
from gmkit.commands.common.editing import once_each
from gmkit.commands.common.odds import chance_text, odds_facts
from gmkit.commands.common.playing import Settled, identities, settle
from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import CannotActError, InputError
from gmkit.games import SYSTEMS, load_game
from gmkit.games.block import Block
from gmkit.games.flags import Flags
from gmkit.output.printing import Page
from gmkit.report import Grid, Line, Report, Row, Span


class _Match(NamedTuple):
    report: Report
    cell: Line


@command(
    "matchup [WHO...]",
    words=["anyone"],
    examples="""
        gmkit matchup kestrel ashen-marshal ironclad-enforcer
        gmkit scene add tamsin town-watch marsh-troll
        gmkit matchup
    """,
)
def matchup(session: Session) -> Answer:
    """Set each player against each NPC, both ways.

    Each cell has the chance to hit, the mean loss of one attack, and the mean attacks to put the
    target out from its present health, with default weapons and a full deck. With no WHO it is the
    scene.
    """
    found = session.sheets(session.words) if session.words else session.finder.place(SCENE)
    blocks = [
        each.block for each in once_each(found) if session.system in (None, each.block.system)
    ]
    sides = []
    for game in SYSTEMS:
        players = [block for block in blocks if block.system == game and block.kind == "pc"]
        npcs = [block for block in blocks if block.system == game and block.kind == "npc"]
        sides += [(players, npcs)] if players and npcs else []
    if not sides:
        raise InputError(
            "A matchup needs a player and an NPC of one game. Name them, or add them to the scene."
        )
    pace = Pace(sum(2 * len(players) * len(npcs) for players, npcs in sides))
    reports, overview = [], []
    for players, npcs in sides:
        for verdict, order in (("Players attack", 1), ("NPCs attack", -1)):
            matches = [[_match(session, pace, *(p, npc)[::order]) for p in players] for npc in npcs]
            reports += [each.report for row in matches for each in row]
            overview.append(_grid(verdict, players, npcs, matches))
    return Answer(Page(reports, overview))


def _grid(
    verdict: str, players: list[Block], npcs: list[Block], matches: list[list[_Match]]
) -> Report:
    rows: list[Sequence[Line]] = [
        ["", *[[Span(_cell("hit", "loss", "atks"), "dim")]] * len(players)]
    ]
    rows += [[npc.name, *(m.cell for m in row)] for npc, row in zip(npcs, matches, strict=True)]
    notes = {note: None for row in matches for each in row for note in each.report.notes}
    legend = f"{SYSTEMS[npcs[0].system].title}; atks: mean attacks to put out"
    grid = Grid(["", *(player.name for player in players)], rows, numeric=True, splits=True)
    return Report(verdict, [Span(legend, "dim")], notes=list(notes), figure=grid)


def _cell(hit: str, loss: str, attacks: str) -> str:
    return f"{hit} {loss:>4} {attacks:>4}"


def _match(session: Session, pace: Pace, attacker: Block, target: Block) -> _Match:
    pace.step()
    loss: Fraction | None
    pairing = Pairing("duel", attacker, target, {}, session.rules())
    try:
        settled = settle(pairing, Flags({}))
    except CannotActError as error:
        notes = [str(error)]
        chances, loss, attacks = {"hit": Fraction(0)}, Fraction(0), None
    else:
        pairing, notes = settled.pairing, list(settled.notes)
        odds = settled.contest.odds(Deck())
        chances, loss, attacks = dict(odds.chances), None, None
        if odds.losses:
            loss, attacks = mean(odds.losses), _mean_attacks(settled, odds.losses)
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
        rulings=pairing.rules.consulted,
    )
    # Whole percents keep four players to a screen, and only a certainty shows as one.
    hit = chances["hit"]
    percent = round(100 * hit) if hit in (0, 1) else min(max(round(100 * hit), 1), 99)
    return _Match(report, _cell(f"{percent}%", *shown))


def _short(value: Fraction) -> str:
    return f"{float(value):.1f}" if value < 100 else str(round(value)) if value < 9999 else "many"


def _mean_attacks(settled: Settled, losses: Weights) -> Fraction | None:
    pairing, contest, _ = settled
    to_out = load_game(pairing.other.system).health(pairing.other, pairing.rules).to_out
    if to_out is None:
        return None
    later = losses
    # A condition that the first attack spends does not trouble the rest.
    if (rested := pairing.actor.without(*contest.spends)) != pairing.actor:
        later = settle(pairing._replace(actor=rested), Flags({})).contest.odds(Deck()).losses or {}
    return mean_tries(losses, later, to_out)
