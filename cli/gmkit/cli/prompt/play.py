"""`gmkit play`."""

import gc
from collections.abc import Iterator
from typing import BinaryIO, TextIO

import click

from gmkit import limits
from gmkit.cli import help, suggestions
from gmkit.cli.context import shared_flag_words
from gmkit.cli.groups import Group
from gmkit.cli.params import HELP, words_argument
from gmkit.cli.parsing import Command
from gmkit.cli.prompt.state import Prompt
from gmkit.cli.session import Answer, Session
from gmkit.errors import GmkitError
from gmkit.language.grammar import is_quitting, split_line
from gmkit.readers.decoding import decode
from gmkit.render.output import Page


class _Play(Command):
    """Takes only the shared flags. Any other belongs to the line, as `t1 -hidden` shows."""

    ignore_unknown_options = True

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [param for param in super().get_params(ctx) if param is not HELP]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args[1:]:
            # Click drops the first, and the line needs its own, as in: gmkit play note -- -5 hp
            end = args.index("--")
            args = [*args[:end], "--", *args[end:]]
        return click.Command.parse_args(self, ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        if ctx.params["words"] in (("-h",), ("--help",)):
            help.show(ctx)
        else:
            super().invoke(ctx)


@click.command(
    "play",
    cls=_Play,
    epilog="""
        gmkit play add kestrel 3 redline guards
        # Kestrel announces 14 against the first guard, and rolls 4 damage
        gmkit play k g1 14 4
        # Lines from a pipe
        printf 'g2 -3\\ng2 prone\\n' | gmkit play
    """,
)
@words_argument("[WORDS...]", suggestions.in_scene)
def play(session: Session, words: tuple[str, ...]) -> Answer:
    """Run a fight at a prompt, in short lines such as: mara t1 14 7

    It takes every command too, without the word gmkit. Names are looked for in the scene first, and
    a loss is applied at once. Type ? for the short lines, and q or Ctrl-D to leave.

    With WORDS it runs that one line. From a pipe it runs each line, and stops at the first error.
    """
    ctx = click.get_current_context()
    stdin = session.env.streams.stdin
    root = ctx.find_root().command
    assert isinstance(root, Group)
    prompt = Prompt(root, session.env, session.shared, shared_flag_words(ctx))
    # The program turns the collector off, since a command lives for a moment. This one does not.
    gc.enable()
    if words:
        # A whole line may come as one word, as in: gmkit play 'mara t1 14'
        line = split_line(words[0]) if len(words) == 1 else list(words)
        if not is_quitting(line):
            prompt.run(line)
    elif stdin and stdin.isatty():
        from gmkit.cli.prompt.terminal import converse

        converse(prompt)
    elif stdin:
        _run_script(prompt, stdin)
    return Answer(Page([], []))


def _run_script(prompt: Prompt, stdin: TextIO) -> None:
    for number, data in enumerate(_lines(stdin.buffer), 1):
        try:
            limits.LINE.check(len(data), "It")
            words = split_line(decode(data, "it"))
            if is_quitting(words):
                return
            prompt.run(words)
        except GmkitError as error:
            stopped = GmkitError(f"line {number}: {error}")
            stopped.exit_code = error.exit_code
            raise stopped from None


def _lines(stdin: BinaryIO) -> Iterator[bytes]:
    """Yield each line as it comes. UTF-16 has no newline byte to split at, so it is read whole."""
    while line := stdin.readline(limits.LINE.most + 1):
        if b"\0" not in line:
            yield line
            continue
        data = line + stdin.read(limits.INPUT_BYTES.most)
        limits.INPUT_BYTES.check(len(data), "Standard input")
        yield from decode(data, "standard input").encode().split(b"\n")
