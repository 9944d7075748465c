"""Tells what a table is of, from its header."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gmkit.errors import InputError
from gmkit.games.common.layouts import without_remark
from gmkit.reading.blocks import read_field
from gmkit.reading.keys import FIELDS
from gmkit.reading.notes.drafts import LAYOUTS
from gmkit.reading.notes.markup import shown_text
from gmkit.words import key, near_miss

_NAMES = (
    "name",
    "npc",
    "npc_name",
    "character",
    "character_name",
    "creature",
    "monster",
    "foe",
    "enemy",
    "profile",
)
_NAME_COLUMN = re.compile(rf"(?:{'|'.join(_NAMES)}|weapons?|armou?rs?)(?! *[^\W_])")
"""One of those, with no word after it. Markup may be round it."""
_ALL_FIELDS = [field for fields in FIELDS.values() for field in fields.values()]
_KEYS = {
    **{name: f.key for f in _ALL_FIELDS for name in (f.key, f.item, *f.aliases) if name},
    **{name: f.key for f in _ALL_FIELDS for name in f.synonyms if not f.beside},
    **{name: meant for each in LAYOUTS.values() for name, meant in each.columns.items()},
    "note": "notes",
}
STATS = {f.key for f in _ALL_FIELDS if f.metavar in ("N", "DL") or f.shape} - {
    *("count", "armor", "bonus", "soak", "wounds")
}
"""Those that mark a table of characters. A list of loot may have any of the rest."""
LISTS = {field.key for field in _ALL_FIELDS if field.item}
EXPORTED = ["kind", "name", "system"]
"""How a sheet from `--format csv` begins."""


class Header(NamedTuple):
    keys: list[str]
    """Each column's key, or its own header where it is no key."""
    system: str = ""
    stock: str = ""
    """The kind of thing listed; empty for characters."""
    exported: bool = False


def read_header(cells: Sequence[str]) -> Header | None:
    if list(cells[:3]) == EXPORTED:
        return Header([_KEYS.get(key(cell), cell) for cell in cells], exported=True)
    typed = [" ".join(shown_text(cell).split()).rstrip(":") for cell in cells]
    words = [key(without_remark(each)[0]) for each in typed]
    if _is_a_screen([word for word in words if word]):
        return None
    name_at = next((words.index(name) for name in _NAMES if name in words), None)
    if name_at is not None:
        keys = [
            "kind" if word == "kind" else _KEYS.get(word, each)
            for word, each in zip(words, typed, strict=True)
        ]
        keys[name_at] = "name"
        misspelt = any(len(word) > 4 and near_miss(word, STATS) for word in words)
        told = "system" in keys or {"kind", "bonus"} <= set(keys)
        if STATS.intersection(keys) or misspelt or told:
            return Header(keys)
    for system, layouts in LAYOUTS.items():
        kind = layouts.stocks(set(words))
        names = [kind, f"{kind}s", f"{kind}_name", "name"]
        names += [word for word in words if word.endswith((f"_{kind}", f"_{kind}s"))]
        name = next((name for name in names if name in words), "")
        if kind and name:
            return Header(["name" if word == name else word for word in words], system, kind)
    return None


def _is_a_screen(words: list[str]) -> bool:
    """One of gmkit's own tables, pasted into a note. It has too little of anyone to be a block."""
    rosters = (["name", "health", "notes"], ["name", "health", "conditions"])
    return words[:5] == ["name", "health", "to_hit", "attack", "damage"] or words in rosters


def might_be_header(cells: Sequence[str]) -> bool:
    """Quick enough to ask of every row."""
    return bool(_NAME_COLUMN.search("\n".join(cells).lower()))


def games_taking(name: str, cell: str) -> set[str]:
    games = set()
    for game, fields in FIELDS.items():
        with suppress(InputError):
            if name in fields:
                read_field(name, cell, game)
                games.add(game)
    return games
