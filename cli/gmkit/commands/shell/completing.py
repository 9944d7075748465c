"""What Tab offers: commands, flags, and live values from the campaign."""

import os
from collections.abc import Sequence
from contextlib import suppress

import click
from click.shell_completion import (
    CompletionItem,
    ShellComplete,
    add_completion_class,
    split_arg_string,
)

from gmkit.commands.shell.command import Command
from gmkit.commands.shell.group import Group
from gmkit.commands.shell.live import Live, begins
from gmkit.commands.shell.options import GLOBAL, HELP
from gmkit.errors import GmkitError
from gmkit.games.system import Flag
from gmkit.words import clean

Items = list["CompletionItem[str]"]


class _Lines(ShellComplete):
    """For all three scripts: the line up to the cursor comes in, `value<Tab>help` lines go out."""

    name = "line"
    source_template = ""

    def get_completion_args(self) -> tuple[list[str], str]:
        # The mark keeps an empty last word.
        *words, typed = split_arg_string(os.environ.get("GMKIT_LINE", "") + "\1")
        # The shell has not yet expanded what it hands over.
        return [os.path.expandvars(os.path.expanduser(word)) for word in words[1:]], typed[:-1]

    def complete(self) -> str:
        args, typed = self.get_completion_args()
        flag = typed.partition("=")[0] + "=" if typed.startswith("--") and "=" in typed else ""
        waiting = flag[:-1] or (args[-1] if args else "")
        if waiting == "--campaign":
            return ""  # The shell then offers folders.
        # Before a command, or a group's default, Click knows of no flags.
        for each in GLOBAL:
            if waiting in each.names and each.choices:
                fitting = (c for c in each.choices if begins(c, typed.removeprefix(flag)))
                return "\n".join(flag + choice for choice in fitting)
        if waiting in ("--rule", "--seed", "--get"):
            args = ["flip", *([] if flag else [waiting])]
        items = self.get_completions(args, typed)
        return "\n".join(flag + self.format_completion(item) for item in items)

    def format_completion(self, item: "CompletionItem[str]") -> str:
        return f"{item.value}\t{item.help}" if item.help else item.value


def register() -> None:
    add_completion_class(_Lines)


def complete_flags(flags: Sequence[Flag], typed: str) -> Items:
    names = ((name, flag.help) for flag in flags for name in flag.names)
    return [CompletionItem(name, help=text) for name, text in names if begins(name, typed)]


def complete_group(group: Group, ctx: click.Context, typed: str) -> Items:
    from gmkit.commands.shell.help import summary

    if typed.startswith("-"):
        return complete_flags(group.default.flags if group.default else [*GLOBAL, HELP], typed)
    names = [name for name in group.members if begins(name, typed)]
    items = [CompletionItem(name, help=summary(group.member(name))) for name in names]
    return items + (complete(group.default, ctx, "words", typed) if group.default else [])


def complete(command: Command, ctx: click.Context, param: str, typed: str) -> Items:
    """The values of a flag, or of the command's words. After a comma, another of them."""
    done, comma, typed = typed.rpartition(",")
    flag = next((flag for flag in command.flags if flag.key == param), None)
    values = list(flag.choices) if flag else []
    # Tab must never print an error into the line being typed.
    with suppress(GmkitError):
        live = Live(ctx, typed, param)
        for name in ([flag.live] if flag.live else []) if flag else command.words:
            values += getattr(live, name)()
    fitting = (
        value for value in dict.fromkeys(values) if begins(value, typed) and value == clean(value)
    )
    return [CompletionItem(done + comma + value) for value in fitting]
