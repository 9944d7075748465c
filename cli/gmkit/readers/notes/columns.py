"""The words that head a column, or stand before a value, in notes and sheets."""

import re
from contextlib import suppress
from functools import lru_cache

from gmkit.errors import InputError
from gmkit.games import SCHEMAS, game_named
from gmkit.games.common.fields import Field
from gmkit.games.common.importers import without_remark
from gmkit.language.keys import FIELDS, FOREIGN_HINTS, FOREIGN_STATS, VOCABULARY
from gmkit.readers.blocks import read_field
from gmkit.words import key, plain

IMPORTERS = {name: importer for name in SCHEMAS if (importer := game_named(name).importer())}

_AS_TYPED = ("side", "telegraphing", "jammed", "secret")
"""Everyday words, which keep their own spelling as headers since they often end in `custom`."""


def _own_fields() -> dict[str, dict[str, Field]]:
    """Return the keys that mark each game. A number that several games have marks the first."""
    own_fields: dict[str, dict[str, Field]] = {}
    claimed: set[str] = set()
    for game, schema in SCHEMAS.items():
        left_out = {*claimed, *_AS_TYPED}
        own_fields[game] = {
            name: field for name, field in FIELDS[game].items() if name not in left_out
        }
        claimed.update(field.key for field in schema.fields if field.is_number)
    return own_fields


OWN_FIELDS = _own_fields()
_ALL_FIELDS = [field for fields in OWN_FIELDS.values() for field in fields.values()]


def _keys_by_header() -> dict[str, str]:
    keys = {"note": "notes"}
    for field in _ALL_FIELDS:
        for word in (field.key, field.item, *field.aliases, *field.synonyms):
            if word and word not in _AS_TYPED:
                keys[word] = field.key
    for vocabulary in VOCABULARY.values():
        keys.update(vocabulary.printed_names)
    for importer in IMPORTERS.values():
        keys.update(importer.columns)
    return keys


KEYS = _keys_by_header()
NUMBERS = {field.key for field in _ALL_FIELDS if field.is_number or field.shape}
STATS = NUMBERS - {"count", "armor", "bonus", "soak", "wounds"}
"""Those that mark a table of characters. A list of loot may have any of the rest."""
HEALTH = {"hp", "max_hp"}
LISTS = {field.key for field in _ALL_FIELDS if field.item}
CHOICES = {field.key: field.choices for field in _ALL_FIELDS if field.is_number and field.choices}
WIDESPREAD = {"strength", "dexterity", "willpower", "wits", "fort", "nature", "frame", "defence_tn"}
"""Stats that many other games have too."""
NUMBERED = {word for word, name in KEYS.items() if name in NUMBERS}
NUMBERED |= {"defence", "def", *FOREIGN_STATS, *FOREIGN_HINTS}
"""The words that a number may follow with no colon."""
NOTHING = ("none", "n/a")


def column_key(typed: str) -> str:
    """Return the key that a header stands for, or else the header in one spelling."""
    word = key(without_remark(typed)[0])
    return KEYS.get(word, word)


def pattern_of(words: set[str]) -> str:
    """Make a pattern for any of these keys, however it is spaced or spelt."""
    longest_first = "|".join(sorted(words, key=lambda word: (-len(word), word)))
    spelt = longest_first.replace("defence", "defen[cs]e").replace("armor", "armou?r")
    return f"(?:{spelt.replace('_', '[ _-]')})"


@lru_cache(maxsize=4096)
def games_taking(name: str, cell: str) -> frozenset[str]:
    games = set()
    for game, fields in OWN_FIELDS.items():
        with suppress(InputError):
            if name in fields:
                read_field(name, cell, game)
                games.add(game)
    return frozenset(games)


def is_stat_value(name: str, value: object) -> bool:
    """Tell whether a value is a number, dice or a rung, and no sentence. It may yet be wrong."""
    if not isinstance(value, str):
        return False
    bare = without_remark(plain(value))[0].removesuffix(".")
    if re.fullmatch(r"[+-]? ?\d[\d.dD/+ -]{0,20}", bare):
        return True
    return name in CHOICES and len(bare) < 30 and bool(games_taking(name, bare))
