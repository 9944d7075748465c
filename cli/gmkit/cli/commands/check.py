"""`gmkit check`."""

from collections.abc import Sequence

import click

from gmkit.cli import suggestions
from gmkit.cli.contests import ContestArgs, contest, stand_in_name
from gmkit.cli.finder import Match
from gmkit.cli.params import apply_option, game_options, odds_option, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.block import Block, Kind, stand_in
from gmkit.games.common.flags import AGAINST, VS, CommandName, Flags, Request
from gmkit.readers.game_choice import test_hints
from gmkit.words import key, quote


@click.command(
    "check",
    cls=Command,
    flags=lambda: game_options(CommandName.CHECK),
    epilog="""
        # Voidmarked: a check or a stat
        gmkit check heavy-siege-unit 'Resilience(tn12)' --drama
        # Ghostburn: a DL or a trick
        gmkit check hard --threat 7
        gmkit check jinx bluff --against alley-ganger
        # METTLE: an Attribute or a pool
        gmkit check tamsin poise --vs 4
        gmkit check 5D --vs 3 --twist --odds
    """,
)
@words_argument("[WHO...] TEST", suggestions.leading_who, suggestions.tests)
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
    names, test = _names_and_test(words)
    testers = _testers(session, names, test, sheetless)
    against = flags.get(AGAINST)
    if against is None:
        opponents = [Match(stand_in("the target", Kind.NPC))]
    else:
        opponents = session.find([against])
        if testers[0].block.system:
            _refuse_if_unopposed(testers[0].block, opponents[0].block)
    request = Request(CommandName.CHECK, flags, test)
    hints = test_hints(test, [match.block.system for match in (*testers, *opponents)])
    args = ContestArgs(request=request, apply=apply, odds=odds, hints=hints)
    return contest(session, testers, opponents, args)


def _names_and_test(words: Sequence[str]) -> tuple[list[str], str]:
    """Split the words into WHOs and the test. `burst fire` and `Hard (20)` need no quotes."""
    if not words:
        return [], ""
    *names, test = words
    while count := _words_before(names, test):
        test = " ".join([*names[-count:], test])
        names = names[:-count]
    return names, test


def _words_before(names: Sequence[str], test: str) -> int:
    """Count the last of the names that are really the start of the test."""
    tests: set[str] = set()
    for game in SCHEMAS.values():
        tests.update(game.tests, game.more_tests)
    for count in range(1, min(len(names), 2) + 1):
        if key(" ".join([*names[-count:], test])) in tests:
            return count
    if names and test.startswith("(") and test_hints(names[-1]):
        return 1
    return 0


def _testers(session: Session, names: Sequence[str], test: str, sheetless: str) -> list[Match]:
    """Return those who make the test: those named, a stand-in, or whoever is piped in."""
    if not names and (sheetless or _has_own_numbers(test)):
        return [Match(stand_in(sheetless or "Player"))]
    if names or session.finder.piped():
        return session.find(names)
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
        tested = against.id if against.system == who.system else who.id
        raise InputError(
            f"{game.title} has no check against someone. Have them test against a number:"
            f"\n  gmkit check {tested} {game.example_test} --tn 12"
        )
