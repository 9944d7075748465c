"""Everything that can go wrong for a user. Any other exception is a bug."""

from collections.abc import Callable, Sequence

Warn = Callable[[str], None]


class GmkitError(Exception):
    exit_code = 1


class StorageError(GmkitError):
    """gmkit could not read or write its own files."""


class InputError(GmkitError):
    """Something that the user can correct."""

    exit_code = 2


class FieldError(InputError):
    """A fault in one key of a table; the key lets the reader of a file find the line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class AmbiguousError(InputError):
    """A word could be several characters."""

    def __init__(self, word: str, ids: list[str], remedy: str = "Name one.") -> None:
        shown = ids if len(ids) <= 20 else [*ids[:20], f"{len(ids) - 20:,} more"]
        super().__init__(f"'{word}' could be {', '.join(shown[:-1])} or {shown[-1]}. {remedy}")
        self.ids = ids


class HintedError(InputError):
    """A refusal with lines that may have been meant. Only those that would work are shown."""

    def __init__(
        self,
        message: str,
        *hints: Sequence[str],
        last_resort: Sequence[Sequence[str]] = (),
        otherwise: str = "",
    ) -> None:
        """Each hint is a command or a short line, in words.

        If none works, those of `last_resort` are tried. If none of those does, `otherwise` is said.
        """
        super().__init__(message)
        self.hints, self.last_resort, self.otherwise = hints, last_resort, otherwise


class UnknownNameError(InputError):
    """A word names no one."""


class UntrackedHealthError(InputError):
    def __init__(self, name: str, who: str) -> None:
        super().__init__(
            f"{name} has no max_hp, so there is no health to track. "
            f"Give one with 'gmkit npc set {who} --hp N'."
        )


class CannotActError(InputError):
    """A rule forbids the character to act. One of a group is skipped, and the rest go on."""


def about(subject: str, error: InputError) -> str:
    """Put a subject in front of a reader's error, which is `must be …` or a whole sentence."""
    message = str(error)
    if message.startswith(("must ", "is ")):
        return f"{subject} {message}" + ("" if message.endswith((".", "?")) else ".")
    return f"{subject}: {message}"
