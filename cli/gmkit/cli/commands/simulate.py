"""`gmkit simulate`."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import TextIO

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.casts import cast
from gmkit.cli.params import TEXT, ReaderType, number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight import order
from gmkit.fight.health import health, is_out
from gmkit.fight.joining import Arrival, Join, numbered, unrolled_copies
from gmkit.fight.pairing import Pairing, Planned, plan
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Side, unnumbered
from gmkit.games.common.fields import one_of
from gmkit.games.common.flags import DAMAGE, CommandName, Flags, Request
from gmkit.language.who import Names
from gmkit.record import replace
from gmkit.render import simulation as view
from gmkit.render.characters import names
from gmkit.render.output import Page
from gmkit.simulation.fights import Run
from gmkit.simulation.states import Lineup, Pair, States, line_up
from gmkit.words import listing

_SIDES = {"pcs": Side.PARTY, "npcs": Side.FOE, "party": Side.PARTY, "foes": Side.FOE}
_TACTICS = ("focus", "spread")
_USUAL_FIGHTS = 10_000


@click.command(
    "simulate",
    cls=Command,
    epilog="""
        gmkit simulate kestrel x4 vs 2 ashen --fights 2000
        gmkit scene add tamsin town-watch
        gmkit simulate
        # How many of the watch make a fair fight?
        gmkit simulate --vary town-watch --fights 2000
    """,
)
@words_argument("[WHO...]", suggestions.anyone)
@single_option(
    "--fights", type=number(1), metavar="N", help="How many to play: 10,000 if left out."
)
@single_option(
    "--first",
    type=ReaderType(one_of(*_SIDES)),
    metavar="SIDE",
    help="pcs or npcs start a fresh round, in place of whoever's turn it is.",
    shell_complete=suggestions.completer(suggestions.these(_SIDES)),
)
@single_option(
    "--tactics",
    type=ReaderType(one_of(*_TACTICS)),
    metavar="WAY",
    help="focus on the foe with least health, or spread at random (the default).",
    shell_complete=suggestions.completer(suggestions.these(_TACTICS)),
)
@single_option(
    "--attacks", type=number(1, 10), metavar="N", help="In a turn: 1, or 3 in Ghostburn."
)
@single_option("--damage", type=TEXT, metavar="X", help="For anyone whose damage is unknown.")
@single_option(
    "--vary",
    type=TEXT,
    metavar="NPC",
    help="A row for each number of copies of it.",
    shell_complete=suggestions.completer(suggestions.anyone),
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
    scene = gathered(session, words)
    npc = varied(session, scene, vary) if vary is not None else None

    def fight_of(copies: int) -> Scene:
        copied = with_copies(session, scene, npc, copies) if npc else scene
        return led_by(copied, first)

    pair, opening = pairer(session, damage), fight_of(1)
    verify(session, opening, pair)
    game = SCHEMAS[next(iter(opening.characters.values())).system]
    states = States(pair, session.house, attacks or game.turns.attacks)
    lineup = line_up(opening, states, session.house)
    players = _standing_players(opening, lineup)
    leaders = names([opening.characters[lineup.ids[index]] for index in lineup.now]) or "no one"
    focus = tactics == "focus"
    who, facts = view.sides(opening, lineup)
    notes = [who, view.method(fights, states.attacks, focus, leaders), view.left_out(game)]
    fighters = [*opening.characters.values(), *([npc] if npc else [])]
    notes += view.powers_left_out(fighters)
    if any(block.health_dice for block in fighters):
        notes.append(view.UNROLLED)

    with progress(session.env.streams.stderr) as show:
        run = Run(fights, focus, Random(session.shared.seed).random, show)
        if npc is None:
            report = view.outcome(run.tally(lineup), players, notes)
            return Answer(Page([replace(report, facts={**report.facts, **facts})]))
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
    """Return the names of the party's members who are standing, by id."""
    standing = {lineup.ids[index] for index in lineup.party}
    return {who: block.name for who, block in scene.characters.items() if who in standing}


def gathered(session: Session, words: Sequence[str]) -> Scene:
    """Make a scene of those named; or else of the scene; or, if that is empty, of the pipe."""
    found = [
        match
        for match in cast(session, words)
        if session.shared.system in (None, match.block.system)
        and match.block.side is not Side.NEUTRAL
    ]
    staying = {match.block.id for match in found if match.in_scene}
    scene = session.scene.without(session.scene.characters.keys() - staying) if staying else Scene()
    scene = scene.put(match.block for match in found if match.in_scene)
    arrivals, times_named = [], Counter[str]()
    for match in found:
        block = match.block
        # A name that is given again means one more. A group that also has that name does not.
        times_named[block.id] += not match.several
        is_another = times_named[block.id] > 1 and not match.several
        if is_another and block.is_player:
            arrivals.append(Arrival([numbered(block, block.name, times_named[block.id])]))
        elif is_another or not match.in_scene:
            # One roll of health for all the fights would move the answer far past its margin.
            arrivals.append(Arrival(unrolled_copies(block, None), is_copy=match.in_scene))
    return act(scene, session.house, Join(arrivals)).scene


