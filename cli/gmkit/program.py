"""The `gmkit` command: which commands there are, and what becomes of an error."""

import os
import sys
from collections.abc import Sequence

import click

from gmkit.commands.clicking import Group, execute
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
        "keep": "commands.npc_keep:keep",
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
    "At the table": {
        "play": "prompt.command:play",
        "scene": "commands.scene:scene",
        "next": "commands.next:next_",
        "duel": "commands.duel:duel",
        "save": "commands.save:save",
        "check": "commands.check:check",
        "last": "commands.last:last",
        "undo": "commands.history:undo",
        "redo": "commands.history:redo",
        "note": "commands.note:note",
    },
    "Cards and dice": {
        "roll": "commands.roll:roll_",
        "flip": "commands.flip:flip",
        "deck": "commands.deck:deck",
        "hand": "commands.hand:hand",
    },
    "Before and after": {
        "matchup": "commands.matchup:matchup",
        "simulate": "commands.simulate:simulate",
        "recap": "commands.recap:recap",
        "log": "commands.history:log",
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
        gmkit duel kestrel ironclad-enforcer
        gmkit scene add kestrel ironclad-enforcer
        gmkit play k e 14 7
    """,
)


def run(args: Sequence[str], host: Host | None = None) -> int:
    """Gives the exit status."""
    host = host or Host(Streams(sys.stdin, sys.stdout, sys.stderr))
    if "_GMKIT_COMPLETE" in os.environ:
        from gmkit.commands.completing import register

        register()
    try:
        return execute(gmkit, args, host)
    except GmkitError as error:
        host.streams.tell(f"gmkit: {error}")
        return error.exit_code
    except click.Abort:
        return 130
