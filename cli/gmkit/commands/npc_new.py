"""`npc new` and `pc new`."""

import re

import click

from gmkit.commands.arguments import one_word
from gmkit.commands.clicking import Command
from gmkit.commands.options import (
    count_option,
    words_argument,
)
from gmkit.commands.session import Answer, Session
from gmkit.commands.stats import mention_doubts, sorted_for_game, split_flags, stat_options
from gmkit.fight.joining import Joining, numbered
from gmkit.games import GAMES
from gmkit.games.common.flags import Flags, refuse
from gmkit.output.printing import Page
from gmkit.reading.blocks import new_block, read_stats
from gmkit.views.characters import describe, roster
from gmkit.words import listing, plain, plural

_add_option = click.option("--add", is_flag=True, help="Put them in the scene too.")


@click.command(
    "new",
    cls=Command,
    params=stat_options(),
    epilog="""
        # Three Voidmarked Minor NPCs, added to a file
        gmkit npc new Enforcer --str 3 --phys 3 --dex 1 --count 3 >> ambush.toml
        # Ghostburn: by traits, or rolled up by tier
        gmkit npc new "Patrol Cop" --wits moderate --fort moderate
        gmkit npc new Bodyguard --tier elite
        # A METTLE Extra, straight into the scene
        gmkit npc new Guard --extra 3D+3 --weapon baton,hit=1,dm=1 --add
    """,
)
@words_argument("NAME")
@count_option
@_add_option
def new(
    session: Session, words: tuple[str, ...], count: int | None, add: bool, flags: Flags
) -> Answer:
    """Make an NPC and print its stat block.

    The flags tell which game it is for. Nothing is kept unless you redirect the block to a file
    or give --add.
    """
    return _create(session, "npc", words, count or 1, add, flags)


@click.command(
    "new",
    cls=Command,
    params=stat_options(),
    epilog="""
        gmkit pc new Mara --str 4 --phys 2 --weapon axe,damage=1d6+1 >> party.toml
        gmkit pc new Vex --bonus 5 --hp 30 --armor "soft armor"
        gmkit pc new Bryn --poise 4 --weapon sword,hit=2,dm=2 --add
    """,
)
@words_argument("NAME")
@count_option
@_add_option
def new_player(
    session: Session, words: tuple[str, ...], count: int | None, add: bool, flags: Flags
) -> Answer:
    """Make a player character and print its stat block.

    With --add, a player who is already in the scene gets the new sheet, and keeps wounds and
    conditions.
    """
    return _create(session, "pc", words, count or 1, add, flags)


def _create(
    session: Session, kind: str, words: tuple[str, ...], count: int, add: bool, flags: Flags
) -> Answer:
    table, _ = split_flags(flags)
    for field in (field for game in GAMES.values() for field in game.fields if field.shape):
        if (
            words[1:]
            and field.key not in table
            and re.fullmatch(field.shape, plain(words[-1]).lower())
        ):
            words, table[field.key] = words[:-1], words[-1]
    if words or "name" not in table:
        refuse(flags, "name", "the NAME is given already")
        table["name"] = one_word(session, words, "NAME")
    known, game = sorted_for_game(session, table)
    stats, dice = read_stats(known, kind, game), session.chance().random
    roll_up = GAMES[game].characters.roll_up
    blocks = [new_block(roll_up(stats, dice.below), kind, game) for _ in range(count)]
    mention_doubts(session, table, blocks[0])

    scene = None
    if add:
        joining = Joining(session.scene, session.house)
        joining.add(blocks)
        scene, blocks = joining.scene, joining.joined
    elif count > 1:
        blocks = [numbered(block, block.name, at) for at, block in enumerate(blocks, 1)]
    described = [describe(block, session.house) for block in blocks]
    reports = [each.whole() for each in described]
    reports[0] = reports[0]._replace(recap=f"Joined: {listing((b.name for b in blocks), 'and')}")
    entries = ((each, each.sheet.summary) for each in described)
    overview = None
    if count > 1 and session.on_terminal:
        overview = [roster(plural(count, "character"), "", entries)]
    hint = "Not kept: give --add to put it in the scene, or >> FILE to save it."
    asides = [hint] if session.on_terminal and not add else []
    return Answer(Page(reports, overview, characters=True), scene, asides)
