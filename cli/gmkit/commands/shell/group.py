"""A Click group that imports only the command in use."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

import click

from gmkit import __version__
from gmkit.commands.shell.arguments import sort_words
from gmkit.commands.shell.command import Command, show_help
from gmkit.commands.shell.options import GLOBAL, HELP
from gmkit.errors import InputError
from gmkit.output.printing import write
from gmkit.words import key, listing, near_miss, quote, suggest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Group(click.Group):
    def __init__(
        self,
        name: str,
        help: str,
        members: Mapping[str, "str | Command"],
        default: Command | None = None,
        purposes: Mapping[str, Sequence[str]] | None = None,
        examples: str = "",
    ) -> None:
        """A member is a command, or the module that holds it. `default` runs when none is named."""
        super().__init__(name, help=help, add_help_option=False)
        self.members, self.default, self.examples = members, default, examples
        self.purposes = purposes or {"Commands": list(members)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.members)

    def member(self, name: str) -> "Command | Group":
        member = self.members[name]
        if not isinstance(member, str):
            return member
        # A name that is taken, such as `set`, has an underscore after it.
        module = vars(import_module(f"gmkit.commands.{member}"))
        loaded: Command | Group = module.get(f"{name}_") or module[name]
        return loaded

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.member(cmd_name) if cmd_name in self.members else self.default

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Moves the command's name to the front, so that flags before it become its own."""
        flags, words = _leading_flags(args)
        if words[:1] == ["help"] and not ctx.resilient_parsing:
            flags, words = [*flags, "--help"], words[1:]
        if words and key(words[0]) in self.members:
            return super().parse_args(ctx, [key(words[0]), *flags, *words[1:]])
        if ctx.resilient_parsing:
            return super().parse_args(ctx, ["", *args]) if self.default and words else []
        if not self._is_for_default(flags, words):
            self._no_command(ctx, flags, words)
        return super().parse_args(ctx, ["", *args])

    def _is_for_default(self, flags: list[str], words: list[str]) -> bool:
        if self.default is None or set(flags) & set(HELP.names):
            return False
        # `hand dra boss` is a slip, though `hand dra` may be the dragon.
        slip = words[1:] and not words[1].startswith("-") and near_miss(words[0], self.members)
        return not words or (bool(self.default.usage) and not slip)

    def _no_command(self, ctx: click.Context, flags: list[str], words: list[str]) -> NoReturn:
        if "--version" in flags:
            write(f"gmkit {__version__}\n")
            ctx.exit()
        sort_words(flags, [*GLOBAL, HELP], ctx.command_path)
        if not words:
            show_help(self, ctx)
        from gmkit.commands.shell.help import command_names

        hint = suggest(key(words[0]), command_names(self)) or f" Choose {listing(self.members)}."
        raise InputError(f"'{ctx.command_path}' has no command {quote(words[0])}.{hint}")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return args[0], self.get_command(ctx, args[0]), args[1:]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem[str]"]:
        from gmkit.commands.shell.completing import complete_group

        return complete_group(self, ctx, incomplete)


def _leading_flags(args: list[str]) -> tuple[list[str], list[str]]:
    takes_value = {name for flag in GLOBAL if flag.metavar for name in flag.names}
    at = 0
    while at < len(args) and args[at].startswith("-") and args[at] not in ("-", "--"):
        at += 2 if args[at] in takes_value else 1
    return args[:at], args[at:]
