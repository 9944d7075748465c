"""What the commands say about themselves, for --help and the man pages."""

from collections.abc import Mapping, Sequence
from inspect import cleandoc

import click

from gmkit.cli.params import OWN_FLAGS, SHARED, GameOption
from gmkit.games import SCHEMAS

EVERY_COMMAND = "With any command"
_COMMON_IN_FULL = 4
"""Of the keys that every game has, help describes this many, and only names the rest."""


def summary(command: click.Command) -> str:
    return " ".join(cleandoc(command.help or "").partition("\n\n")[0].split())


def usage(command: click.Command) -> str:
    words = [param.metavar or "" for param in command.params if isinstance(param, click.Argument)]
    return " ".join([*words, "[FLAGS]"])


def example_lines(command: click.Command) -> list[str]:
    """Return commands, and comments that start with #."""
    return [line.strip() for line in (command.epilog or "").strip().splitlines()]


def sections(command: click.Command) -> dict[str, list[click.Option]]:
    """Return its options under their headings, its own before the games'."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    headed: dict[str, list[click.Option]] = {OWN_FLAGS: []}
    for option in sorted(options, key=lambda option: isinstance(option, GameOption)):
        heading = option.section if isinstance(option, GameOption) else OWN_FLAGS
        headed.setdefault(heading, []).append(option)
    return {heading: listed for heading, listed in headed.items() if listed}


def flag_rows(options: Sequence[click.Option]) -> list[tuple[str, str]]:
    return [(f"{', '.join(o.opts)} {o.metavar or ''}".strip(), o.help or "") for o in options]


def of_command(command: click.Command, path: str, game: str | None) -> str:
    """Write a command's help. The games' flags are only named, unless `game` asks for its own."""
    out = click.HelpFormatter()
    out.write_usage(path, usage(command))
    _describe(out, command)
    _flags(out, command, path, game)
    if game is None or len(sections(command)) < 2:
        _examples(out, "Examples", example_lines(command))
    return out.getvalue()


def of_group(
    group: click.Command,
    path: str,
    default: click.Command | None,
    purposes: Mapping[str, Sequence[str]],
    members: Mapping[str, click.Command],
    leaves: Sequence[click.Command],
) -> str:
    """Write a group's help. One with no examples of its own shows those of its `leaves`."""
    out = click.HelpFormatter()
    if default:
        out.write_usage(path, usage(default))
    out.write_usage(path, "COMMAND [FLAGS]", prefix="   or: " if default else None)
    _describe(out, default or group)
    _examples(out, "Try", example_lines(group))
    widest = max(map(len, members))
    for purpose, names in purposes.items():
        with out.section(purpose):
            out.write_dl([(name.ljust(widest), summary(members[name])) for name in names])
    if default:
        _flags(out, default, path, None)
    _examples(
        out,
        "Examples",
        [example_lines(leaf)[-1] for leaf in leaves if leaf is not default]
        + (example_lines(default) if default else []),
    )
    out.write_paragraph()
    version = " --version shows the version." if group.epilog else ""
    out.write_text(f"'{path} COMMAND -h' tells more.{version}")
    return out.getvalue()


def _describe(out: click.HelpFormatter, command: click.Command) -> None:
    out.write_paragraph()
    with out.indentation():
        out.write_text(cleandoc(command.help or ""))


def _flags(out: click.HelpFormatter, command: click.Command, path: str, game: str | None) -> None:
    headed = sections(command)
    own = headed.pop(OWN_FLAGS, [])
    if game and headed:
        shared = [o for o in own if isinstance(o, GameOption) and game in o.games]
        own = [*shared, *headed.get(SCHEMAS[game].title, [])]
        headed = {}
    elif headed:
        games: list[click.Option] = [
            option for option in own if isinstance(option, GameOption) and option.games
        ]
        own = [option for option in own if option not in games]
        common: list[click.Option] = [o for o in own if isinstance(o, GameOption)]
        del common[:_COMMON_IN_FULL]
        own = [option for option in own if option not in common]
        shared_by = {"Any game": common, "Most games": games}
        headed = {title: listed for title, listed in (shared_by | headed).items() if listed}
    if own:
        with out.section(SCHEMAS[game].title if game and len(sections(command)) > 1 else OWN_FLAGS):
            out.write_dl(flag_rows(own), col_max=22)
    named = [(title, " ".join(o.opts[0] for o in listed)) for title, listed in headed.items()]
    named.append(("Any command", " ".join(option.opts[0] for option in SHARED[:-1])))
    out.write_paragraph()
    # With a dash that cannot break, so that no flag is split across lines.
    lines = click.HelpFormatter(width=out.width)
    lines.write_dl([(title, flags.replace("-", "\0")) for title, flags in named])
    out.write(lines.getvalue().replace("\0", "-"))
    if headed:
        example = next(game.name for game in SCHEMAS.values() if game.title in headed)
        out.write_text(f"For one game's flags in full: {path} -h --system {example}")


def _examples(out: click.HelpFormatter, title: str, lines: Sequence[str]) -> None:
    if lines:
        with out.section(title):
            for line in lines:
                out.write(f"  {line}\n")
