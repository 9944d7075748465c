"""`gmkit simulate`."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.cli.casts import cast
from gmkit.cli.params import TEXT, ReaderType, number, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.progress import progress
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.fight import order
from gmkit.fight.abilities import request_for
from gmkit.fight.health import health, is_out
from gmkit.fight.joining import Arrival, Join, numbered, unrolled_copies
from gmkit.fight.pairing import Pairing, Planned, plan
from gmkit.fight.scene import Scene
from gmkit.fight.step import act
from gmkit.games import SCHEMAS
from gmkit.games.common.block import Ability, Block, Side, unnumbered
from gmkit.games.common.fields import one_of
from gmkit.games.common.flags import DAMAGE, CommandName, Flags, Request
from gmkit.language.who import Names
from gmkit.record import replace
from gmkit.render import simulation as view
from gmkit.simulation.lineup import Lineup, line_up, style_of
from gmkit.simulation.runs import Run, Tally
from gmkit.simulation.states import Pair, States
from gmkit.simulation.tuning import across_the_verdicts
from gmkit.simulation.unplayed import left_out
from gmkit.words import listing, quote

if TYPE_CHECKING:
    from gmkit.cli.varying import Knob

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
        # How much health should the boss have?
        gmkit simulate kestrel x3 vs ashen --vary ashen.hp --fights 2000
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
    metavar="WHAT",
    help="A row for each number of copies of an NPC, or each value of a number: boss.hp, "
    "cop.threat=4..12, mara.damage=1d8,2d4, boss.nova.uses.",
    shell_complete=suggestions.completer(suggestions.anyone),
)
@click.option("--plain", is_flag=True, help="Plain attacks alone, with no abilities.")
def simulate(
    session: Session,
    words: tuple[str, ...],
    fights: int | None,
    first: str | None,
    tactics: str | None,
    attacks: int | None,
    damage: str | None,
    vary: str | None,
    plain: bool,
) -> Answer:
    """Play a fight out many times, and say how deadly it is.

    It starts from present health and conditions, and changes nothing. With no WHO it is the scene.
    Each character takes what costs the other side most: its default weapon, or an ability. What
    cannot be played is named in the headline.
    """
    fights = fights or _USUAL_FIGHTS
    limits.FIGHTS.check(fights, f"--fights {fights:,}")
    scene, house = gathered(session, words), session.house
    knob = _knob(vary, scene)
    npc = varied(session, scene, vary) if vary is not None and knob is None else None
    opening = with_copies(session, scene, npc, 1) if npc else scene
    if knob and knob.values:
        opening = _turned(session, knob, scene, knob.values[0])
    opening, pair = led_by(opening, first), pairer(session, damage)
    verify(session, opening, pair, plays_sheets=not plain)
    known = States(
        pair, house, style_of(list(opening.characters.values()), attacks, is_plain=plain)
    )

    def lineup_of(fight: Scene) -> Lineup:
        return line_up(led_by(fight, first), known, house)

    lineup, focus = lineup_of(opening), tactics == "focus"
    account = view.Account(opening, lineup, left_out(opening, lineup), focus)
    with progress(session.env.streams.stderr) as show:
        run = Run(fights, focus, Random(session.shared.seed).random, show)
        if knob:
            tallies = _tuned(
                session, run, knob, lambda value: lineup_of(_turned(session, knob, scene, value))
            )
            is_in_play = all(block.id in session.scene.characters for block in knob.blocks)
            return Answer(
                account.by_values(knob.label, tallies, knob.line_for, is_in_play=is_in_play)
            )
        if npc:
            by_copies, limit = run.tally_by_copies(
                lambda copies: lineup_of(with_copies(session, scene, npc, copies))
            )
            return Answer(account.by_copies(npc.name, by_copies, limit))
        return Answer(account.alone(run.tally(lineup)))


def _knob(vary: str | None, scene: Scene) -> "Knob | None":
    if vary is None:
        return None
    from gmkit.cli.varying import read_knob

    return read_knob(vary, scene)


def _turned(session: Session, knob: "Knob", scene: Scene, value: int | str) -> Scene:
    try:
        return knob.turned(session, scene, value)
    except InputError as error:
        raise ValueOutOfRangeError(f"--vary, at {quote(value)}: {error}") from None


class ValueOutOfRangeError(InputError):
    """The number that is varied cannot have this value."""


def _tuned(
    session: Session, run: Run, knob: "Knob", lineup_at: Callable[[int | str], Lineup]
) -> dict[int | str, Tally]:
    if knob.values:
        return run.tally_each({value: lineup_at(value) for value in knob.values})
    now = knob.present_value(session)

    def if_possible(value: int) -> Lineup | None:
        try:
            lineup = lineup_at(value) if value >= min(now, 0) else None
        except ValueOutOfRangeError:
            return None
        return lineup if lineup and lineup.party and lineup.foes else None

    return dict(across_the_verdicts(run, now, if_possible).items())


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
    def pair(user: Block, target: Block, ability: Ability | None) -> Pairing | None:
        request = request_for(user, ability, Flags()) if ability else Request(CommandName.DUEL)
        if request.command is CommandName.SAVE and not target.is_player:
            return None
        actor, other = (target, user) if request.command is CommandName.CHECK else (user, target)
        pairing, _ = Pairing(actor, other, request, session.house).with_options()
        if not pairing.is_attack or _damage_is_known(pairing):
            return pairing
        if damage is None:
            return None
        return pairing.with_flags(Flags({DAMAGE.key: damage})).with_options()[0]

    return pair


def _damage_is_known(pairing: Pairing) -> bool:
    # Without its conditions, since one that stops it attacking may end.
    planned = plan(replace(pairing, actor=replace(pairing.actor, conditions=(), wounds=0)))
    return not isinstance(planned, Planned) or planned.plan.summary.damage_known


def verify(session: Session, scene: Scene, pair: Pair, *, plays_sheets: bool) -> None:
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
        has_another_way = plays_sheets and any(one.damage is not None for one in block.abilities)
        if not has_another_way and pair(block, opponent, None) is None:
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
