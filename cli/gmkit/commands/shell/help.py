"""What the commands say about themselves, for --help and the man pages."""

from collections.abc import Iterator, Sequence
from inspect import cleandoc

import click

from gmkit.commands.shell.command import Command
from gmkit.commands.shell.group import Group
from gmkit.commands.shell.options import GLOBAL, HELP
from gmkit.games.system import Flag

EVERY_COMMAND = "With any command"


def summary(command: Command | Group) -> str:
    return " ".join(cleandoc(command.help or "").partition("\n\n")[0].split())


def example_lines(command: Command | Group) -> list[str]:
    """Commands, and comments that start with #."""
    return [line.strip() for line in command.examples.strip().splitlines()]


def leaves(command: Command | Group, path: str) -> Iterator[tuple[str, Command]]:
    """Every command that does something, with the words that call it."""
    if isinstance(command, Command):
        yield path, command
        return
    if command.default:
        yield path, command.default
    for name in command.members:
        yield from leaves(command.member(name), f"{path} {name}".strip())


def command_names(group: Group) -> list[str]:
    return list(dict.fromkeys([*group.members, *(path for path, _ in leaves(group, "") if path)]))


def flag_rows(flags: Sequence[Flag]) -> list[tuple[str, str]]:
    return [(f"{', '.join(flag.names)} {flag.metavar}".strip(), flag.help) for flag in flags]


def help_text(command: Command | Group, path: str) -> str:
    out = click.HelpFormatter()
    if isinstance(command, Command):
        out.write_usage(path, f"{command.usage} [FLAGS]".strip())
        _describe(out, command)
        _flags(out, command)
        _examples(out, "Examples", example_lines(command))
        return out.getvalue()

    default = command.default
    if default:
        out.write_usage(path, f"{default.usage} [FLAGS]".strip())
    out.write_usage(path, "COMMAND [FLAGS]", prefix="   or: " if default else None)
    _describe(out, default or command)
    widest = max(map(len, command.members))
    for purpose, names in command.purposes.items():
        with out.section(purpose):
            out.write_dl([(name.ljust(widest), summary(command.member(name))) for name in names])
    if default:
        _flags(out, default)
    own = example_lines(command)
    borrowed = [example_lines(leaf) for _, leaf in leaves(command, path)] if not own else []
    _examples(
        out, "Try" if own else "Examples", own or [line for lines in borrowed for line in lines]
    )
    out.write_paragraph()
    out.write_text(f"'{path} COMMAND -h' tells more." + " --version shows the version." * bool(own))
    return out.getvalue()


def _describe(out: click.HelpFormatter, command: Command | Group) -> None:
    out.write_paragraph()
    with out.indentation():
        out.write_text(cleandoc(command.help or ""))


def _flags(out: click.HelpFormatter, command: Command) -> None:
    for title, flags in {**command.sections, EVERY_COMMAND: [*GLOBAL, HELP]}.items():
        if flags:
            with out.section(title):
                out.write_dl(flag_rows(flags), col_max=22)


def _examples(out: click.HelpFormatter, title: str, lines: Sequence[str]) -> None:
    if lines:
        with out.section(title):
            for line in lines:
                out.write(f"  {line}\n")
