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
    params=game_options(CommandName.CHECK),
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
    sheetless, names = stand_in_name(CommandName.CHECK, flags), list(words)
    if not names and not (sheetless and VS in flags):
        raise InputError("Name a TEST, such as resilience, hard, grapple, poise or 5D.")
    test = names.pop() if names else ""
    # `burst fire` and `Hard (20)` need no quotes.
    while count := _words_before(names, test):
        names, test = names[:-count], " ".join([*names[-count:], test])
    games = (game_named(name) for name, schema in SCHEMAS.items() if schema.has_test_form(test))
    own_numbers = any(not game.needs_who(test) for game in games)
    if not names and (sheetless or own_numbers):
        found = [Match(stand_in(sheetless or "Player"))]
    elif names or session.finder.piped():
        found = session.find(names)
    else:
        raise InputError(
            f"A check needs a WHO and a TEST, not {quote(test)} alone. Name both, pipe a stat "
            "block to its standard input, or give --threat, --bonus or --pool."
        )
    against = flags.get(AGAINST)
    others = (
        session.find([against])
        if against is not None
        else [Match(stand_in("the target", Kind.NPC))]
    )
    if against is not None and found[0].block.system:
        _refuse_if_unopposed(found[0].block, others[0].block)
    request = Request(CommandName.CHECK, flags, test)
    hints = test_hints(test, [each.block.system for each in (*found, *others)])
    args = ContestArgs(request=request, apply=apply, odds=odds, hints=hints)
    return contest(session, found, others, args)


def _words_before(names: Sequence[str], test: str) -> int:
    """Count the last of the names that are really the start of the test."""
    tests = {each for game in SCHEMAS.values() for each in (*game.tests, *game.more_tests)}
    for count in range(1, min(len(names), 2) + 1):
        if key(" ".join([*names[-count:], test])) in tests:
            return count
    return int(bool(names and test.startswith("(") and test_hints(names[-1])))


def _refuse_if_unopposed(who: Block, against: Block) -> None:
    game = SCHEMAS[who.system]
    if AGAINST not in game.flags_of(CommandName.CHECK):
        tested = against.id if against.system == who.system else who.id
        raise InputError(
            f"{game.title} has no check against someone. Have them test against a number:"
            f"\n  gmkit check {tested} {game.example_test} --tn 12"
        )
