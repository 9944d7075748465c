"""A Click command that takes words such as `-5` and `vs 10`, and answers through a session."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import click

from gmkit.cli import help
from gmkit.cli.context import (
    Context,
    no_such_flag,
    normalize,
    own_flag_words,
    shared_flags,
    wants_help,
)
from gmkit.cli.hints import in_the_shell
from gmkit.cli.params import SHARED, GameOption, given_flags, takes_value
from gmkit.cli.session import Answer, Environment, Session
from gmkit.errors import GmkitError, HintedError, InputError
from gmkit.words import is_number, plain


class Command(click.Command):
    """Its function takes a `Session` and its own parameters, and returns an `Answer`.

    `epilog` holds its examples.
    """

    context_class = Context

    def __init__(
        self, name: str, flags: Callable[[], Sequence[GameOption]] | None = None, **settings: Any
    ) -> None:
        """`flags` makes the games' options, which the function gets as one parameter."""
        super().__init__(name, options_metavar="[FLAGS]", **settings)
        self.short_help = help.first_paragraph(self.help)
        self._make_game_options = flags

    @cached_property
    def game_options(self) -> Sequence[GameOption]:
        return self._make_game_options() if self._make_game_options else ()

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        assert isinstance(ctx, Context)
        if ctx.parsed_params is not None:
            return ctx.parsed_params
        return [*self.game_options, *self.params, *SHARED]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        assert isinstance(ctx, Context)
        params = [*self.params, *SHARED]
        # The games' options take a while to make, since every game must be loaded for them.
        if ctx.resilient_parsing or _has_other_flags(args, _by_name(params)):
            params = self.get_params(ctx)
        options = _by_name(params)
        flags, words = _separate_words(args, options, strict=not ctx.resilient_parsing)
        if not ctx.resilient_parsing:
            skipped = _options_to_skip(flags, options)
            ctx.parsed_params = [param for param in params if param not in skipped]
        try:
            return super().parse_args(ctx, [*flags, "--", *words])
        except click.NoSuchOption as error:
            typed = next((arg for arg in flags if _flag_name(arg) == error.option_name), "")
            typed = typed.partition("=")[0] or error.option_name
            meant = _with_whole_flag(ctx, args, typed, options)
            refusal = HintedError(no_such_flag(ctx, typed, list(options)), meant)
            raise in_the_shell(refusal, ctx) from None
        except click.UsageError as error:
            raise InputError(error.format_message()) from None

    def invoke(self, ctx: click.Context) -> None:
        if wants_help(ctx):
            help.show(ctx)
            return
        name = ctx.command_path.removeprefix("gmkit ")
        session = Session(ctx.obj, name, shared_flags(ctx))
        arguments = {param.name: ctx.params[param.name] for param in self.params}
        if self._make_game_options:
            arguments["flags"] = given_flags(ctx)

        def work() -> Answer:
            assert self.callback
            answer: Answer = self.callback(session, **arguments)
            return answer

        try:
            session.answer(
                work, " ".join([name, *ctx.params.get("words", ()), *own_flag_words(ctx)])
            )
        except HintedError as error:
            raise in_the_shell(error, ctx) from None
        except KeyboardInterrupt:
            raise click.Abort from None  # Click would add a blank line.

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        flags, *words = super().collect_usage_pieces(ctx)
        return [*words, flags]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        help.write_flags(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not help.game_in_full(ctx):
            help.write_examples(formatter, "Examples", help.example_lines(self))


def execute(root: click.Command, args: Sequence[str] | None, env: Environment) -> None:
    """Run one command line. Whatever goes wrong is a GmkitError."""
    try:
        root.main(args, "gmkit", standalone_mode=False, obj=env)
    except click.ClickException as error:
        raise InputError(error.format_message()) from None
    except MemoryError:
        raise GmkitError("There is not enough memory for that.") from None


def _by_name(params: Sequence[click.Parameter]) -> dict[str, click.Option]:
    options = {}
    for param in params:
        if isinstance(param, click.Option):
            for name in (*param.opts, *param.secondary_opts):
                options[name] = param
    return options


def _flag_name(flag: str) -> str:
    """Return the name under which Click will look a flag up."""
    if flag.startswith("--"):
        return "--" + normalize(flag.partition("=")[0])
    return flag[:2].lower()


def _has_other_flags(args: Sequence[str], options: Mapping[str, click.Option]) -> bool:
    """Tell whether a line may have a flag that is not among these options."""
    for arg in args:
        if arg.lower() == "vs" or (plain(arg[:1]) == "-" and _flag_name(arg) not in options):
            return True
    return False


def _separate_words(
    args: Sequence[str], options: Mapping[str, click.Option], *, strict: bool
) -> tuple[list[str], list[str]]:
    """Set the words apart from the flags and their values. Click would take `-5` for a flag."""
    flags: list[str] = []
    words: list[str] = []
    remaining = list(args)
    while remaining and remaining[0] != "--":
        arg = remaining.pop(0)
        flag = _as_flag(arg, remaining[0] if remaining else "", options)
        if flag is None:
            words.append(arg)
            continue
        option = options.get(_flag_name(flag))
        has_value = "=" in flag or flag[2:].isdecimal()
        if option is None or not takes_value(option) or has_value:
            flags.append(flag)
        elif remaining and not (remaining[0][:2] == "--" and _flag_name(remaining[0]) in options):
            flags += [flag, remaining.pop(0)]
        elif strict:
            # Click would take the next flag for the value.
            raise InputError(f"{option.opts[0]} needs a value: {option.opts[0]} {option.metavar}")
    return flags, [*words, *remaining[1:]]


def _as_flag(arg: str, following: str, options: Mapping[str, click.Option]) -> str | None:
    """Return a flag as Click reads it, or None for a word such as `-4d6kh3`."""
    is_one_letter = len(arg) == 2 and arg[0] == "-" and arg[1].isalpha()
    is_letter_with_number = arg[:2] in options and arg[2:].isdecimal()
    if arg.startswith("--") or is_one_letter or is_letter_with_number:
        return arg
    if arg.lower() == "vs" and "--vs" in options and is_number(following):
        return "--vs"
    # A word processor turns -- into one long dash.
    long_flag = f"--{arg[1:]}"
    if plain(arg[:1]) == "-" and _flag_name(long_flag) in options:
        return long_flag
    # Letters after a dash are a misspelt flag, unless they are a Fudge die.
    if arg[:1] == "-" and arg[1:].isalpha() and arg.lower() != "-df":
        return long_flag
    return None


def _options_to_skip(
    flags: Sequence[str], options: Mapping[str, click.Option]
) -> set[click.Option]:
    """Return the shared and the games' options that the flags leave out.

    Click takes time over each of those dozens, and they have no default for it to fill in.
    """
    names = {_flag_name(flag) for flag in flags if flag.startswith("-")}
    if any(name.startswith("--") and name not in options for name in names):
        return set()  # Click needs them all, to suggest one.
    named = {options[name] for name in names if name in options}
    game_options = [option for option in options.values() if isinstance(option, GameOption)]
    return {*SHARED, *game_options} - named


def _with_whole_flag(
    ctx: click.Context, args: Sequence[str], unknown: str, options: Mapping[str, click.Option]
) -> list[str]:
    """Return the line again, if an unknown flag is the first word of only one, as `--attack` is."""
    longer = [name for name in options if name.startswith(f"{unknown}-")]
    if len(longer) != 1 or unknown not in args:
        return []
    return [*ctx.command_path.split()[1:], *(longer[0] if arg == unknown else arg for arg in args)]
