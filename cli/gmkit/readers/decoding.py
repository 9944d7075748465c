"""Turns the bytes of a file or a pipe into text."""

import re

from gmkit.errors import InputError, Warn

_SAVE_AS_UTF8 = "Save it as UTF-8."
_MARK_OF_A_FILE = r"(?m)^\ufeff+|\ufeff(?=\[+\w+\]+ *$)"
"""A byte-order mark where `cat` leaves one: at the start of a line, or before a header."""


def decode(data: bytes, source: str) -> str:
    """Decode TOML, JSON or a pipe: UTF-8, or UTF-16 that begins with its mark."""
    import webencodings

    try:
        text, _ = webencodings.decode(data, webencodings.UTF8, errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not UTF-8. {_SAVE_AS_UTF8}") from None
    return _tidied(text, source)


def decode_note(data: bytes, source: str, warn: Warn) -> str:
    """Decode a note or a sheet, which a spreadsheet may have saved in an older encoding."""
    import ftfy

    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise InputError(f"{source} is broken UTF-16. {_SAVE_AS_UTF8}") from None
    if not encoding.startswith("utf"):
        if re.search("[\x80-\x9f]", text):
            # The guess has made control codes of what must be letters.
            raise InputError(f"{source} is neither UTF-8 nor Windows-1252. {_SAVE_AS_UTF8}")
        name = "Mac Roman" if encoding == "macroman" else "Windows-1252"
        warn(
            f"{source} is not UTF-8, so it was read as {name}. "
            "If any letter looks wrong, save it as UTF-8."
        )
    return _tidied(text, source)


def _tidied(text: str, source: str) -> str:
    """Give the text one kind of line ending, and drop the marks that begin and end files."""
    if "\0" in text:
        raise InputError(f"{source} is not text, or mixes encodings. {_SAVE_AS_UTF8}")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\ufeff" in text:
        text = re.sub(_MARK_OF_A_FILE, "", text)
    return text.removesuffix("\x1a")
