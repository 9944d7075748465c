"""Click's context, and what it can tell of the flags that were typed."""

from collections.abc import Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from gmkit.cli.session import Environment, SharedFlags
from gmkit.render.output import Format
from gmkit.words import dashed, key, quote, suggest

_SHARED_NAMES = (*SharedFlags.__struct_fields__, "json", "help")


def normalize(name: str) -> str:
    """Return the one spelling of a flag's or a command's name: `Max_HP` is `max-hp`."""
    return dashed(key(name))


class Context(click.Context):
    obj: Environment
    parsed_params: list[click.Parameter] | None = None
    """Those that Click must parse for this line. It takes time over each, named or not."""

    def __init__(self, command: click.Command, **settings: Any) -> None:
        super().__init__(command, token_normalize_func=normalize, **settings)

    @property
    def command_path(self) -> str:
        """The words that call the command. A group's default command adds none."""
        return " ".join(ctx.info_name for ctx in _from_root(self) if ctx.info_name)


def _from_root(ctx: click.Context) -> list[click.Context]:
    if ctx.parent is None:
        return [ctx]
    return [*_from_root(ctx.parent), ctx]


def _typed_options(ctx: click.Context) -> Iterator[tuple[click.Option, Any]]:
    """Yield each option that was typed, with its value. Click keeps them in the line's order."""
    params = {param.name: param for param in ctx.command.get_params(ctx)}
    for name, value in ctx.params.items():
        param = params[name]
        was_typed = ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if was_typed and isinstance(param, click.Option):
            yield param, value


def _typed_shared_options(ctx: click.Context) -> Iterator[tuple[click.Option, Any]]:
    """Yield the shared options, whether they were typed before the command or after it."""
    for level in _from_root(ctx):
        for option, value in _typed_options(level):
            if option.name in _SHARED_NAMES:
                yield option, value


def shared_flags(ctx: click.Context) -> SharedFlags:
    """Return the flags that every command has. Those after a command override those before it."""
    values: dict[str, Any] = {"rule": ()}
    for option, value in _typed_shared_options(ctx):
        if option.name == "json":
            values["format"] = Format.JSON
        elif option.name == "rule":
            values["rule"] += value
        elif option.name != "help":
            values[option.name] = value
    return SharedFlags(**values)


def no_such_flag(ctx: click.Context, typed: str, known: Sequence[str]) -> str:
    hint = suggest(typed.lower(), known) if typed.startswith("--") else ""
    pointer = f" See '{ctx.command_path} --help'."
    return f"'{ctx.command_path}' has no flag {quote(typed)}.{hint or pointer}"


def wants_help(ctx: click.Context) -> bool:
    return any(level.params.get("help") for level in _from_root(ctx))


def shared_flag_words(ctx: click.Context) -> list[str]:
    """Write the shared flags out again, so that they can go on another line."""
    words = []
    for option, value in _typed_shared_options(ctx):
        words += _flag_words(option, value)
    return words


def own_flag_words(ctx: click.Context) -> list[str]:
    """Write the command's own flags out again, each under its first name."""
    words = []
    for option, value in _typed_options(ctx):
        if option.name not in _SHARED_NAMES:
            words += _flag_words(option, value)
    return words


def _flag_words(option: click.Option, value: Any) -> list[str]:
    name = option.opts[0]
    if option.count:
        return [name] * int(value)
    if option.is_flag:
        return [name if value else option.secondary_opts[0]]
    if not isinstance(value, tuple):
        return [name, str(value)]
    words = []
    for item in value:
        words += [name, str(item)]
    return words
