"""`npc new` and `pc new`."""

from gmkit.campaign.joining import Joining, numbered
from gmkit.chance.dice import RandomDice
from gmkit.commands.common.describing import describe, roster
from gmkit.commands.common.stats import game_of, given_stats, mention_doubts, stat_flags
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import COUNT, count_of
from gmkit.commands.shell.session import Answer, Session
from gmkit.games import load_game
from gmkit.games.reading import new_block
from gmkit.games.system import Flag
from gmkit.output.printing import Page, on_terminal
from gmkit.words import listing, plural

_ADD = Flag("add", "Put them in the scene too.")


@command(
    "new NAME",
    stat_flags(COUNT, _ADD),
    examples="""
        # Three Voidmarked Minor NPCs, added to a file
        gmkit npc new Enforcer --str 3 --phys 3 --dex 1 --count 3 >> ambush.toml
        # Ghostburn: by traits, or rolled up by tier
        gmkit npc new "Patrol Cop" --wits moderate --fort moderate
        gmkit npc new Bodyguard --tier elite
        # A METTLE Extra, straight into the scene
        gmkit npc new Guard --extra 3D+3 --weapon baton,hit=1,dm=1 --add
    """,
)
def new(session: Session) -> Answer:
    """Make an NPC and print its stat block.

    The flags tell which game it is for. Nothing is kept unless you redirect the block to a file
    or give --add.
    """
    return _create(session, "npc")


@command(
    "new NAME",
    stat_flags(COUNT, _ADD),
    examples="""
        gmkit pc new Mara --str 4 --phys 2 --weapon axe,damage=1d6+1 >> party.toml
        gmkit pc new Vex --bonus 5 --hp 30 --armor "soft armor"
        gmkit pc new Bryn --poise 4 --weapon sword,hit=2,dm=2 --add
    """,
)
def new_player(session: Session) -> Answer:
    """Make a player character and print its stat block.

    With --add, a player who is already in the scene gets the new sheet, and keeps wounds and
    conditions.
    """
    return _create(session, "pc")


def _create(session: Session, kind: str) -> Answer:
    known = given_stats(session)
    if session.words or "name" not in known:
        session.flags.refuse("name", "the NAME is given already")
        known["name"] = session.one_word("NAME")
    game, dice = game_of(session, known), RandomDice(session.seed)
    count = count_of(session.flags)
    roll_up = load_game(game).roll_up
    blocks = [new_block(roll_up(known, dice.below), kind, game) for _ in range(count)]
    mention_doubts(session, blocks[0])

    scene = None
    if session.flags.on("add"):
        joining = Joining(session.scene, session.rules())
        joining.add(blocks)
        scene, blocks = joining.scene, joining.joined
    elif count > 1:
        blocks = [numbered(block, block.name, at) for at, block in enumerate(blocks, 1)]
    described = [describe(block, session.rules()) for block in blocks]
    reports = [each.whole() for each in described]
    reports[0] = reports[0]._replace(recap=f"Joined: {listing((b.name for b in blocks), 'and')}")
    entries = ((each, each.sheet.summary) for each in described)
    overview = (
        [roster(plural(count, "character"), "", entries)] if count > 1 and on_terminal() else None
    )
    hint = "Not kept: give --add to put it in the scene, or >> FILE to save it."
    return Answer(
        Page(reports, overview, characters=True), scene, [hint] * (on_terminal() and not scene)
    )
