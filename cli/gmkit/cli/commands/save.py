"""`gmkit save`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import ContestArgs, contest
from gmkit.cli.finder import Match, is_pattern
from gmkit.cli.params import (
    TEXT,
    apply_option,
    free_option,
    game_options,
    odds_option,
    single_option,
    words_argument,
)
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.common.block import Kind
from gmkit.games.common.flags import VS, CommandName, Flags, Request
from gmkit.games.mettle.schema import SCHEMA as METTLE
from gmkit.games.mettle.schema import is_pool
from gmkit.readers.game_choice import GameHint
from gmkit.words import quote, slug


@click.command(
    "save",
    cls=Command,
    params=game_options(CommandName.SAVE),
    epilog="""
        gmkit save 5D vs 4 --damage 7
        gmkit save tamsin town-watch --with cover
        gmkit save tamsin --against marsh-troll --kind parley --odds
        # Two blows at one player, who announces the Score of a third
        gmkit save tamsin tamsin --against marsh-troll --split 2
        gmkit save tamsin --against marsh-troll --score 5 --edge 1
    """,
)
@words_argument("[PC...]", suggestions.who, suggestions.these(["pc"]))
@single_option(
    "--against",
    type=TEXT,
    metavar="NPC",
    help="The NPC who acts; it can be piped in too.",
    shell_complete=suggestions.completer(suggestions.who),
)
@apply_option
@odds_option
@free_option
@single_option("--poise", type=TEXT, metavar="N", help="The same as --pool.")
@single_option("--nature", type=TEXT, metavar="N", help="The same as --vs.")
def save(
    session: Session,
    words: tuple[str, ...],
    against: str | None,
    apply: bool | None,
    odds: bool,
    free: bool,
    poise: str | None,
    nature: str | None,
    flags: Flags,
) -> Answer:
    """Throw a METTLE Save against an NPC's Action.

    Plain flags are the player's and --target-... flags the NPC's. With no PC it is a player with no
    sheet, who needs --pool or --score.
    """
    pools = [word for word in words if is_pool(word) and slug(word) not in session.scene.characters]
    words = tuple(word for word in words if word not in pools)
    for name, value in (("pool", poise), ("vs", nature), *(("pool", pool) for pool in pools)):
        if value is not None and name in flags.typed:
            earlier = quote(flags.typed[name])
            raise InputError(f"--{name} is given twice, as {earlier} and {quote(value)}.")
        flags = flags if value is None else flags | {name: value}
    if (
        against is None
        and len(words) > 1
        and all(
            not e.block.is_player and not is_pattern(words[-1]) for e in session.find(words[-1:])
        )
    ):
        words, against = words[:-1], words[-1]
    if against is None and VS in flags:
        npcs = [Match(METTLE.stand_in("NPC", Kind.NPC))]
    else:
        npcs = session.find([] if against is None else [against])
    # A pattern such as '*' means the players among them.
    named = session.find(words or ["pc"])
    players = [each for each in named if each.block.is_player or not each.several] or named
    return contest(
        session,
        npcs,
        players,
        ContestArgs(Request(CommandName.SAVE, flags), apply, odds, free=free),
        [GameHint("a Save", (METTLE.name,))],
    )
