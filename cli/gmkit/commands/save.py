"""`gmkit save`."""

from gmkit.campaign.who import Found
from gmkit.commands.common.contests import contest
from gmkit.commands.shell.command import command
from gmkit.commands.shell.options import APPLY, ODDS
from gmkit.commands.shell.session import Answer, Session
from gmkit.games.block import stand_in
from gmkit.games.choosing import Sign
from gmkit.games.mettle.fields import METTLE
from gmkit.games.system import Flag

_AGAINST = Flag("against", "The NPC who acts; it can be piped in too.", "NPC", live="who")


@command(
    "save [PC...]",
    {"Flags": [_AGAINST, APPLY, ODDS], METTLE.title: METTLE.flags["save"]},
    words=["who", "pc"],
    examples="""
        gmkit save --pool 5 --vs 4 --damage 7
        gmkit save tamsin --against town-watch --with cover
        gmkit save tamsin --against marsh-troll --kind parley --odds
        # Two blows at one player, who announces the Score of a third
        gmkit save tamsin tamsin --against marsh-troll --split 2
        gmkit save tamsin --against marsh-troll --score 5 --edge 1
    """,
)
def save(session: Session) -> Answer:
    """Throw a METTLE Save against an NPC's Action.

    Plain flags are the player's and --target-... flags the NPC's. With no PC it is a player with no
    sheet, who needs --pool or --score.
    """
    against = session.flags.text("against")
    if against is None and "vs" in session.flags.given:
        npcs = [Found(stand_in(METTLE.name, "NPC", "npc"))]
    else:
        npcs = session.find([] if against is None else [against])
    # A pattern such as '*' means the players among them.
    named = session.find(session.words or ["pc"])
    players = [each for each in named if each.block.kind == "pc" or not each.several] or named
    return contest(session, npcs, players, [Sign("a Save", (METTLE.name,))])
