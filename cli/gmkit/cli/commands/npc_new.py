"""`npc new` and `pc new`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.making import finished, how_many, made, take_kind
from gmkit.cli.params import TEXT, count_option, single_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.rosters import joined_page
from gmkit.cli.session import Answer, Session
from gmkit.cli.stat_flags import (
    sorted_for_game,
    split_flags,
    stat_options,
    with_details,
)
from gmkit.errors import InputError
from gmkit.fight.events import EventKind
from gmkit.fight.joining import Arrival, Join, numbered, with_health_rolled
from gmkit.fight.step import act
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block, Kind
from gmkit.games.common.flags import Flags
from gmkit.games.common.written import Keys
from gmkit.language.entries import with_entries_split
from gmkit.language.game_choice import GameHint
from gmkit.readers.blocks import new_block, read_stats
from gmkit.record import replace
from gmkit.render.changes import refresh_notes
from gmkit.render.characters import describe
from gmkit.render.output import Page
from gmkit.render.rosters import card_or_table
from gmkit.words import as_number, key, listing, quote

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
        gmkit npc new 3 enforcers str 3 phys 3 dex 1 club 1d6 >> ambush.toml
        # Ghostburn: by traits, or rolled up by tier
        gmkit npc new Patrol Cop wits hard fort easy pistol 5/8/12
        gmkit npc new Bodyguard elite
        # A METTLE Extra, straight into the scene; a variant of another
        gmkit npc new Guard 3D+3 baton --add
        gmkit npc new Sniper --extends redline-guard --dex 4 >> ambush.toml
        # Three strangers, each with a name and a manner
        gmkit npc new --random --system mettle --count 3
    """,
)
@words_argument("[COUNT] NAME [DETAILS...]")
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

    DETAILS are keys with their values, words such as named or ally, and weapons, in any order.
    They tell the game, and any flag below is a key too. Nothing is kept without --add or >> FILE.
    """
    if words[1:] and "random" in words[:2]:
        words, at_random = tuple(word for word in words if word != "random"), True
        if count is None and words[0].isdecimal():
            words, count = words[1:], as_number(words[0], 1)
    if at_random and extends is not None:
        raise InputError("--random and --extends do not go together. Give one of them.")
    table, count = _read(session, words, flags, extends, count, needs_name=not at_random)
    if at_random:
        blocks = finished(session, table, _strangers(session, table, count))
    else:
        blocks = made(session, take_kind(table, Kind.NPC), table, count)
    return _answer(session, blocks, add, are_copies="name" in table)


@click.command(
    "new",
    cls=Command,
    flags=stat_options,
    epilog="""
        gmkit pc new Mara str 4 phys 2 axe 1d6+1 >> party.toml
        gmkit pc new Vex bonus 5 hp 30 soft armor knife 4/8/20
        gmkit pc new Bryn poise 4 sword chain --add
    """,
)
@words_argument("[COUNT] NAME [DETAILS...]")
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
    table, count = _read(session, words, flags, extends, count)
    blocks = made(session, take_kind(table, Kind.PC), table, count)
    return _answer(session, blocks, add, are_copies=True)


def _read(
    session: Session,
    words: Sequence[str],
    flags: Flags,
    extends: str | None,
    count: int | None,
    *,
    needs_name: bool = True,
) -> tuple[Keys, int]:
    """Return a new character's keys, and how many to make."""
    table = split_flags(flags)[0] | ({} if extends is None else {"extends": extends})
    needs_name = needs_name and "name" not in table
    name_words, table = with_details(
        session, words, table, session.command.split(), needs_name=needs_name
    )
    in_words = ""
    if name_words and "name" in table:
        raise InputError("--name does not fit: the NAME is given already.")
    if len(words) == 1 and name_words:
        table["name"] = words[0]
    elif name_words:
        from gmkit.language.descriptions import name_and_count

        table["name"], in_words = name_and_count(name_words, number_after_counts=False)
    elif needs_name:
        raise InputError(f"'gmkit {session.command}' needs a NAME.")
    return table, how_many(session.chance(), count, in_words, table.pop("count", None)) or 1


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
    stats, chance = read_stats(with_entries_split(known, game), Kind.NPC, game), session.chance()
    rolled = makers[game].roll_up(stats, tier, count, session.scene.characters, chance.random.below)
    return [with_health_rolled(new_block(keys, Kind.NPC, game), chance) for keys in rolled]


def _answer(session: Session, blocks: list[Block], add: bool, *, are_copies: bool) -> Answer:
    # Nothing that is typed at the prompt is thrown away.
    add, count = add or session.env.at_prompt, len(blocks)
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
    if step and session.env.at_prompt:
        page = joined_page(session, step)
    return Answer(page, step, [*asides, *refresh_notes(step.events if step else ())])