def varied(session: Session, scene: Scene, word: str) -> Block:
    """Return a fresh copy of the NPC that --vary names."""
    in_the_fight = Names.among(scene).in_scene(unnumbered(word)[0], copies_as_one=True)
    found = in_the_fight or session.with_sheets(*session.names.counted([word], to_copy=True))
    blocks = [match.block for match in found]
    if len({block.family for block in blocks}) > 1 or blocks[0].is_player:
        named = listing((block.name for block in blocks), "and", 3)
        raise InputError(f"--vary takes one NPC, not {named}.")
    if blocks[0].side is not Side.FOE:
        raise InputError(f"--vary takes a foe, and {blocks[0].name} is not one.")
    return replace(blocks[0], name=unnumbered(blocks[0].name)[0], wounds=0, conditions=())


def with_copies(session: Session, scene: Scene, npc: Block, count: int) -> Scene:
    """Return the scene with just so many copies of an NPC.

    Those who are standing in it come first.
    """
    foes = [block for block in scene.characters.values() if block.side is Side.FOE]
    family = [block for block in foes if block.family == npc.family]
    staying = [block.id for block in family if not is_out(block, session.house)][:count]
    scene = scene.without(block.id for block in family if block.id not in staying)
    if count == len(staying):
        return scene
    more = Arrival(unrolled_copies(npc, count - len(staying)))
    return act(scene, session.house, Join([more])).scene


def led_by(scene: Scene, side: str | None) -> Scene:
    """Have `pcs` or `npcs` begin a fresh round."""
    if side is None:
        return scene
    first = [who for who in order.in_order(scene) if scene.characters[who].side is _SIDES[side]]
    return replace(scene, turns=None, order=tuple(dict.fromkeys([*first, *scene.order])))


def pairer(session: Session, damage: str | None) -> Pair:
    def pair(attacker: Block, target: Block) -> Pairing:
        request = Request(CommandName.DUEL)
        pairing, _ = Pairing(attacker, target, request, session.house).with_options()
        if damage is not None and not _damage_is_known(pairing):
            pairing, _ = pairing.with_flags(Flags({DAMAGE.key: damage})).with_options()
        return pairing

    return pair


def _damage_is_known(pairing: Pairing) -> bool:
    # Without its conditions, since one that stops it attacking may end.
    planned = plan(replace(pairing, actor=replace(pairing.actor, conditions=(), wounds=0)))
    return not isinstance(planned, Planned) or planned.plan.summary.damage_known


def verify(session: Session, scene: Scene, pair: Pair) -> None:
    """Refuse a fight that cannot be played out."""
    _require_one_game(scene)
    standing = [block for block in scene.characters.values() if not is_out(block, session.house)]
    party = [block for block in standing if block.side is Side.PARTY]
    foes = [block for block in standing if block.side is Side.FOE]
    if not party or not foes:
        raise InputError(
            f"A fight needs both sides, and there is no {_missing_side(party, foes)} standing. "
            "Name who fights, or add them to the scene."
        )
    limits.MATCHES.check(_count_sheets(party) * _count_sheets(foes), "This fight")
    untracked = [block.name for block in standing if health(block, session.house).hp is None]
    if untracked:
        raise InputError(
            f"No health is known for {listing(untracked, 'or', 10)}. "
            "Give it with 'gmkit npc set WHO --hp N'."
        )
    unknown = []
    for block in standing:
        opponent = foes[0] if block.side is Side.PARTY else party[0]
        if not _damage_is_known(pair(block, opponent)):
            unknown.append(block.name)
    if unknown:
        raise InputError(
            f"No damage is known for {listing(unknown, 'or', 10)}. "
            "Give --damage X, or a weapon that has it."
        )


def _require_one_game(scene: Scene) -> None:
    games = {block.system: block.name for block in scene.characters.values()}
    if len(games) > 1:
        sides = listing((f"{name} is {SCHEMAS[game].title}" for game, name in games.items()), "and")
        raise InputError(f"A fight is of one game, but {sides}. Name who fights, or give --system.")


def _missing_side(party: Sequence[Block], foes: Sequence[Block]) -> str:
    if party:
        return "NPC of the foes"
    if foes:
        return "player"
    return "player or NPC"


def _count_sheets(blocks: Sequence[Block]) -> int:
    return len({repr(block.written()) for block in blocks})


_PATIENCE = 1.0
_REDRAW = 0.1
_WIDTH = 20


@contextmanager
def progress(stderr: TextIO | None) -> Iterator[Callable[[float, str], None]]:
    """Yield a function that draws a progress bar from a share and a label. Wipe it at the end."""
    due, drawn = time.monotonic() + _PATIENCE, 0

    def write(text: str) -> None:
        with suppress(OSError):
            print(text, end="", file=stderr, flush=True)

    def show(share: float, label: str) -> None:
        nonlocal due, drawn
        if stderr and time.monotonic() >= due and stderr.isatty():
            line = f"[{'#' * int(share * _WIDTH):<{_WIDTH}}] {share:4.0%} {label}"
            due, drawn = time.monotonic() + _REDRAW, max(drawn, len(line))
            write(f"\r{line}")

    try:
        yield show
    finally:
        if drawn:
            write(f"\r{' ' * drawn}\r")
