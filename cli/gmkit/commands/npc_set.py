"""`npc set`."""

from gmkit.commands.common.describing import Described
from gmkit.commands.common.editing import edit
from gmkit.commands.common.stats import edited, given_stats, stat_flags
from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games.block import Block
from gmkit.games.system import Flag
from gmkit.report import Row

_UNSET = Flag(
    "unset",
    "Remove a key, or one entry of a list as weapons.NAME.",
    "KEY",
    repeats=True,
    live="keys",
)


@command(
    "set [WHO...]",
    stat_flags(_UNSET),
    words=["who"],
    examples="""
        # In place, for someone in the scene
        gmkit scene add ironclad-enforcer
        gmkit npc set ironclad --hp 30 --weapon maul,damage=2d6
        # As a filter, for anyone else
        gmkit npc set redline-guard --name Sniper --dex 4 >> ambush.toml
    """,
)
def set_(session: Session) -> Answer:
    """Change stat blocks, a player's too.

    Flags of lists add to them. Only those in the scene are changed in place; any other block is
    printed with the change.
    """
    changes, unset = given_stats(session), session.flags.texts("unset")
    if not changes and not unset:
        raise InputError("There is nothing to set. Give a flag such as --hp 30, or --unset KEY.")

    def change(block: Block) -> tuple[Block, Row]:
        return edited(block, changes, unset), Row("Changed", "", ", ".join([*unset, *changes]))

    return edit(session, session.sheets(session.words), change, Described.whole)
