"""The `gmkit` command: which commands there are, and what becomes of an error."""

import os
import sys
from collections.abc import Sequence

import click

from gmkit.commands.clicking import Group
from gmkit.commands.session import Host
from gmkit.errors import GmkitError
from gmkit.output.streams import Streams

npc = Group(
    "npc",
    help="Make, show and change NPCs, and look up their numbers.",
    members={
        "new": "commands.npc_new:new",
        "show": "commands.npc_lookups:show",
        "tn": "commands.npc_lookups:tn",
        "sheet": "commands.npc_sheet:sheet",
        "set": "commands.npc_set:set_",
        "list": "commands.npc_lookups:list_",
    },
)
pc = Group("pc", help="Make player characters.", members={"new": "commands.npc_new:new_player"})

_PURPOSES: dict[str, dict[str, str | click.Command]] = {
    "Characters": {
        "npc": npc,
        "pc": pc,
        "health": "commands.health:health",
        "condition": "commands.condition:condition",
    },
    "Contests": {
        "duel": "commands.duel:duel",
        "save": "commands.save:save",
        "check": "commands.check:check",
        "last": "commands.last:last",
        "matchup": "commands.matchup:matchup",
    },
    "Cards and dice": {
        "roll": "commands.roll:roll_",
        "flip": "commands.flip:flip",
        "deck": "commands.deck:deck",
        "hand": "commands.hand:hand",
    },
    "The scene": {
        "scene": "commands.scene:scene",
        "next": "commands.next:next_",
        "undo": "commands.history:undo",
        "redo": "commands.history:redo",
        "log": "commands.history:log",
    },
    "Reference and set-up": {
        "rules": "commands.rules:rules",
        "init": "commands.init:init",
        "completion": "manual.commands:completion",
        "man": "manual.commands:man",
    },
}

gmkit = Group(
    "gmkit",
    help="Runs the NPC rules of Voidmarked, Ghostburn and METTLE Core.",
    members={name: member for each in _PURPOSES.values() for name, member in each.items()},
    purposes={purpose: list(members) for purpose, members in _PURPOSES.items()},
    epilog="""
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


def run(args: Sequence[str], host: Host | None = None) -> int:
    """Gives the exit status."""
    host = host or Host(Streams(sys.stdin, sys.stdout, sys.stderr))
    if "_GMKIT_COMPLETE" in os.environ:
        from gmkit.commands.completing import register

        register()
    try:
        gmkit.main(args, "gmkit", standalone_mode=False, obj=host)
    except GmkitError as error:
        host.streams.tell(f"gmkit: {error}")
        return error.exit_code
    except click.ClickException as error:
        host.streams.tell(f"gmkit: {error.format_message()}")
        return error.exit_code
    except click.Abort:
        return 130
    except MemoryError:
        host.streams.tell("gmkit: There is not enough memory for that.")
        return 1
    return 0
