"""`npc set`."""

from gmkit.commands.common.describing import Described, health_text
from gmkit.commands.common.editing import edit
from gmkit.commands.common.stats import dashed_out, edited, given_stats, stat_flags
from gmkit.commands.shell.command import command
from gmkit.commands.shell.session import Answer, Session
from gmkit.errors import InputError
from gmkit.games import load_game
from gmkit.games.block import Block
from gmkit.games.reading import hp_is_what_is_left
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
    changes, unset = given_stats(session), session.flags.texts("unset") + dashed_out(session)
    if not changes and not unset:
        raise InputError("There is nothing to set. Give a flag such as --hp 30, or --unset KEY.")

    def change(block: Block) -> tuple[Block, Row]:
        new = edited(session, block, changes, unset)
        game = load_game(block.system)
        before, after = (game.health(each, session.rules()) for each in (block, new))
        if block.wounds and before.max_hp != after.max_hp and not hp_is_what_is_left(changes):
            session.warn(
                f"{new.name} was at {health_text(before)}, and is at {health_text(after)}: that "
                f"set the maximum. 'gmkit health {new.id} --to N' sets what is left."
            )
        for held in new.conditions:
            if was := block.changed_end(held):
                session.warn(f"{new.name}: {held}; {was}.")
        return new, Row("Changed", "", ", ".join([*unset, *changes]))

    return edit(session, session.sheets(session.words), change, Described.whole)
