"""Everything that can go wrong for a user. Any other exception is a bug."""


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


class CannotActError(InputError):
    """The character is out of the fight, so a pattern skips it."""
