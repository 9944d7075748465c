"""`gmkit simulate`."""

from random import Random

import click

from gmkit import limits
from gmkit.commands import encounter, offers
from gmkit.commands.clicking import Command
from gmkit.commands.options import TEXT, Forgiving, number, words_argument
from gmkit.commands.progress import progress
from gmkit.commands.session import Answer, Session
from gmkit.fight.scene import Scene
from gmkit.games import GAMES
from gmkit.games.common.fields import one_of
from gmkit.output.printing import Page
from gmkit.simulation.lineup import Lineup, line_up
from gmkit.simulation.runs import Run
from gmkit.simulation.states import States
from gmkit.views import simulation as view
from gmkit.views.turns import names

_SIDES, _TACTICS = ("pcs", "npcs"), ("focus", "spread")
_USUAL_FIGHTS = 10_000


@click.command(
    "simulate",
    cls=Command,
    epilog="""
        gmkit scene add tamsin town-watch
        gmkit simulate
        # How many of the watch make a fair fight?
        gmkit simulate --vary town-watch --fights 2000
    """,
)
@words_argument("[WHO...]", offers.anyone)
@click.option("--fights", type=number(1), metavar="N", help="How many to play: 10,000 if left out.")
@click.option(
    "--first",
    type=Forgiving(one_of(*_SIDES)),
    metavar="SIDE",
    help="pcs or npcs start a fresh round, in place of whoever's turn it is.",
    shell_complete=offers.offering(offers.these(_SIDES)),
)
@click.option(
    "--tactics",
    type=Forgiving(one_of(*_TACTICS)),
    metavar="WAY",
    help="focus on the foe with least health, or spread at random (the default).",
    shell_complete=offers.offering(offers.these(_TACTICS)),
)
@click.option("--attacks", type=number(1, 10), metavar="N", help="In a turn: 1, or 3 in Ghostburn.")
@click.option("--damage", type=TEXT, metavar="X", help="For anyone whose damage is unknown.")
@click.option(
    "--vary",
    type=TEXT,
    metavar="NPC",
    help="A row for each number of copies of it.",
    shell_complete=offers.offering(offers.anyone),
)
def simulate(
    session: Session,
    words: tuple[str, ...],
    fights: int | None,
    first: str | None,
    tactics: str | None,
    attacks: int | None,
    damage: str | None,
    vary: str | None,
) -> Answer:
    """Play a fight out many times, and say how deadly it is.

    It starts from present health and conditions, and changes nothing. With no WHO it is the scene.
    Each attack uses the default weapon and a full deck.
    """
    fights = fights or _USUAL_FIGHTS
    limits.FIGHTS.check(fights, f"--fights {fights:,}")
    scene = encounter.gathered(session, words)
    npc = encounter.varied(session, scene, vary) if vary is not None else None

    def fight_of(copies: int) -> Scene:
        cast = encounter.with_copies(session, scene, npc, copies) if npc else scene
        return encounter.led_by(cast, first)

    pair, opening = encounter.pairer(session, damage), fight_of(1)
    encounter.verify(session, opening, pair)
    game = GAMES[next(iter(opening.characters.values())).system]
    states = States(pair, session.house, attacks or game.attacks_a_turn)
    lineup = line_up(opening, states, session.house)
    players = _standing_players(opening, lineup)
    leaders = names([opening.characters[lineup.ids[at]] for at in lineup.now]) or "no one"
    focus = tactics == "focus"
    notes = [view.method(fights, states.attacks, focus, leaders), view.LEFT_OUT]
    cast = [*opening.characters.values(), *([npc] if npc else [])]
    if any("health_dice" in block.stats for block in cast):
        notes.append(view.UNROLLED)

    with progress(session.host.streams.stderr) as show:
        run = Run(fights, focus, Random(session.shared.seed).random, show)
        if npc is None:
            return Answer(Page([view.outcome(run.tally(lineup), players, notes)]))
        tallies, limit = run.tally_by_copies(
            lambda copies: line_up(fight_of(copies), states, session.house)
        )
    if limit:
        notes.insert(0, f"It stops here, at the limit of {limit}.")
    reports = [
        view.outcome(tally, players, notes, copies) for copies, tally in enumerate(tallies, 1)
    ]
    return Answer(Page(reports, [view.by_copies(npc.name, tallies, notes)]))


def _standing_players(scene: Scene, lineup: Lineup) -> dict[str, str]:
    """Their names, by id."""
    standing = {lineup.ids[at] for at in lineup.players}
    return {who: block.name for who, block in scene.characters.items() if who in standing}
