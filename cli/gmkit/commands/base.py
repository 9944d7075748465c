"""Click's commands and groups, made to load lazily and to read words as GMs type them."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from gmkit import __version__
from gmkit.commands.arguments import sort_words
from gmkit.commands.options import GLOBAL, HELP, Sections
from gmkit.commands.session import Answer, Session, answer
from gmkit.errors import InputError
from gmkit.games.flags import about
from gmkit.games.system import Flag
from gmkit.output.printing import write
from gmkit.words import clean, key, listing, quote, suggest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Action = Callable[[Session], Answer]


class Command(click.Command):
    def __init__(
        self, usage: str, action: Action, sections: Sections, examples: str, words: Sequence[str]
    ) -> None:
        """`usage` is the name and its words; `words` are the lists that Tab offers for them."""
        name, _, self.usage = usage.partition(" ")
        super().__init__(name, help=action.__doc__, add_help_option=False)
        self.action, self.sections, self.examples, self.words = action, sections, examples, words
        self.flags = [*(flag for flags in sections.values() for flag in flags), *GLOBAL, HELP]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options, words = sort_words(args, self.flags, ctx.command_path, ctx.resilient_parsing)
        own = (arg for flag, spelled in options if flag not in GLOBAL for arg in spelled)
        ctx.meta["typed"] = [*words, *own]
        used = dict.fromkeys(flag for flag, _ in options)
        if HELP in used and not ctx.resilient_parsing:
            _show_help(self, ctx)
        # Click's cost grows with each option that it knows, so it gets only those in use.
        self.params = [
            click.Argument(["words"], nargs=-1, shell_complete=self._complete),
            *map(self._option, self.flags if ctx.resilient_parsing else used),
        ]
        return super().parse_args(
            ctx, [*(arg for _, spelled in options for arg in spelled), "--", *words]
        )

    def _option(self, flag: Flag) -> click.Option:
        names = [flag.key, *flag.names]
        if flag.metavar:
            return click.Option(names, multiple=True, help=flag.help, shell_complete=self._complete)
        return click.Option(names, count=True, help=flag.help)

    def invoke(self, ctx: click.Context) -> None:
        words = list(ctx.params["words"])
        if words and not self.usage:
            raise InputError(f"'{ctx.command_path}' takes only flags, not {quote(words[0])}.")
        given = {
            flag.key: _value(flag, ctx.params[flag.key])
            for flag in self.flags
            if flag.key in ctx.params
        }
        name = " ".join(ctx.command_path.split()[1:])
        typed = clean(" ".join([name, *ctx.meta["typed"]]))
        answer(self.action, name, words, given, typed if len(typed) <= 200 else typed[:197] + "...")

    def _complete(self, ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
        from gmkit.commands.completing import complete

        return complete(self, ctx, param.name or "", typed)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem[str]"]:
        from gmkit.commands.completing import complete_flags

        return complete_flags(self.flags, incomplete)


def _value(flag: Flag, typed: int | tuple[str, ...]) -> object:
    if isinstance(typed, int):
        return typed if flag.repeats else True
    try:
        values = [flag.read(each) for each in typed]
    except InputError as error:
        raise InputError(about(flag.names[0], error)) from None
    if flag.repeats:
        return values
    # An alias may set a global flag that the command then sets again.
    if flag not in GLOBAL and any(value != values[0] for value in values):
        raise InputError(f"{flag.names[0]} is given twice, as {listing(map(quote, typed), 'and')}.")
    return values[-1]


def command(
    usage: str, sections: Sections | None = None, *, examples: str, words: Sequence[str] = ()
) -> Callable[[Action], Command]:
    return lambda action: Command(usage, action, sections or {}, examples, words)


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
        takes_value = {name for flag in GLOBAL if flag.metavar for name in flag.names}
        at = 0
        while at < len(args) and args[at].startswith("-") and args[at] not in ("-", "--"):
            at += 2 if args[at] in takes_value else 1
        word = args[at] if at < len(args) else ""
        if key(word) in self.members:
            args = [key(word), *args[:at], *args[at + 1 :]]
        elif ctx.resilient_parsing and not (self.default and word):
            args = []
        elif not ctx.resilient_parsing and not self._defaults(args, word):
            self._no_command(ctx, args, word)
        else:
            args = ["", *args]
        return super().parse_args(ctx, args) if args else []

    def _defaults(self, args: list[str], word: str) -> bool:
        if self.default is None or (not word and set(args) & set(HELP.names)):
            return False
        return not word or bool(self.default.usage)

    def _no_command(self, ctx: click.Context, args: list[str], word: str) -> None:
        if "--version" in args:
            write(f"gmkit {__version__}\n")
            ctx.exit()
        options, _ = sort_words(
            args[: args.index(word)] if word else args, [*GLOBAL, HELP], ctx.command_path
        )
        if not word or word == "help" or any(flag == HELP for flag, _ in options):
            _show_help(self, ctx)
        from gmkit.commands.help import command_names

        names = command_names(self)
        hint = suggest(key(word), names) or f" Choose {listing(self.members)}."
        raise InputError(f"'{ctx.command_path}' has no command {quote(word)}.{hint}")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return args[0], self.get_command(ctx, args[0]), args[1:]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem[str]"]:
        from gmkit.commands.completing import complete_group

        return complete_group(self, ctx, incomplete)


def _show_help(shown: Command | Group, ctx: click.Context) -> None:
    from gmkit.commands.help import help_text

    write(help_text(shown, ctx.command_path.strip()))
    ctx.exit()
