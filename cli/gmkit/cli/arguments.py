"""Errors for a command's words: too many or too few, or numbers in place of names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gmkit.cli.session import Session
from gmkit.errors import HintedError, InputError, UnknownNameError
from gmkit.words import quote


def one_word(session: Session, words: Sequence[str], what: str) -> str:
    if len(words) == 1:
        return words[0]
    message = f"'gmkit {session.command}' takes one {what}"
    if words:
        message += f", not {quote(' '.join(words))}. Put it in quotes if it has spaces"
    raise InputError(f"{message}.")


@contextmanager
def guessing(command: str, words: Sequence[str]) -> Iterator[None]:
    """Add to a failed lookup the lines that were meant, if the names turn out to be numbers."""
    try:
        yield
    except UnknownNameError as error:
        from gmkit.language.command_words import number_hints

        raise HintedError(str(error), *number_hints(command, words)) from None
