"""The `gmkit` command: which commands there are, and what becomes of an error."""

import os
import sys
from collections.abc import Sequence

import click

from gmkit.cli.parsing import Group, execute
from gmkit.cli.session import Environment
from gmkit.errors import GmkitError
from gmkit.render.output import Streams

_NPC_HELP = "Make, show and change NPCs, and look up their numbers."
_NPC_COMMANDS = ("new", "show", "tn", "sheet", "set", "use", "list", "keep")
_PURPOSES = {
    "Start with": ("npc", "flip", "duel", "save", "health"),
    "At the table": (
        *("play", "scene", "next", "pc", "condition", "check"),
        *("last", "undo", "redo", "note", "roll", "deck", "hand"),
    ),
    "Before and after": (
        *("matchup", "simulate", "recap", "log"),
        *("rules", "init", "completion", "man"),
    ),
}


def _load(name: str) -> click.Command:
    """Import a command only when it is used, since start-up is most of its time."""
    match name:
        case "npc":
            return Group("npc", _NPC_COMMANDS, _load_npc, help=_NPC_HELP)
        case "pc":
            from gmkit.cli.commands import npc_new

            return npc_new.pc
        case "health":
            from gmkit.cli.commands import health

            return health.health
        case "condition":
            from gmkit.cli.commands import condition

            return condition.condition
        case "play":
            from gmkit.cli.commands import play

            return play.play
        case "scene":
            from gmkit.cli.commands import scene

            return scene.scene
        case "next":
            from gmkit.cli.commands import next

            return next.next_
        case "duel":
            from gmkit.cli.commands import duel

            return duel.duel
        case "save":
            from gmkit.cli.commands import save

            return save.save
        case "check":
            from gmkit.cli.commands import check

            return check.check
        case "last":
            from gmkit.cli.commands import last

            return last.last
        case "undo" | "redo" | "log" | "note" | "recap":
            from gmkit.cli.commands import history

            return history.COMMANDS[name]
        case "roll":
            from gmkit.cli.commands import roll

            return roll.roll_
        case "flip":
            from gmkit.cli.commands import flip

            return flip.flip
        case "deck":
            from gmkit.cli.commands import deck

            return deck.deck
        case "hand":
            from gmkit.cli.commands import hand

            return hand.hand
        case "matchup":
            from gmkit.cli.commands import matchup

            return matchup.matchup
        case "simulate":
            from gmkit.cli.commands import simulate

            return simulate.simulate
        case "rules":
            from gmkit.cli.commands import rules

            return rules.rules
        case "init":
            from gmkit.cli.commands import init

            return init.init
        case "completion" | "man":
            from gmkit.cli.commands import manual

            return manual.COMMANDS[name]
    raise KeyError(name)


def _load_npc(name: str) -> click.Command:
    if name == "new":
        from gmkit.cli.commands import npc_new

        return npc_new.new
    if name == "set":
        from gmkit.cli.commands import npc_set

        return npc_set.set_
    if name == "use":
        from gmkit.cli.commands import npc_use

        return npc_use.use
    if name == "keep":
        from gmkit.cli.commands import npc_keep

        return npc_keep.keep
    from gmkit.cli.commands import npc

    return npc.COMMANDS[name]


gmkit = Group(
    "gmkit",
    [name for names in _PURPOSES.values() for name in names],
    _load,
    help="Runs the NPC rules of Voidmarked, Ghostburn and METTLE Core.",
    purposes=_PURPOSES,
    epilog="""
        gmkit npc new Thug --str 3 --phys 2 --dex 1
        gmkit npc tn ironclad-enforcer --with cover
        gmkit flip +2 adv vs 10
        gmkit save tamsin --against town-watch
        gmkit health --threat 13
        gmkit npc new Thug --phys 2 | gmkit duel kestrel
    """,
)


def run(args: Sequence[str], env: Environment | None = None) -> int:
    """Run one command line, and return its exit status."""
    env = env or Environment(Streams(sys.stdin, sys.stdout, sys.stderr))
    if "_GMKIT_COMPLETE" in os.environ:
        from gmkit.cli.completion import register

        register()
    try:
        return execute(gmkit, args, env)
    except GmkitError as error:
        env.streams.tell(f"gmkit: {error}")
        return error.exit_code
    except click.Abort:
        return 130
