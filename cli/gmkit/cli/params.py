"""The parameters that commands share, and those made from the games' flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import click

from gmkit import limits
from gmkit.cli import suggestions
from gmkit.errors import InputError, about
from gmkit.games import SCHEMAS
from gmkit.games.common.fields import Reader
from gmkit.games.common.flags import CommandName, Flag, Flags, FlagValue
from gmkit.language.game_choice import read_system
from gmkit.record import replace
from gmkit.render.output import Format
from gmkit.words import (
    as_choice,
    as_number,
    as_text,
    is_number,
    key,
    plain,
    quote,
)

Function = TypeVar("Function", bound=Callable[..., Any])


class ReaderType(click.ParamType[Any]):
    """A value that one of gmkit's readers makes sense of."""

    name = "value"

    def __init__(self, read: Reader[object]) -> None:
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value)
        except InputError as error:
            raise InputError(about(param.opts[0] if param else "That", error)) from None


def number(low: int | None = None, high: int | None = None) -> ReaderType:
    return ReaderType(lambda value: as_number(value, low, high))


def _read_seed(value: object) -> int:
    digits = plain(str(value)).removeprefix("+")
    if not (digits.removeprefix("-").isdecimal() and len(digits) < 100):
        raise InputError(f"must be a whole number, not {quote(value)}")
    return int(digits)


def _read_count(value: object) -> int:
    count = as_number(value, 1)
    if count > limits.CHARACTERS.most:
        raise InputError(f"is past the limit of {limits.CHARACTERS}")
    return count


def takes_value(option: click.Option) -> bool:
    return not (option.is_flag or option.count)


def _only_value(ctx: click.Context, param: click.Parameter, values: Sequence[object]) -> object:
    """Return an option's value, and refuse two that differ. Click alone would keep the last."""
    if not values:
        return None
    # An alias may set a flag before the command, which the line then sets again.
    is_before_command = ctx.parent is None and isinstance(ctx.command, click.Group)
    if not is_before_command:
        for value in values[1:]:
            if _meaning(value) != _meaning(values[0]):
                raise InputError(
                    f"{param.opts[0]} is given twice, as {quote(values[0])} and {quote(value)}."
                )
    return values[-1]


def _meaning(value: object) -> object:
    """Return the same for `2` and `+2`, and for `Hard` and `hard`."""
    return as_number(value) if is_number(value) else key(str(value))


class SingleOption(click.Option):
    """An option that has one value, however often it is given."""

    def __init__(self, names: Sequence[str], **settings: Any) -> None:
        super().__init__(names, multiple=True, callback=_only_value, **settings)


def single_option(*names: str, **settings: Any) -> Callable[[Function], Function]:
    return click.option(*names, cls=SingleOption, **settings)


TEXT = ReaderType(as_text)
HELP = click.Option(["--help", "-h"], is_flag=True, help="Show this help.")
SHARED = (
    SingleOption(
        ["--format"],
        type=ReaderType(lambda value: Format(as_choice(value, Format))),
        metavar="FORMAT",
        help="rich, plain, toml, json, markdown, html, csv or excel.",
        shell_complete=suggestions.completer(suggestions.these(Format)),
    ),
    click.Option(["--json"], is_flag=True, help="One JSON object a line."),
    SingleOption(
        ["--get"],
        type=TEXT,
        metavar="KEY[,KEY]",
        help="Print these fields of each result, with dots for depth.",
    ),
    SingleOption(
        ["--seed"],
        type=ReaderType(_read_seed),
        metavar="N",
        help="The same result again from the same state.",
    ),
    SingleOption(
        ["--system"],
        type=ReaderType(read_system),
        metavar="GAME",
        help="The game.",
        shell_complete=suggestions.completer(suggestions.these(SCHEMAS)),
    ),
    click.Option(
        ["--rule"],
        type=TEXT,
        multiple=True,
        metavar="KEY=VALUE",
        help="A house rule for this command.",
        shell_complete=suggestions.completer(suggestions.rulings),
    ),
    SingleOption(["--campaign"], metavar="DIR", help="The campaign's folder."),
    click.Option(["--dry-run"], is_flag=True, help="Give the answer, and change nothing."),
    HELP,
)

odds_option = click.option(
    "--odds", is_flag=True, help="Exact chances in place of a result; nothing changes."
)
apply_option = single_option(
    "--apply/--no-apply",
    "-a",
    help="Take the loss off the target, who must be in the scene.",
)
free_option = click.option("--free", is_flag=True, help="Made out of turn, so the turn stays.")
count_option = single_option(
    "--count", type=ReaderType(_read_count), metavar="N", help="Make N numbered copies."
)
reveal_option = click.option("--reveal", is_flag=True, help="Show the cards of secret hands.")


def words_argument(
    metavar: str, *sources: suggestions.Suggestion
) -> Callable[[Function], Function]:
    """Declare one argument for all of a command's words. The command decides which are WHOs."""
    complete = suggestions.completer(*sources)
    return click.argument("words", nargs=-1, metavar=metavar, shell_complete=complete)


class GameOption(click.Option):
    """A game's flag. The command gets all that were given as one parameter, `flags`."""

    def __init__(self, flag: Flag[object], games: Sequence[str] = ()) -> None:
        """`games` are those that declare the flag. A flag of the command's own has none."""
        self.flag = flag
        self.games = tuple(games)
        names = [f"game_{flag.key}", *flag.names]
        if flag.metavar:
            source = suggestions.BY_FLAG.get(flag.key) or suggestions.these(flag.choices)
            super().__init__(
                names,
                type=TEXT,
                multiple=True,
                callback=None if flag.repeats else _only_value,
                metavar=flag.metavar,
                shell_complete=suggestions.completer(source),
            )
        else:
            super().__init__(names, count=True)
        # Given to Click as an argument, it would be tidied like a docstring at every start.
        self.help = flag.help


def declared_params(command: click.Command) -> list[click.Parameter]:
    """Return a command's own parameters, after any options that the games give it."""
    return [*getattr(command, "game_options", ()), *command.params]


def given_flags(ctx: click.Context) -> Flags:
    """Return the games' flags that were typed."""
    flags: dict[str, FlagValue] = {}
    for option in ctx.command.get_params(ctx):
        if not isinstance(option, GameOption):
            continue
        value = ctx.params.get(option.name)
        if isinstance(value, tuple) and value:
            flags[option.flag.key] = list(value)
        elif isinstance(value, int) and value:
            flags[option.flag.key] = value if option.flag.repeats else True
        elif isinstance(value, str):
            flags[option.flag.key] = value
    return Flags(flags)


def by_game(
    flags_of: Mapping[str, Iterable[Flag[object]]], common: Sequence[Flag[object]] = ()
) -> list[GameOption]:
    """Make one option for each flag's name, however many games declare it."""
    games_of: dict[str, list[str]] = {}
    flags: dict[str, Flag[object]] = {}
    for game, declared in flags_of.items():
        for flag in declared:
            games_of.setdefault(flag.key, []).append(game)
            earlier = flags.setdefault(flag.key, flag)
            if flag.help not in earlier.help:
                flags[flag.key] = replace(
                    earlier,
                    help=f"{earlier.help} {flag.help}",
                    choices=earlier.choices + flag.choices,
                )
    options: list[GameOption] = [GameOption(flag) for flag in common]
    for name, games in games_of.items():
        options.append(GameOption(flags[name], games))
    return options


def game_options(command: CommandName) -> list[GameOption]:
    return by_game({name: game.flags_of(command) for name, game in SCHEMAS.items()})
