"""`gmkit duel`."""

from contextlib import suppress

import click

from gmkit.cli import suggestions
from gmkit.cli.arguments import guessing
from gmkit.cli.contests import ContestArgs, contest, plans_for, stand_in_name
from gmkit.cli.finder import Match
from gmkit.cli.params import (
    apply_option,
    free_option,
    game_options,
    odds_option,
    typed_flags,
    words_argument,
)
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.common.block import Kind, stand_in
from gmkit.games.common.flags import CommandName, Flags, Request
from gmkit.readers.game_choice import GameHint, flag_hints
from gmkit.record import replace
from gmkit.words import shell_word


@click.command(
    "duel",
    cls=Command,
    flags=lambda: game_options(CommandName.DUEL),
    epilog="""
        gmkit duel kestrel ironclad-enforcer --target-with prone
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
@words_argument("[ATTACKER [TARGET]]", suggestions.who, suggestions.these(["pc"]))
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
    NPC's attack on a player is that player's Save.
    """
    attackers, targets = _sides(session, words, flags)
    request = Request(CommandName.DUEL, flags)
    args = ContestArgs(request=request, apply=apply, odds=odds, pair=pair, free=free)
    return contest(session, attackers, targets, args)


def _one_side_error(session: Session, word: str, flags: Flags) -> InputError:
    """Make the error for a duel with one side, with the lines for `pc` that would work."""
    named = session.find([word])
    player = session.find(["pc"])
    who = shell_word(word)
    lines = ""
    for sides, attackers, targets in ((f"pc {who}", player, named), (f"{who} pc", named, player)):
        working = _flags_that_work(session, attackers, targets, flags)
        if working is not None:
            lines += " ".join(["\n  gmkit duel", sides, *typed_flags(working)])
    message = "A duel has two sides: name an attacker and a target."
    if lines:
        return InputError(f"{message} For a player with no sheet:{lines}")
    # Flags of another game are the likelier cause, and this raises the error for those.
    block = named[0].block
    session.game(GameHint(block.name, (block.system,)), *flag_hints(CommandName.DUEL, flags))
    return InputError(message)


def _flags_that_work(
    session: Session, attackers: list[Match], targets: list[Match], flags: Flags
) -> Flags | None:
    # A METTLE player with no sheet needs a pool.
    for attempt in (flags, flags | {"pool": "3"}):
        with suppress(InputError):
            plans_for(
                session, attackers, targets, ContestArgs(request=Request(CommandName.DUEL, attempt))
            )
            return attempt
    return None


def _sides(
    session: Session, words: tuple[str, ...], flags: Flags
) -> tuple[list[Match], list[Match]]:
    if len(words) == 2 or (len(words) == 3 and words[1].lower() == "vs"):
        with guessing("duel", words):
            return session.find(words[:1]), session.find(words[-1:])
    if len(words) == 1:
        is_target_piped = words[0] != "-" and not stand_in_name(CommandName.DUEL, flags)
        if is_target_piped and session.finder.piped():
            return session.find(words), session.find([])
        raise _one_side_error(session, words[0], flags)
    if words:
        raise InputError(
            f"A duel has two sides, not {len(words)}. Quote a name with spaces, "
            "and join several with commas."
        )
    if stand_in_name(CommandName.DUEL, flags):
        return [Match(stand_in("Attacker"))], [Match(stand_in("Target", Kind.NPC))]
    piped = [replace(match, several=False) for match in session.find([])]
    if len(piped) != 2:
        raise InputError(
            f"A duel reads two blocks, attacker first, but the input has {len(piped):,}. "
            "For a player with no sheet: 'gmkit duel pc -' or 'gmkit duel - pc'."
        )
    return piped[:1], piped[1:]
