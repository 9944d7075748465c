"""A Click command that reads words as GMs type them, and hands them to a plain function."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import click

from gmkit.commands.shell.arguments import sort_words
from gmkit.commands.shell.options import GLOBAL, HELP, Sections
from gmkit.commands.shell.session import Answer, Session, answer
from gmkit.errors import InputError
from gmkit.games.flags import about
from gmkit.games.system import Flag
from gmkit.output.printing import write
from gmkit.words import clean, listing, quote

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from gmkit.commands.shell.group import Group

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
            show_help(self, ctx)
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
        from gmkit.commands.shell.completing import complete

        return complete(self, ctx, param.name or "", typed)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem[str]"]:
        from gmkit.commands.shell.completing import complete_flags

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


def show_help(shown: "Command | Group", ctx: click.Context) -> NoReturn:
    from gmkit.commands.shell.help import help_text

    write(help_text(shown, ctx.command_path.strip()))
    ctx.exit()
