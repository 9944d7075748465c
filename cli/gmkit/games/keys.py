"""Every game's keys together, and sorting a GM's table into them."""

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
from gmkit.words import as_text, key, near_miss, quote

Table = Mapping[str, Any]

_ROUNDS = number_field("rounds", "Rounds left.", 1)
COMMON = (
    Field("name", "What it is called."),
    Field("system", "Its game.", read_system),
    number_field("max_hp", "Maximum health, in place of the game's.", 1),
    number_field("hp", "Maximum health; or, beside max_hp or base_health, what is left."),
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
        name = _known_key(typed)
        if name is None:
            strays[typed] = value
        elif spelled.setdefault(name, typed) != typed:
            both = f"{quote(spelled[name])} and {quote(typed)}"
            raise FieldError(typed, f"{both} are the same key. Keep one of them.")
        else:
            known[name] = _as_list(name, value) if name in _LISTS else value
    custom = known.get("custom", {})
    if not isinstance(custom, dict):
        raise FieldError("custom", 'custom must be a table, such as {faction = "Docks"}.')
    for typed in strays.keys() & custom.keys():
        raise FieldError(typed, f"{quote(typed)} is both a key and in custom. Keep one of them.")
    if custom or strays:
        known["custom"] = custom | strays
    return known


@lru_cache(maxsize=1024)
def _known_key(typed: str) -> str | None:
    name = key(typed)
    if name in SPELLINGS:
        return SPELLINGS[name]
    if meant := _SINGULARS.get(name) or near_miss(name, SPELLINGS):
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
            entry = split_entry(item, _PARTS[name]) if isinstance(item, str) else item
        except InputError as error:
            raise FieldError(name, about(name, error)) from None
        if name == "conditions" and isinstance(entry, dict) and isinstance(entry.get("name"), str):
            words = filter(str.strip, entry["name"].split(","))
            entries += [entry | {"name": word} for word in words]
        elif item != "":
            entries.append(entry)
    return entries


def read_weapon(text: object, game: str) -> Stats:
    """The weapon that a --weapon flag describes."""
    entry = split_entry(as_text(text), _PARTS["weapons"])
    return read_entry(entry, FIELDS[game]["weapons"].parts)
