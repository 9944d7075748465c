"""`gmkit check`."""

from gmkit.campaign.who import Found
from gmkit.commands.common.contests import contest
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import ODDS, game_flags
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import SYSTEMS
from gmkit.games.block import stand_in
from gmkit.games.choosing import test_signs
from gmkit.games.mettle.fields import is_pool
from gmkit.words import key, quote

_NUMBERS_FOR_WHO = {"threat", "bonus", "pool", "total", "score"}


@command(
    "check [WHO...] TEST",
    game_flags("check", ODDS),
    words=["leading", "tests"],
    examples="""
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
def check(session: Session) -> Answer:
    """Test against a fixed difficulty, in any game.

    TEST is a Voidmarked check or stat, a Ghostburn DL or trick, or a METTLE Attribute or pool.
    """
    flags, words = session.flags, list(session.words)
    sheetless = bool(flags.given.keys() & _NUMBERS_FOR_WHO)
    if not words and not (sheetless and "vs" in flags.given):
        raise InputError("Name a TEST, such as resilience, hard, grapple, poise or 5D.")
    test = words.pop() if words else ""
    # `burst fire` and `Hard (20)` need no quotes.
    while words and _continues(words[-1], test):
        test = f"{words.pop()} {test}"
    if not words and (sheetless or is_pool(test)):
        found = [Found(stand_in("", "NPC" if "threat" in flags.given else "Player"))]
    elif words or session.finder.piped():
        found = session.find(words)
    else:
        raise InputError(
            f"A check needs a WHO and a TEST, not {quote(test)} alone. Name both, pipe a stat "
            "block to its standard input, or give --threat, --bonus or --pool."
        )
    others = [Found(stand_in("", "the target", "npc"))]
    if "against" in flags.given:
        others = session.find([flags.given["against"]])
    return contest(session, found, others, test_signs(test), test)


def _continues(word: str, test: str) -> bool:
    whole = any(key(f"{word} {test}") in system.tests for system in SYSTEMS.values())
    return whole or (test.startswith("(") and bool(test_signs(word)))
