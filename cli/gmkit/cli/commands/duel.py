"""`gmkit duel`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import guessing
from gmkit.cli.contests import ContestArgs, contest, stand_in_name
from gmkit.cli.params import (
    apply_option,
    free_option,
    game_options,
    odds_option,
    words_argument,
)
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import HintedError, InputError, UnknownNameError
from gmkit.games.common.block import Kind, stand_in
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.language.game_choice import GameHint, flag_hints
from gmkit.language.requests import ContestRequest, Manner, flag_words
from gmkit.language.who import Match, Who
from gmkit.record import replace
from gmkit.words import is_number


@click.command(
    "duel",
    cls=Command,
    flags=lambda: game_options(CommandName.DUEL),
    epilog="""
        gmkit duel kestrel ironclad adv prone --odds
        gmkit npc new Thug --phys 2 | gmkit duel kestrel --dry-run
        # A player with no sheet, and the card that they flipped
        gmkit duel pc ironclad-enforcer --mod 2 --cards 8H
        # In the scene, taking the loss off
        gmkit scene add jinx lobby-security
        gmkit duel lobby jinx --apply
        # A mob, one target each, with the defences that the players announce
        gmkit scene add kestrel && gmkit scene add redline-guard --count 2
        gmkit duel g1-2 kestrel --pair --target-total 7,11
    """,
)
@words_argument("[ATTACKER [TARGET [WORDS...]]]", suggestions.who, suggestions.these(["pc"]))
@apply_option
@odds_option
@click.option("--pair", is_flag=True, help="Each attacker takes one target, in order.")
@free_option
def duel(
    session: Session,
    words: tuple[str, ...],
    apply: bool | None,
    odds: bool,
    pair: bool,
    free: bool,
    flags: Flags,
) -> Answer:
    """Resolve an attack, in any game.

    Plain flags are the attacker's and --target-... flags the target's. Either side may be several
    characters, or pc for a player with no sheet. With one name, the target is piped in. A METTLE
    NPC's attack on a player is that player's Save. Numbers, a weapon or flags by name may follow.
    """
    manner = Manner(apply=apply, odds=odds, pair=pair, free=free)
    with guessing("duel", words):
        request = _read(session, words, flags, manner)
    return perform(session, request)


def perform(session: Session, asked: ContestRequest) -> Answer:
    sides = session.ready(asked.actors), session.ready(asked.others)
    args = ContestArgs(request=Request(CommandName.DUEL, asked.flags), manner=asked.manner)
    return contest(session, asked, sides, args)


def _read(session: Session, words: Sequence[str], flags: Flags, manner: Manner) -> ContestRequest:
    try:
        request = _request(session, words, flags, manner)
    except UnknownNameError:
        if not _is_piped_target_next(session, words):
            raise
        request = _request(session, [words[0], "-", *words[1:]], flags, manner)
    if request.others is None:
        reads_the_pipe = request.actors.text != "-" and not stand_in_name(CommandName.DUEL, flags)
        if not (reads_the_pipe and session.sources.piped()):
            raise _one_side_error(session, request.actors, flags)
    return request


def _request(
    session: Session, words: Sequence[str], flags: Flags, manner: Manner
) -> ContestRequest:
    if len(words) > 2:
        from gmkit.language import command_words
        from gmkit.language.contest_lines import Given

        return command_words.duel(words, session.context(), Given(flags, manner))
    attackers, *targets = session.names.each(words) or _unnamed(session, flags)
    others = targets[0] if targets else None
    return ContestRequest(
        kind=CommandName.DUEL, actors=attackers, others=others, flags=flags, manner=manner
    )


def _is_piped_target_next(session: Session, words: Sequence[str]) -> bool:
    """Tell whether one name is followed by a word such as `adv`, and the target is in the pipe."""
    from gmkit.language.lexicon import is_reserved

    is_no_name = bool(words[1:]) and (is_reserved(words[1]) or is_number(words[1]))
    return is_no_name and "-" not in words and bool(session.sources.piped())


def _one_side_error(session: Session, named: Who, flags: Flags) -> InputError:
    """Make the error for a duel with one side, with the lines for a player who has no sheet."""
    # Flags of another game are the likelier cause, and this raises the error for those.
    for block in named.blocks[:1]:
        if block.system:
            session.game(
                GameHint(block.name, (block.system,)), *flag_hints(CommandName.DUEL, flags)
            )
    hints = [
        ["duel", *sides, *flag_words(flags)] for sides in (("pc", named.text), (named.text, "pc"))
    ]
    # A METTLE player with no sheet needs a pool.
    with_pool = [[*hint, "--pool", "3"] for hint in hints]
    why = "A duel has two sides: name an attacker and a target. pc is a player with no sheet."
    return HintedError(why, *hints, last_resort=with_pool)


def _unnamed(session: Session, flags: Flags) -> list[Who]:
    if stand_in_name(CommandName.DUEL, flags):
        sides = [Match(stand_in("Attacker")), Match(stand_in("Target", Kind.NPC))]
    else:
        sides = [replace(match, several=False) for match in session.find([])]
    if len(sides) != 2:
        raise InputError(
            f"A duel reads two blocks, attacker first, but the input has {len(sides):,}. "
            "For a player with no sheet: 'gmkit duel pc -' or 'gmkit duel - pc'."
        )
    return [Who("-", [match]) for match in sides]
