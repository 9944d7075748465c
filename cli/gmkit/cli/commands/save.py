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
    flags=lambda: game_options(CommandName.SAVE),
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
    names = []
    flags = _with_flag(flags, "pool", poise)
    flags = _with_flag(flags, "vs", nature)
    for word in words:
        if is_pool(word) and slug(word) not in session.scene.characters:
            flags = _with_flag(flags, "pool", word)
        else:
            names.append(word)
    if against is None and len(names) > 1 and _names_npcs(session, names[-1]):
        against = names.pop()

    if against is not None:
        npcs = session.find([against])
    elif VS in flags:
        npcs = [Match(METTLE.stand_in("NPC", Kind.NPC))]
    else:
        npcs = session.find([])
    named = session.find(names or ["pc"])
    # A pattern such as '*' means the players among them.
    players = [match for match in named if match.block.is_player or not match.several] or named
    request, hints = Request(CommandName.SAVE, flags), [GameHint("a Save", (METTLE.name,))]
    args = ContestArgs(request=request, apply=apply, odds=odds, free=free, hints=hints)
    return contest(session, npcs, players, args)


def _with_flag(flags: Flags, name: str, value: str | None) -> Flags:
    """Add a flag that was given in another form, such as `5D` for `--pool 5`."""
    if value is None:
        return flags
    if name in flags.typed:
        earlier = quote(flags.typed[name])
        raise InputError(f"--{name} is given twice, as {earlier} and {quote(value)}.")
    return flags | {name: value}


def _names_npcs(session: Session, word: str) -> bool:
    matches = session.find([word])
    return not is_pattern(word) and not any(match.block.is_player for match in matches)
