"""What the commands say about themselves, for --help and the man pages."""

from collections.abc import Mapping, Sequence
from inspect import cleandoc

import click

from gmkit.commands.options import OWN_FLAGS, SHARED, GameOption

EVERY_COMMAND = "With any command"


def summary(command: click.Command) -> str:
    return " ".join(cleandoc(command.help or "").partition("\n\n")[0].split())


def usage(command: click.Command) -> str:
    words = [param.metavar or "" for param in command.params if isinstance(param, click.Argument)]
    return " ".join([*words, "[FLAGS]"])


def example_lines(command: click.Command) -> list[str]:
    """Commands, and comments that start with #."""
    return [line.strip() for line in (command.epilog or "").strip().splitlines()]


def sections(command: click.Command) -> dict[str, list[click.Option]]:
    """Its options under their headings, its own before the games'."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    headed: dict[str, list[click.Option]] = {OWN_FLAGS: []}
    for option in sorted(options, key=lambda option: isinstance(option, GameOption)):
        heading = option.section if isinstance(option, GameOption) else OWN_FLAGS
        headed.setdefault(heading, []).append(option)
    return {heading: listed for heading, listed in headed.items() if listed}


def flag_rows(options: Sequence[click.Option]) -> list[tuple[str, str]]:
    return [(f"{', '.join(o.opts)} {o.metavar or ''}".strip(), o.help or "") for o in options]


def of_command(command: click.Command, path: str) -> str:
    out = click.HelpFormatter()
    out.write_usage(path, usage(command))
    _describe(out, command)
    _flags(out, command)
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
    """A group with no examples of its own shows those of its `leaves`."""
    out = click.HelpFormatter()
    if default:
        out.write_usage(path, usage(default))
    out.write_usage(path, "COMMAND [FLAGS]", prefix="   or: " if default else None)
    _describe(out, default or group)
    widest = max(map(len, members))
    for purpose, names in purposes.items():
        with out.section(purpose):
            out.write_dl([(name.ljust(widest), summary(members[name])) for name in names])
    if default:
        _flags(out, default)
    _examples(out, "Try", example_lines(group))
    _examples(out, "Examples", [line for leaf in leaves for line in example_lines(leaf)])
    out.write_paragraph()
    version = " --version shows the version." if group.epilog else ""
    out.write_text(f"'{path} COMMAND -h' tells more.{version}")
    return out.getvalue()


def _describe(out: click.HelpFormatter, command: click.Command) -> None:
    out.write_paragraph()
    with out.indentation():
        out.write_text(cleandoc(command.help or ""))


def _flags(out: click.HelpFormatter, command: click.Command) -> None:
    for title, options in {**sections(command), EVERY_COMMAND: list(SHARED)}.items():
        with out.section(title):
            out.write_dl(flag_rows(options), col_max=22)


def _examples(out: click.HelpFormatter, title: str, lines: Sequence[str]) -> None:
    if lines:
        with out.section(title):
            for line in lines:
                out.write(f"  {line}\n")
