"""Words and numbers as people type them, and text made safe to show."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from gmkit import limits
from gmkit.errors import InputError

_DASHES = dict.fromkeys(map(ord, "−–—‐‑‒"), "-")
_INVISIBLE = dict.fromkeys([0x200B, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_APOSTROPHES = dict.fromkeys(map(ord, "'’‘ʼ`´′"))
STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}
_UNSTROKED = str.maketrans(STROKED)
_SPELLINGS = (("defense", "defence"), ("armour", "armor"), ("paralysed", "paralyzed"))
# Controls, line separators, direction overrides and the byte-order mark.
UNSAFE = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff"


def plain(word: str) -> str:
    """Return typographic dashes, spaces and digits as their ASCII forms."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_DASHES).translate(_INVISIBLE)
    return word.strip()


@lru_cache(maxsize=1024)
def key(word: str) -> str:
    """Return one spelling for a known word: `Mental-Defense ` is `mental_defence`."""
    word = "_".join(plain(word).casefold().replace("-", " ").replace("_", " ").split())
    for theirs, ours in _SPELLINGS:
        word = word.replace(theirs, ours)
    return word


def spaced(word: str) -> str:
    return word.replace("_", " ")


def dashed(word: str) -> str:
    return word.replace("_", "-")


@lru_cache(maxsize=4096)
def slug(name: str, keep: str = "") -> str:
    """Return a name's id. Marks that are part of a letter, as in Hindi or Japanese, stay."""
    if name.isascii() and name.replace(" ", "").isalnum():
        return "-".join(name.lower().split())
    folded = name.translate(_APOSTROPHES).casefold()
    if not folded.isascii():
        parts = unicodedata.normalize("NFKD", folded).casefold().replace("и\u0306", "й")
        bare = "".join(char for char in parts if not "\u0300" <= char <= "\u036f")
        folded = unicodedata.normalize("NFC", bare).translate(_UNSTROKED).translate(_INVISIBLE)
    # A name of symbols alone still needs an id that can be typed.
    symbols = not any(map(str.isalpha, folded))
    letters = (
        char
        if char.isalnum() or char in keep or (not symbols and unicodedata.category(char)[0] == "M")
        else (f" u{ord(char):x} " if symbols and char not in " -" else " ")
        for char in folded
    )
    return "-".join("".join(letters).split()) or "unnamed"


def clean(text: str) -> str:
    """Return text that cannot move the cursor, recolour the screen or reorder a line."""
    if text.isprintable():
        return text
    return re.sub(f"[\x00-\x1f{UNSAFE}]", lambda found: ascii(found[0])[1:-1], text)


def quote(value: object) -> str:
    """Return a user's value inside a message, cut short if it is long."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    shown = str(value).lower() if isinstance(value, bool) else str(value)
    shown = clean(shown if len(shown) <= 60 else shown[:57] + "...")
    return f"'{shown}'" if isinstance(value, str) else shown


def listing(words: Iterable[object], joiner: str = "or", most: int = 40) -> str:
    items = [clean(str(word)) for word in words]
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"must be text in quotes, not {quote(value)}")
    if not isinstance(value, str):
        return quote(value)
    try:
        value.encode()
    except UnicodeEncodeError:
        # Bytes on the command line that the locale could not read.
        data = os.fsencode(value)
        text = data.decode(errors="replace")
        return data.decode("cp1252", "replace") if "\ufffd" in text else text
    return value


def as_number(value: object, low: int | None = None, high: int | None = None) -> int:
    """Read a whole number from `3`, `"+7"`, `4.0` or `−2`."""
    number = value
    if isinstance(value, str):
        word = plain(value).removesuffix(".0")
        digits = word[1:].lstrip() if word.startswith(("+", "-")) else word
        if digits.isdecimal() and len(digits) < 100:
            number = -int(digits) if word[0] == "-" else int(digits)
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, bool) or not isinstance(number, int):
        raise InputError(f"must be a whole number, not {quote(value)}")
    if (low is not None and number < low) or (high is not None and number > high):
        span = f"{low:,} or more" if high is None else f"from {low or 0:,} to {high:,}"
        raise InputError(f"must be {span}, not {quote(number)}")
    if abs(number) > limits.NUMBER.most:
        raise InputError(f"is past the limit of {limits.NUMBER}")
    return number


def is_number(value: object) -> bool:
    try:
        as_number(value)
    except InputError:
        return False
    return True


def as_truth(value: object) -> bool:
    word = key(str(value)) if isinstance(value, str | bool) else ""
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise InputError(f"must be true or false, not {quote(value)}")
    return word in ("true", "yes", "on")


def as_choice(value: object, choices: Iterable[str]) -> str:
    choices = tuple(choices)
    if isinstance(value, str) and key(value) in choices:
        return key(value)
    raise InputError(f"must be {listing(map(spaced, choices))}, not {quote(value)}")


def one_edit(word: str, other: str) -> bool:
    """Tell whether one letter added, lost, changed or swapped turns one word into the other."""
    if word == other or abs(len(word) - len(other)) > 1:
        return False
    at = 0
    while word[at : at + 1] == other[at : at + 1]:
        at += 1
    rest, others = word[at:], other[at:]
    swapped = rest[1::-1] == others[:2] and rest[2:] == others[2:]
    return rest[1:] in (others, others[1:]) or rest == others[1:] or swapped


def near_miss(word: str, known: Iterable[str]) -> str | None:
    return next((other for other in known if one_edit(word, other)), None)


def suggest(word: str, known: Sequence[str]) -> str:
    """Return ` Did you mean …?`, or nothing."""
    from difflib import get_close_matches

    word = word[: limits.NAME.most]
    close = (
        [other for other in known if one_edit(word, other)]
        or [other for other in known if word in (other if word[2:] else other.split())]
        or get_close_matches(word, known, n=2, cutoff=0.65)
    )
    return f" Did you mean {listing(close[:4])}?" if close else ""


def width(text: str) -> int:
    """Count the columns of clean text on a terminal, where CJK and emoji take two."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def is_dash(value: object) -> bool:
    """Tell whether a value is the dash that a printed table has for nothing."""
    return isinstance(value, str) and plain(value) in ("-", "--")


def unwrapped(text: str) -> str:
    """Return a value pasted from a note, without its brackets, link or emphasis."""
    text = text.replace("\\", "").partition("](")[0]
    return text.rpartition("|")[2].strip(" \t[]*_`")


def shell_word(word: str) -> str:
    """Return a word as it must be typed, for a command that a message offers."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return f'"{word}"' if os.name == "nt" else "'" + word.replace("'", "'\"'\"'") + "'"
