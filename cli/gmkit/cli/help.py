"""What gmkit adds to Click's help: examples, and the games' dozens of flags in a few lines."""

from collections.abc import Mapping, Sequence

import click

from gmkit.cli.context import shared_flags
from gmkit.cli.params import HELP, SHARED, GameOption, declared_params
from gmkit.games import SCHEMAS

_COMMON_IN_FULL = 4
"""Of the keys that every game has, help describes this many, and only names the rest."""


def show(ctx: click.Context) -> None:
    # A context that has parsed a line may have left options out.
    whole = ctx.command.context_class(ctx.command, parent=ctx)
    ctx.obj.streams.write(whole.get_help() + "\n")


def first_paragraph(text: str | None) -> str:
    return " ".join((text or "").partition("\n\n")[0].split())


def example_lines(command: click.Command) -> list[str]:
    """Return the command lines of an epilog, and its comments, which start with #."""
    return [line.strip() for line in (command.epilog or "").strip().splitlines()]


def write_examples(formatter: click.HelpFormatter, heading: str, lines: Sequence[str]) -> None:
    if lines:
        with formatter.section(heading):
            # After \b, Click leaves the lines whole, so that they can be pasted.
            formatter.write_text("\n".join(["\b", *lines]))


def game_in_full(ctx: click.Context) -> str | None:
    """Return the game that --system names, if the command has flags that differ by game."""
    if any(isinstance(param, GameOption) and param.games for param in declared_params(ctx.command)):
        return shared_flags(ctx).system
    return None


def write_flags(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    """Describe a command's own flags and name the games', or else describe one game's."""
    options = [param for param in declared_params(ctx.command) if isinstance(param, click.Option)]
    game_options = [option for option in options if isinstance(option, GameOption)]
    own_options = [option for option in options if not isinstance(option, GameOption)]
    shared = {"Any command": [option for option in SHARED if option is not HELP]}

    if game := game_in_full(ctx):
        of_game = [option for option in game_options if game in option.games]
        _describe(ctx, formatter, SCHEMAS[game].title, of_game)
        _name(formatter, shared)
    elif any(option.games for option in game_options):
        common = [option for option in game_options if not option.games]
        _describe(ctx, formatter, "Flags", [*own_options, *common[:_COMMON_IN_FULL]])
        _name(formatter, {"Any game": common[_COMMON_IN_FULL:], **_by_game(game_options), **shared})
        example = next(option.games[0] for option in game_options if len(option.games) == 1)
        formatter.write_text(
            f"For one game's flags in full: {ctx.command_path} -h --system {example}"
        )
    else:
        _describe(ctx, formatter, "Flags", [*own_options, *game_options])
        _name(formatter, shared)


def _by_game(options: Sequence[GameOption]) -> dict[str, list[GameOption]]:
    rows = {"Most games": [option for option in options if len(option.games) > 1]}
    for game in SCHEMAS.values():
        rows[game.title] = [option for option in options if option.games == (game.name,)]
    return rows


def _describe(
    ctx: click.Context,
    formatter: click.HelpFormatter,
    heading: str,
    options: Sequence[click.Option],
) -> None:
    records = [record for option in options if (record := option.get_help_record(ctx))]
    if records:
        with formatter.section(heading):
            formatter.write_dl(records, col_max=min(22, formatter.width // 3))


def _name(formatter: click.HelpFormatter, rows: Mapping[str, Sequence[click.Option]]) -> None:
    """List flags by their names alone. Click would break a line at a dash inside one."""
    from textwrap import fill

    width = formatter.width - max(len(title) for title in rows) - 2
    records = []
    for title, options in rows.items():
        if options:
            names = " ".join(option.opts[0] for option in options)
            records.append((title, "\b\n" + fill(names, width, break_on_hyphens=False)))
    formatter.write_paragraph()
    formatter.write_dl(records)
