"""`gmkit save`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import ContestArgs, contest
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
from gmkit.language import command_words
from gmkit.language.contest_lines import Given
from gmkit.language.game_choice import GameHint
from gmkit.language.requests import ContestRequest, Manner
from gmkit.language.who import Match, Who
from gmkit.record import replace
from gmkit.words import quote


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
    flags = _with_flag(_with_flag(flags, "pool", poise), "vs", nature)

    def unnamed() -> Who:
        if VS in flags:
            return Who("", [Match(METTLE.stand_in("NPC", Kind.NPC))])
        return Who("-", session.find([]))

    context = replace(session.context(), games=lambda: [METTLE.name])
    given = Given(flags, Manner(apply=apply, odds=odds, free=free))
    npcs = unnamed if against is None else Who(against, session.names.find(against))
    return perform(session, command_words.save(words, context, given, npcs))


def perform(session: Session, asked: ContestRequest) -> Answer:
    request, hints = Request(CommandName.SAVE, asked.flags), [GameHint("a Save", (METTLE.name,))]
    sides = session.ready(asked.actors), session.ready(asked.others)
    args = ContestArgs(request=request, manner=asked.manner, hints=hints)
    return contest(session, asked, sides, args)


def _with_flag(flags: Flags, name: str, value: str | None) -> Flags:
    """Add a flag that was given in another form, such as `--poise 5` for `--pool 5`."""
    if value is None:
        return flags
    if name in flags.typed:
        earlier = quote(flags.typed[name])
        raise InputError(f"--{name} is given twice, as {earlier} and {quote(value)}.")
    return flags | {name: value}
