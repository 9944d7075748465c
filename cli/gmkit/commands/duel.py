"""`gmkit duel`."""

from gmkit.campaign.who import Found
from gmkit.commands.common.contests import contest
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import APPLY, ODDS, game_flags
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.block import stand_in
from gmkit.words import clean

_NUMBERS_FOR_SIDES = {"vs", "defence", "attack_value", "threat", "bonus", "pool"}


@command(
    "duel [ATTACKER TARGET]",
    game_flags("duel", APPLY, ODDS),
    words=["who", "pc"],
    examples="""
        gmkit duel kestrel ironclad-enforcer --target-with prone
        # A player with no sheet, and the card that they flipped
        gmkit duel pc ironclad-enforcer --mod 2 --cards 8H
        # In the scene, taking the loss off
        gmkit scene add jinx lobby-security
        gmkit duel lobby jinx --apply
        gmkit duel tamsin town-watch --defend --odds
    """,
)
def duel(session: Session) -> Answer:
    """Resolve an attack, in any game.

    Plain flags are the attacker's and --target-... flags the target's. Either side may be several
    characters, or pc for a player with no sheet. A METTLE NPC's attack on a player is that player's
    Save.
    """
    words = session.words
    if len(words) == 2:
        return contest(session, session.find(words[:1]), session.find(words[1:]))
    if len(words) == 1:
        who = clean(words[0])
        raise InputError(f"A duel has two sides: 'gmkit duel pc {who}' or 'gmkit duel {who} pc'.")
    if words:
        raise InputError(
            f"A duel has two sides, not {len(words)}. Quote a name with spaces, "
            "and join several with commas."
        )
    if session.flags.given.keys() & _NUMBERS_FOR_SIDES:
        sides = stand_in("", "Attacker"), stand_in("", "Target", "npc")
        return contest(session, [Found(sides[0])], [Found(sides[1])])
    piped = [each._replace(several=False) for each in session.find([])]
    if len(piped) != 2:
        raise InputError(
            f"A duel reads two blocks, attacker first, but the input has {len(piped):,}. "
            "For a player with no sheet: 'gmkit duel pc -' or 'gmkit duel - pc'."
        )
    return contest(session, piped[:1], piped[1:])
