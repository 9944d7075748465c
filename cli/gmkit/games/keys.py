"""Every game's keys together, and sorting a GM's table into them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games import SYSTEMS
from gmkit.games.choosing import read_system
from gmkit.games.entries import read_entry, split_entry
from gmkit.games.flags import about
from gmkit.games.system import Field, Stats, between, number_field
from gmkit.words import as_number, as_text, is_dash, is_number, key, near_miss, quote

Table = Mapping[str, Any]

_ROUNDS = number_field("rounds", "Rounds left.", 1)
COMMON = (
    Field("name", "What it is called."),
    Field("system", "Its game.", read_system),
    number_field("max_hp", "Maximum health, in place of the game's.", 1)._replace(
        synonyms=("max_health",)
    ),
    number_field("hp", "Maximum health; or, beside max_hp or base_health, what is left.")._replace(
        synonyms=("health", "hit_points")
    ),
    Field("wounds", "Health lost.", between(0, limits.NUMBER.most), "N"),
    Field("conditions", "A condition.", metavar="C", item="condition", parts=(_ROUNDS,)),
    Field("gear", "Something carried.", item="gear"),
    Field("tags", "A word to list it by.", item="tag"),
    Field("notes", "Anything else."),
    Field("custom", "A key of your own: a faction, a sixth stat.", metavar="KEY=VALUE"),
)
COMMON_KEYS = {field.key for field in COMMON}
FIELDS = {name: {f.key: f for f in (*system.fields, *COMMON)} for name, system in SYSTEMS.items()}
_EVERY = [field for fields in FIELDS.values() for field in fields.values()]
SPELLINGS = {name: field.key for field in _EVERY for name in (field.key, *field.aliases)}
OWNERS = {name: tuple(game for game in FIELDS if name in FIELDS[game]) for name in SPELLINGS}
_LISTS = {field.key: field.item for field in _EVERY if field.item}
_SINGULARS = {item: name for name, item in _LISTS.items()}
_PARTS = {
    name: {part.key: part for field in _EVERY if field.key == name for part in field.parts}
    for name in _LISTS
}


def sort_keys(table: Table) -> Stats:
    """Known keys in their one spelling, lists as lists, and the rest under `custom`."""
    known: Stats = {}
    spelled: dict[str, str] = {}
    strays = {}
    for typed, value in table.items():
        name = known_key(typed)
        if name is None:
            strays[typed] = value
        elif spelled.setdefault(name, typed) != typed:
            both = f"{quote(spelled[name])} and {quote(typed)}"
            raise FieldError(typed, f"{both} are the same key. Keep one of them.")
        elif name in _LISTS:
            known[name] = _as_list(name, value)
        elif not leaves_out(name, value):
            known[name] = value
    _split_health(known)
    custom = known.get("custom", {})
    if not isinstance(custom, dict):
        raise FieldError("custom", 'custom must be a table, such as {faction = "Docks"}.')
    for typed in strays.keys() & custom.keys():
        raise FieldError(typed, f"{quote(typed)} is both a key and in custom. Keep one of them.")
    if custom or strays:
        known["custom"] = custom | strays
    return known


def leaves_out(name: str, value: object) -> bool:
    """A dash stands for nothing, except as a list's entry or as free text."""
    return is_dash(value) and name not in ("name", "notes", *_LISTS)


def _split_health(known: Stats) -> None:
    """`5/20` is what is left of a maximum, and `40/20/4` a maximum with its thresholds."""
    for name in ("max_hp", "hp"):
        parts = known[name].split("/") if isinstance(known.get(name), str) else []
        if len(parts) < 2 or not all(map(is_number, parts)) or (name == "hp" and "max_hp" in known):
            continue
        numbers = list(map(as_number, parts))
        if name == "hp" and len(numbers) == 2:
            known["hp"], known["max_hp"] = numbers
        elif len(numbers) in (3, 4) and numbers == sorted(numbers, reverse=True):
            del known[name]
            known["max_hp"] = numbers[0]


@lru_cache(maxsize=1024)
def known_key(typed: str) -> str | None:
    name = key(typed)
    if name in SPELLINGS:
        return SPELLINGS[name]
    if name in _SINGULARS:
        return _SINGULARS[name]
    if meant := near_miss(name, SPELLINGS):
        raise FieldError(
            typed,
            f"{quote(typed)} is not a key. Did you mean {meant}? "
            f"To keep it as it is, move it into custom: custom.{quote(typed)} = ...",
        )
    return None


def _as_list(name: str, value: object) -> list[object]:
    items = value if isinstance(value, list) else [value]
    if not _PARTS[name]:
        return items
    entries: list[object] = []
    for item in items:
        try:
            if name == "conditions":
                entries += condition_entries(item)
            elif item != "":
                entries.append(split_entry(item, _PARTS[name]) if isinstance(item, str) else item)
        except InputError as error:
            raise FieldError(name, about(name, error)) from None
    return entries


def condition_entries(item: object) -> list[Any]:
    """`dazed,prone,rounds=2,cover`: a field is for the names that come just before it."""
    if isinstance(item, str):
        runs = re.findall(r"(?s)(?:[^,=]*(?:,|\Z))*(?:[^,=]*=[^,]*(?:,|\Z))*", item)
        tables = [split_entry(run.strip(","), _PARTS["conditions"]) for run in runs if run]
    elif isinstance(item, dict) and isinstance(item.get("name"), str):
        tables = [item]
    else:
        return [item]
    return [
        table | {"name": word}
        for table in tables
        for word in table["name"].split(",")
        if word.strip()
    ]


def read_weapon(text: object, game: str) -> Stats:
    """The weapon that a --weapon flag describes."""
    entry = split_entry(as_text(text), _PARTS["weapons"])
    return read_entry(entry, FIELDS[game]["weapons"].parts)
