"""Tab in a shell: from the line up to the cursor, to what could come next."""

import os

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
    split_arg_string,
)

from gmkit.commands.arguments import takes_value
from gmkit.commands.clicking import Group
from gmkit.commands.help import summary
from gmkit.commands.offers import begins

Items = list["CompletionItem[str]"]


def completions(root: click.Command, args: list[str], typed: str, obj: object = None) -> Items:
    ctx = root.make_context("gmkit", list(args), resilient_parsing=True, obj=obj)
    while isinstance(ctx.command, Group):
        rest = ctx.meta.pop("rest")
        if not rest:
            break
        name, member, rest = ctx.command.resolve_command(ctx, rest)
        assert member
        ctx = member.make_context(name, rest, parent=ctx, resilient_parsing=True)
    return _within(ctx, args, typed)


def _within(ctx: click.Context, args: list[str], typed: str) -> Items:
    command, items = ctx.command, Items()
    if isinstance(command, Group):
        items = [
            CompletionItem(name, help=summary(command.member(name)))
            for name in command.members
            if begins(name, typed)
        ]
        if command.default:
            ctx = command.default.make_context("", ctx.meta["flags"], ctx, resilient_parsing=True)
    params = ctx.command.get_params(ctx)
    options = {name: p for p in params if isinstance(p, click.Option) for name in p.opts}
    flag, equals, value = typed.partition("=")
    if equals and flag in options:
        offered = options[flag].shell_complete(ctx, value)
        return [CompletionItem(f"{flag}={item.value}") for item in offered]
    if args and args[-1] in options and takes_value(options[args[-1]]):
        return options[args[-1]].shell_complete(ctx, typed)
    if typed.startswith("-"):
        return [CompletionItem(n, help=o.help) for n, o in options.items() if begins(n, typed)]
    words = [param for param in params if isinstance(param, click.Argument)]
    return items + [item for param in words for item in param.shell_complete(ctx, typed)]


class _Forgiving(ShellComplete):
    """Finds the command as gmkit does, wherever the flags stand."""

    def get_completions(self, args: list[str], incomplete: str) -> Items:
        return completions(self.cli, args, incomplete)


class _Lines(ShellComplete):
    """For all three scripts: the line up to the cursor comes in, `value<Tab>help` lines go out."""

    name = "line"
    source_template = ""

    def complete(self) -> str:
        # The mark keeps an empty last word.
        _, *words, typed = split_arg_string("_ " + os.environ.get("GMKIT_LINE", "") + "\1")
        # The shell has not yet expanded what it hands over.
        args = [os.path.expandvars(os.path.expanduser(word)) for word in words[1:]]
        items = completions(self.cli, args, typed[:-1])
        return "\n".join(
            f"{item.value}\t{item.help}" if item.help else item.value for item in items
        )


def register() -> None:
    """Answer both gmkit's own scripts and those that Click writes."""
    add_completion_class(_Lines)
    for shell in (BashComplete, ZshComplete, FishComplete):
        add_completion_class(type(shell.__name__, (_Forgiving, shell), {}))
