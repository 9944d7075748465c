"""The GM's own words for keys: those that only look like slips, and those an error should use."""

import re
from collections.abc import Iterable
from functools import cache

from gmkit.errors import FieldError
from gmkit.language.keys import VOCABULARY
from gmkit.words import clean, key

EVERYDAY_WORDS = frozenset(
    {
        *("size", "site", "hide", "ride", "sire", "aide", "tide", "wide", "sides"),
        *("game", "fame", "flame", "mature", "noise", "mount", "court", "county"),
        *("year", "fear", "near", "rear", "wear", "wealth", "heath", "hearth", "sounds", "rounds"),
        *("hits", "wins", "bits", "kits", "form", "foot", "font", "port", "sort", "soap", "soar"),
        *("kill", "wall", "well", "wild", "bill", "sex", "hex", "star", "stir", "string"),
        *("thread", "treat", "throat", "tracks", "armory", "nodes", "votes", "tabs", "tie", "ties"),
        *("timer", "tiger", "falling", "altitude", "aptitude"),
    }
)
"""Each is one edit from a key, and is far likelier to be meant as it stands."""

_WRITTEN_AS = {
    "health_dice": ("max_hp", "hp"),
    "max_hp": ("hp",),
    "hp": ("max_hp",),
    "extra": ("threat",),
}
"""The keys under which a file may give the value of another."""


@cache
def _meanings() -> dict[str, str]:
    meanings: dict[str, str] = {}
    for vocabulary in VOCABULARY.values():
        meanings |= {**vocabulary.printed_names, **vocabulary.singulars, **vocabulary.spellings}
    return meanings


def meaning(typed: str) -> str:
    """Return the key that a word stands for in any game, or else the word in one spelling."""
    return _meanings().get(key(typed), key(typed))


def typed_for(name: str, typed_keys: Iterable[str]) -> str | None:
    """Return which of a file's keys gave the value of this one."""
    typed_keys = list(typed_keys)
    if name in typed_keys:
        return name
    for wanted in (key(name), *_WRITTEN_AS.get(name, ())):
        for typed in typed_keys:
            if meaning(typed) == wanted:
                return typed
    return None


def in_own_words(error: FieldError, typed: str) -> str:
    """Return an error's message, with the key at fault as the file has it."""
    if not error.key or key(typed) == key(error.key):
        return str(error)
    # What is in quotes is the GM's value, which may be the same word.
    before_quotes, mark, rest = str(error).partition(" '")
    pieces = re.split(rf"\b{re.escape(error.key)}\b", before_quotes, maxsplit=1)
    return clean(typed).join(pieces) + mark + rest
