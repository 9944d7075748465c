"""`npc new` and `pc new`."""

import re

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import one_word
from gmkit.cli.finder import BESTIARY, SAMPLES, SCENE
from gmkit.cli.groups import Group
from gmkit.cli.params import TEXT, count_option, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    edited,
    mention_warnings,
    sorted_for_game,
    split_flags,
    stat_options,
)
from gmkit.errors import InputError
from gmkit.fight.events import EventKind
from gmkit.fight.joining import Arrival, Join, numbered, unharmed, with_health_rolled
from gmkit.fight.step import act
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.flags import Flags
from gmkit.games.common.written import Keys
from gmkit.readers.blocks import new_block, read_stats
from gmkit.readers.game_choice import GameHint
from gmkit.record import replace
from gmkit.render.changes import refresh_notes
from gmkit.render.characters import describe
from gmkit.render.output import Page
from gmkit.render.rosters import card_or_table
from gmkit.words import key, listing, plain, quote

_extends_option = single_option(
    "--extends",
    type=TEXT,
    metavar="WHO",
    help="Start from this character, who is left as it is.",
    shell_complete=suggestions.completer(suggestions.anyone),
)
_add_option = click.option("--add", is_flag=True, help="Put them in the scene too.")


@click.command(
    "new",
    cls=Command,
    flags=stat_options,
    epilog="""
        # Three Voidmarked Minor NPCs, added to a file
        gmkit npc new Enforcer --str 3 --phys 3 --dex 1 --count 3 >> ambush.toml
        # Ghostburn: by traits, or rolled up by tier
        gmkit npc new "Patrol Cop" --wits moderate --fort moderate
        gmkit npc new Bodyguard --tier elite
        # A METTLE Extra, straight into the scene
        gmkit npc new Guard --extra 3D+3 --weapon baton,hit=1,dm=1 --add
        # A variant of another
        gmkit npc new Sniper --extends redline-guard --dex 4 >> ambush.toml
        # Three strangers, each with a name and a manner
        gmkit npc new --random --system mettle --count 3
    """,
)
@words_argument("NAME")
@count_option
@_add_option
@_extends_option
@click.option(
    "--random", "at_random", is_flag=True, help="Roll up whatever is not given, the NAME too."
)
def new(
    session: Session,
    words: tuple[str, ...],
    count: int | None,
    add: bool,
    extends: str | None,
    at_random: bool,
    flags: Flags,
) -> Answer:
    """Make an NPC and print its stat block.

    The flags tell which game it is for. Nothing is kept unless you redirect the block to a file
    or give --add.
    """
    table = _table(session, words, flags, needs_name=not at_random)
    if at_random and extends is not None:
        raise InputError("--random and --extends do not go together. Give one of them.")
    if at_random:
        made = _strangers(session, table, count or 1)
    else:
        made = _made(session, Kind.NPC, table, count or 1, extends)
    return _answer(session, table, made, add)


@click.command(
    "new",
    cls=Command,
    flags=stat_options,
    epilog="""
        gmkit pc new Mara --str 4 --phys 2 --weapon axe,damage=1d6+1 >> party.toml
        gmkit pc new Vex --bonus 5 --hp 30 --armor "soft armor"
        gmkit pc new Bryn --poise 4 --weapon sword,hit=2,dm=2 --add
    """,
)
@words_argument("NAME")
@count_option
@_add_option
@_extends_option
def new_player(
    session: Session,
    words: tuple[str, ...],
    count: int | None,
    add: bool,
    extends: str | None,
    flags: Flags,
) -> Answer:
    """Make a player character and print its stat block.

    With --add, a player who is already in the scene gets the new sheet, and keeps wounds and
    conditions.
    """
    table = _table(session, words, flags)
    return _answer(session, table, _made(session, Kind.PC, table, count or 1, extends), add)


