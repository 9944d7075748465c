"""The `gmkit` command: which commands there are, and what becomes of an error."""

import os
import sys
from collections.abc import Sequence

import click

from gmkit import __version__
from gmkit.cli.groups import LazyGroup
from gmkit.cli.parsing import execute
from gmkit.cli.session import Environment
from gmkit.errors import GmkitError
from gmkit.render.output import Streams


def _show_version(ctx: click.Context, param: click.Parameter, given: bool) -> None:
    if given and not ctx.resilient_parsing:
        ctx.obj.streams.write(f"gmkit {__version__}\n")
        ctx.exit()


_npc = LazyGroup(
    "npc",
    {
        "Commands": {
            "new": "npc_new:new",
            "show": "npc:show",
            "tn": "npc_tn:tn",
            "sheet": "npc:sheet",
            "set": "npc_set:set_",
            "use": "npc_use:use",
            "list": "npc:list_",
            "keep": "npc_keep:keep",
        }
    },
    help="Make, show and change NPCs, and look up their numbers.",
)

_pc = LazyGroup(
    "pc",
    {"Commands": {"new": "npc_new:new_player", "show": "npc:show", "set": "npc_set:set_"}},
    help="Make, show and change player characters.",
)

gmkit = LazyGroup(
    "gmkit",
    {
        "Start with": {
            "npc": _npc,
            "flip": "flip:flip",
            "duel": "duel:duel",
            "save": "save:save",
            "health": "health:health",
        },
        "At the table": {
            "play": "prompt.play:play",
            "scene": "scene:scene",
            "next": "next:next_",
            "pc": _pc,
            "condition": "condition:condition",
            "check": "check:check",
            "last": "last:last",
            "undo": "history:undo",
            "redo": "history:redo",
            "note": "history:note",
            "roll": "roll:roll_",
            "deck": "deck:deck",
            "hand": "hand:hand",
        },
        "Before and after": {
            "matchup": "matchup:matchup",
            "simulate": "simulate:simulate",
            "recap": "history:recap",
            "log": "history:log",
            "rules": "rules:rules",
            "init": "init:init",
            "completion": "manual:completion",
            "man": "manual:man",
        },
    },
    params=[
        click.Option(
            ["--version"],
            is_flag=True,
            expose_value=False,
            callback=_show_version,
            help="Show the version.",
        )
    ],
    help="Runs the NPC rules of Voidmarked, Ghostburn and METTLE Core.",
    epilog="""
        gmkit npc new Thug str 3 phys 2 dex 1 club 1d6
        gmkit npc tn ironclad cover
        gmkit flip +2 adv vs 10
        gmkit save tamsin town-watch
        gmkit health --threat 13
        gmkit npc new Thug phys 2 | gmkit duel kestrel
    """,
)


def run(args: Sequence[str] | None = None, env: Environment | None = None) -> int:
    """Run one command line, and return its exit status.

    With no `args`, Click reads the program's own, and on Windows expands patterns such as `*.md`.
    """
    env = env or Environment(Streams(sys.stdin, sys.stdout, sys.stderr))
    if "_GMKIT_COMPLETE" in os.environ:
        from gmkit.cli.completion import register_shells

        register_shells()
    try:
        execute(gmkit, args, env)
    except GmkitError as error:
        env.streams.tell(f"gmkit: {error}")
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    return 0
