"""Errors for a command's words: too many or too few, or numbers in place of names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gmkit.cli.session import Session
from gmkit.errors import InputError
from gmkit.games import SCHEMAS
from gmkit.words import as_number, is_number, quote


def one_word(session: Session, words: Sequence[str], what: str) -> str:
    if len(words) == 1:
        return words[0]
    message = f"'gmkit {session.command}' takes one {what}"
    if words:
        message += f", not {quote(' '.join(words))}. Put it in quotes if it has spaces"
    raise InputError(f"{message}.")


def guessed_lines(command: str, words: Sequence[str]) -> str:
    """Return whole command lines that bare numbers may have been meant for, to end an error."""
    if not words or not all(is_number(word) for word in words):
        return ""
    numbers = [as_number(word) for word in words]
    lines = ""
    for game in SCHEMAS.values():
        form = game.number_hints.get(command, "")
        if form.count("{}") == len(numbers):
            lines += f"\n  gmkit {command} {form.format(*numbers)}"
    return lines


@contextmanager
def guessing(command: str, words: Sequence[str]) -> Iterator[None]:
    """Add to a failed lookup the lines that were meant, if the names turn out to be numbers."""
    try:
        yield
    except InputError as error:
        if lines := guessed_lines(command, words):
            raise InputError(f"{error} For numbers, write:{lines}") from None
        raise