def _table(session: Session, words: tuple[str, ...], flags: Flags, needs_name: bool = True) -> Keys:
    table, _ = split_flags(flags)
    for field in (field for game in SCHEMAS.values() for field in game.fields if field.shape):
        if (
            words[1:]
            and field.key not in table
            and re.fullmatch(field.shape, plain(words[-1]).lower())
        ):
            words, table[field.key] = words[:-1], words[-1]
    if words or (needs_name and "name" not in table):
        if "name" in table:
            raise InputError("--name does not fit: the NAME is given already.")
        table["name"] = one_word(session, words, "NAME")
    return table


def _variant(session: Session, kind: Kind, table: Keys, word: str) -> Block:
    """Make a new character from another's sheet, with these changes."""
    found = session.sheets([word], (BESTIARY, SCENE, SAMPLES))
    if len({match.block.family for match in found}) > 1:
        raise InputError(f"--extends takes one character, and {quote(word)} is {len(found)}.")
    base = found[0].block
    if base.kind is not kind:
        raise InputError(f"{base.name} is no {kind.upper()}. Use 'gmkit {base.kind} new'.")
    return edited(session, replace(unharmed(base), count=None), table)


def _made(
    session: Session, kind: Kind, table: Keys, count: int, extends: str | None
) -> list[Block]:
    if extends is not None:
        variant, chance = _variant(session, kind, table, extends), session.chance()
        return [with_health_rolled(variant, chance) for _ in range(count)]
    known, game = sorted_for_game(session, table)
    stats, chance = read_stats(known, kind, game), session.chance()
    tables = game_named(game).npc_tables()
    sheets = (
        tables.complete(stats, chance.random.below) if tables else stats for _ in range(count)
    )
    blocks = [new_block(keys, kind, game) for keys in sheets]
    return [with_health_rolled(block, chance) for block in blocks]


def _strangers(session: Session, table: Keys, count: int) -> list[Block]:
    makers = {name: tables for name in SCHEMAS if (tables := game_named(name).npc_tables())}
    rest = {name: value for name, value in table.items() if name != "tier"}
    tier = key(table.get("tier", ""))
    hints = [
        GameHint(f"--tier {tier}", (name,)) for name, maker in makers.items() if tier in maker.tiers
    ]
    known, game = sorted_for_game(
        session, rest | ({"system": session.game(*hints)} if hints else {})
    )
    if game not in makers:
        raise InputError(f"{SCHEMAS[game].title} has no tables for --random.")
    if tier and not hints:
        raise InputError(
            f"--tier must be {listing(makers[game].tiers)}, not {quote(table['tier'])}."
        )
    stats, chance = read_stats(known, Kind.NPC, game), session.chance()
    rolled = makers[game].roll_up(stats, tier, count, session.scene.characters, chance.random.below)
    return [with_health_rolled(new_block(keys, Kind.NPC, game), chance) for keys in rolled]


def _answer(session: Session, table: Keys, blocks: list[Block], add: bool) -> Answer:
    blocks, count = list(map(session.finder.equipped, blocks)), len(blocks)
    mention_warnings(session, table, blocks[0])
    are_copies = "name" in table
    step = None
    if add:
        arrivals = [Arrival(blocks)] if are_copies else [Arrival([block]) for block in blocks]
        step = act(session.scene, session.house, Join(arrivals))
        blocks = step.told(EventKind.JOINS, EventKind.REFRESHED)
    elif count > 1 and are_copies:
        blocks = [numbered(block, block.name, number) for number, block in enumerate(blocks, 1)]
    described = [describe(block, session.house) for block in blocks]
    reports = [view.whole() for view in described]
    reports[0] = replace(
        reports[0], recap=f"Joined: {listing((block.name for block in blocks), 'and')}"
    )
    hint = "Not kept: give --add to put it in the scene, or >> FILE to save it."
    asides = [hint] if session.on_terminal and not add else []
    page = Page(reports, characters=True, drawn=lambda: card_or_table(described))
    return Answer(page, step, [*asides, *refresh_notes(step.events if step else ())])


pc = Group("pc", [new_player], help="Make player characters.")
