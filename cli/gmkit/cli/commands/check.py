"""`gmkit check`."""

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import ContestArgs, contest, stand_in_name
from gmkit.cli.params import apply_option, game_options, odds_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block, Kind, stand_in
from gmkit.games.common.flags import AGAINST, VS, CommandName, Flags, Request
from gmkit.language import command_words
from gmkit.language.contest_lines import Given
from gmkit.language.game_choice import test_hints
from gmkit.language.requests import ContestRequest, Manner
from gmkit.language.who import Match, Who
from gmkit.words import quote


@click.command(
    "check",
    cls=Command,
    flags=lambda: game_options(CommandName.CHECK),
    epilog="""
        # Voidmarked: a check or a stat
        gmkit check heavy-siege-unit resilience 12 drama
        # Ghostburn: a DL or a trick
        gmkit check hard --threat 7
        gmkit check jinx bluff alley-ganger
        # METTLE: an Attribute or a pool
        gmkit check tamsin poise vs 4
        gmkit check 5D --vs 3 --twist --odds
    """,
)
@words_argument("[WHO...] TEST [WORDS...]", suggestions.leading_who, suggestions.tests)
@apply_option
@odds_option
def check(
    session: Session, words: tuple[str, ...], apply: bool | None, odds: bool, flags: Flags
) -> Answer:
    """Make a test or try a trick, in any game.

    TEST is a Voidmarked check or stat; a Ghostburn DL or trick; or a METTLE Attribute, pool, rally,
    parley, sneak, know, rattle or aid. With --apply, what a Ghostburn trick brings happens.
    """
    sheetless = stand_in_name(CommandName.CHECK, flags)
    if not words and not (sheetless and VS in flags):
        raise InputError("Name a TEST, such as resilience, hard, grapple, poise or 5D.")
    given = Given(flags, Manner(apply=apply, odds=odds))
    request = command_words.check(
        words, session.context(), given, lambda test: _unnamed(session, test, sheetless)
    )
    return perform(session, request)


def perform(session: Session, asked: ContestRequest) -> Answer:
    testers, flags = session.ready(asked.actors), asked.flags
    against = flags.get(AGAINST)
    if asked.others:
        flags.refuse(AGAINST, f"it is against {asked.others.text}")
        opponents = session.ready(asked.others)
        flags |= {AGAINST.key: asked.others.text}
    elif against is not None:
        opponents = session.find([against])
    else:
        opponents = [Match(stand_in("the target", Kind.NPC))]
    if AGAINST in flags and testers[0].block.system:
        _refuse_if_unopposed(testers[0].block, opponents[0].block)
    request = Request(CommandName.CHECK, flags, asked.test)
    hints = test_hints(asked.test, [match.block.system for match in (*testers, *opponents)])
    args = ContestArgs(request=request, manner=asked.manner, hints=hints)
    return contest(session, asked, (testers, opponents), args)


def _unnamed(session: Session, test: str, sheetless: str) -> Who:
    """Return those who make a test when no one is named: a stand-in, or whoever is piped in."""
    if sheetless or _has_own_numbers(test):
        return Who("pc", [Match(stand_in(sheetless or "Player"))])
    if piped := session.sources.piped():
        return Who("-", piped)
    raise InputError(
        f"A check needs a WHO and a TEST, not {quote(test)} alone. Name both, pipe a stat "
        "block to its standard input, or give --threat, --bonus or --pool."
    )


def _has_own_numbers(test: str) -> bool:
    """Tell whether a test needs no character, as the pool `5D` does not."""
    for name, schema in SCHEMAS.items():
        if schema.has_test_form(test) and not game_named(name).needs_who(test):
            return True
    return False


def _refuse_if_unopposed(who: Block, against: Block) -> None:
    game = SCHEMAS[who.system]
    if AGAINST not in game.flags_of(CommandName.CHECK):
        raise InputError(
            f"{game.title} has no check against someone. "
            f"Have {who.name} or {against.name} test against a number."
        )
