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
        folded = _without_accents(folded)
    has_letters = any(map(str.isalpha, folded))
    pieces = []
    for char in folded:
        if char.isalnum() or char in keep or (has_letters and _is_mark(char)):
            pieces.append(char)
        elif has_letters or char in " -":
            pieces.append(" ")
        else:
            # A name of symbols alone still needs an id that can be typed.
            pieces.append(f" u{ord(char):x} ")
    return "-".join("".join(pieces).split()) or "unnamed"


def _without_accents(text: str) -> str:
    # The Cyrillic й is a letter of its own, and no и with an accent.
    decomposed = unicodedata.normalize("NFKD", text).casefold().replace("и\u0306", "й")
    bare = "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")
    return unicodedata.normalize("NFC", bare).translate(_UNSTROKED).translate(_INVISIBLE)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def clean(text: str) -> str:
    """Return text that cannot move the cursor, recolour the screen or reorder a line."""
    if text.isprintable():
        return text
    return re.sub(f"[\x00-\x1f{UNSAFE}]", lambda found: ascii(found[0])[1:-1], text)


def quote(value: object) -> str:
    """Return a user's value inside a message, cut short if it is long."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    shown = str(value)
    if len(shown) > 60:
        shown = shown[:57] + "..."
    return f"'{clean(shown)}'" if isinstance(value, str) else clean(shown)


def listing(words: Iterable[object], joiner: str = "or", most: int = 40) -> str:
    """Write `a, b or c`. The words past the first `most` are only counted."""
    items = [clean(str(word)) for word in words]
    if not items:
        return ""
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    return join_filled(f" {joiner} ", ", ".join(items[:-1]), items[-1])


def join_filled(separator: str, *texts: str) -> str:
    """Join the texts that are not empty."""
    return separator.join(text for text in texts if text)


def plural(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"1 {one}"
    return f"{count:,} {many or one + 's'}"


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
    number = _whole_number(value)
    if number is None:
        raise InputError(f"must be a whole number, not {quote(value)}")
    if (low is not None and number < low) or (high is not None and number > high):
        span = f"{low:,} or more" if high is None else f"from {low or 0:,} to {high:,}"
        raise InputError(f"must be {span}, not {quote(number)}")
    if abs(number) > limits.NUMBER.most:
        raise InputError(f"is past the limit of {limits.NUMBER}")
    return number


def _whole_number(value: object) -> int | None:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        word = plain(value).removesuffix(".0")
        digits = word[1:].lstrip() if word.startswith(("+", "-")) else word
        if digits.isdecimal() and len(digits) < 100:
            return -int(digits) if word.startswith("-") else int(digits)
    return None


def is_number(value: object) -> bool:
    try:
        as_number(value)
    except InputError:
        return False
    return True


def as_truth(value: object) -> bool:
    word = key(str(value)) if isinstance(value, str | bool) else ""
    if word in ("true", "yes", "on"):
        return True
    if word in ("false", "no", "off"):
        return False
    raise InputError(f"must be true or false, not {quote(value)}")


def as_choice(value: object, choices: Iterable[str]) -> str:
    choices = tuple(choices)
    if isinstance(value, str) and key(value) in choices:
        return key(value)
    raise InputError(f"must be {listing(map(spaced, choices))}, not {quote(value)}")


def one_edit(word: str, other: str) -> bool:
    """Tell whether one letter added, lost, changed or swapped turns one word into the other."""
    if word == other or abs(len(word) - len(other)) > 1:
        return False
    shared = 0
    while word[shared : shared + 1] == other[shared : shared + 1]:
        shared += 1
    rest, other_rest = word[shared:], other[shared:]
    added = rest == other_rest[1:]
    lost = rest[1:] == other_rest
    changed = rest[1:] == other_rest[1:]
    swapped = rest[:2][::-1] == other_rest[:2] and rest[2:] == other_rest[2:]
    return added or lost or changed or swapped


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """Return the first known word that is one edit away."""
    for other in known:
        if one_edit(word, other):
            return other
    return None


def suggest(word: str, known: Sequence[str]) -> str:
    """Return ` Did you mean …?`, or nothing."""
    close = _close_words(word[: limits.NAME.most], known)
    return f" Did you mean {listing(close[:4])}?" if close else ""


def _close_words(word: str, known: Sequence[str]) -> list[str]:
    """Return the words that it is a slip for, or a part of. Mere likeness is only a guess."""
    from difflib import get_close_matches

    alike = [other for other in known if other.lstrip("-")[:1] == word.lstrip("-")[:1]]
    if misspelt := [other for other in alike if one_edit(word, other)]:
        return misspelt
    # One or two letters are part of too many words, so they must be a whole one.
    if len(word) > 2:
        containing = [other for other in known if word in other]
    else:
        containing = [other for other in known if word in other.split()]
    return containing or get_close_matches(word, alike, n=2, cutoff=0.8)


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
    if os.name == "nt":
        return f'"{word}"'
    return "'" + word.replace("'", "'\"'\"'") + "'"
