"""The command line: thin Click commands around the rules."""

import os
from collections.abc import Sequence

import click

from gmkit.commands.shell.group import Group
from gmkit.errors import GmkitError
from gmkit.output.printing import tell

PURPOSES = {
    "Characters": ("npc", "pc", "health", "condition"),
    "Contests": ("duel", "save", "check", "last", "matchup"),
    "Cards and dice": ("roll", "flip", "deck", "hand"),
    "The scene": ("scene", "undo", "redo", "log"),
    "Reference and set-up": ("rules", "init", "completion", "man"),
}
_MODULES = {
    "undo": "history",
    "redo": "history",
    "log": "history",
    "completion": "manual",
    "man": "manual",
}

gmkit = Group(
    "gmkit",
    "Runs the NPC rules of Voidmarked, Ghostburn and METTLE Core.",
    {name: _MODULES.get(name, name) for names in PURPOSES.values() for name in names},
    purposes=PURPOSES,
    examples="""
        # A sample player attacks a sample NPC
        gmkit duel kestrel ironclad-enforcer
        # Put them in play, fight, and think again
        gmkit scene add kestrel ironclad-enforcer
        gmkit duel kestrel ironclad --apply
        gmkit undo
        # Exact odds of any roll
        gmkit roll 4d6kh3 --odds
    """,
)


def run(args: Sequence[str]) -> int:
    """Gives the exit status."""
    if "_GMKIT_COMPLETE" in os.environ:
        from gmkit.commands.shell.completing import register

        register()
    try:
        gmkit.main(args, "gmkit", standalone_mode=False)
    except GmkitError as error:
        tell(f"gmkit: {error}")
        return error.exit_code
    except click.ClickException as error:
        tell(f"gmkit: {error.format_message()}")
        return error.exit_code
    except click.Abort:
        return 130
    except MemoryError:
        tell("gmkit: There is not enough memory for that.")
        return 1
    return 0
