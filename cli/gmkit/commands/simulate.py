"""`gmkit simulate`."""

from collections.abc import Callable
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
from gmkit.games.common.block import Block
from gmkit.games.common.fields import one_of
from gmkit.output.printing import Page
from gmkit.record import Record
from gmkit.simulation.fights import Tally, play
from gmkit.simulation.lineup import Lineup, line_up
from gmkit.simulation.states import States
from gmkit.views import simulation as view
from gmkit.views.turns import names

_SIDES, _TACTICS = ("pcs", "npcs"), ("focus", "spread")
_USUAL_FIGHTS = 10_000
_NEARLY_NEVER = 0.05
_TRIAL_FIGHTS, _ATTACKS_A_BATCH = 20, 50_000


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
    players = {
        who: block.name
        for who, block in opening.characters.items()
        if lineup.ids.index(who) in lineup.players
    }
    leaders: list[Block] = [opening.characters[lineup.ids[at]] for at in lineup.now]
    notes = [
        view.method(fights, states.attacks, tactics == "focus", names(leaders) or "no one"),
        view.LEFT_OUT,
    ]

    with progress(session.host.streams.stderr) as show:
        run = _Run(fights, tactics == "focus", Random(session.shared.seed).random, show)
        limits.ATTACKS.check(run.expected_attacks(lineup), "This simulation")
        tallies = [run.tally(lineup, "")]
        while npc and tallies[-1].wins > _NEARLY_NEVER * fights:
            lineup = line_up(fight_of(len(tallies) + 1), states, session.house)
            work = sum(tally.attacks for tally in tallies) + run.expected_attacks(lineup)
            if len(tallies) == limits.COPIES.most or work > limits.ATTACKS.most:
                limit = limits.COPIES if len(tallies) == limits.COPIES.most else limits.ATTACKS
                notes.insert(0, f"It stops here, at the limit of {limit}.")
                break
            tallies.append(run.tally(lineup, f"{len(tallies) + 1} copies"))

    reports = [view.outcome(tally, players, notes) for tally in tallies]
    if npc is None:
        return Answer(Page(reports))
    reports = [
        each._replace(facts={"copies": at, **each.facts}) for at, each in enumerate(reports, 1)
    ]
    return Answer(Page(reports, [view.by_copies(npc.name, tallies, notes)]))


class _Run(Record):
    fights: int
    focus: bool
    random: Callable[[], float]
    show: Callable[[float, str], None]

    def expected_attacks(self, lineup: Lineup) -> float:
        """From a few trial fights, which have their own dice and so leave the answer alone."""
        trial, random = Tally(), Random(0).random
        while trial.fights < _TRIAL_FIGHTS and trial.attacks < _ATTACKS_A_BATCH:
            play(lineup, 1, self.focus, random, trial)
        # A turn with no attack in it takes time too.
        turns = len(lineup.ids) * sum(rounds * fights for rounds, fights in trial.rounds.items())
        return max(trial.attacks, turns / 2) / trial.fights * self.fights

    def tally(self, lineup: Lineup, label: str) -> Tally:
        tally, batch = Tally(), 1
        while tally.fights < self.fights:
            play(lineup, min(batch, self.fights - tally.fights), self.focus, self.random, tally)
            batch = min(
                _ATTACKS_A_BATCH * tally.fights // (tally.attacks + 1) + 1, 2 * batch, 2_000
            )
            self.show(tally.fights / self.fights, label)
        return tally
