"""Weapons in columns, such as `Attack` and `Attack 1 damage`."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from gmkit.games.common.entries import DAMAGE, NAMELESS
from gmkit.games.common.fields import Field
from gmkit.games.common.written import Keys
from gmkit.readers.notes.cells import items
from gmkit.readers.notes.columns import NOTHING, OWN_FIELDS
from gmkit.record import Record
from gmkit.words import is_number, key

_COLUMN = re.compile(
    r"(?P<noun>weapon|attack)?s?_?(?P<number>\d)?_?(?P<part>damage|dmg|hit|dm|name)?_?(?P<last>\d)?"
)


class WeaponColumn(Record):
    number: int
    """Which weapon the column is about, or 0 if it does not say."""
    part: str
    """Which of that weapon's fields it gives."""


@lru_cache(maxsize=1024)
def weapon_column(typed: str) -> WeaponColumn | None:
    found = _COLUMN.fullmatch(key(typed))
    if not found:
        return None
    part = found["part"] or "name"
    if part == "name" and not found["noun"]:
        return None
    number = int(found["number"] or found["last"] or 0)
    return WeaponColumn(number, "damage" if part == "dmg" else part)


def with_weapons_gathered(table: Keys, games: set[str]) -> Keys:
    """Gather the weapons from all their columns."""
    parts = _weapon_fields(games or OWN_FIELDS)
    # A DM column must not be what tells the game: it may well name the Dungeon Master.
    entries, used = _gathered(table, parts.keys() if games else {"damage"})
    if not entries:
        return table
    rest = {name: value for name, value in table.items() if name not in used}
    return rest | {"weapons": [_as_words(entry) for entry in entries]}


def _weapon_fields(games: Collection[str]) -> dict[str, Field]:
    fields = {}
    for game in games:
        if weapons := OWN_FIELDS[game].get("weapons"):
            fields.update({part.key: part for part in weapons.parts})
    return fields


def _gathered(table: Keys, parts: Collection[str]) -> tuple[list[object], set[str]]:
    """Return the entries, and the columns that they came from."""
    entries = list(_listed(table.get("weapons", ())))
    used: set[str] = set()
    for number, columns in sorted(_columns_by_weapon(table, parts).items()):
        values = {part: table[typed] for part, typed in columns.items()}
        name = values.pop("name", "")
        values = {part: value for part, value in values.items() if key(str(value)) not in NOTHING}
        # An Attack beside a Weapon names no weapon of its own.
        if _is_a_weapons_name(name) and (number or not entries):
            named = list(_listed(name))
            used.add(columns["name"])
            entries += named
            index = len(entries) - 1 if len(named) == 1 else None
        elif not entries and values.keys() & {"damage", "dm"}:
            entries.append(NAMELESS)
            index = 0
        else:
            index = _index_of_weapon(number, len(entries))
        if index is not None and values:
            entry = entries[index]
            fields = entry if isinstance(entry, dict) else {"name": entry}
            added = {part: value for part, value in values.items() if part not in map(key, fields)}
            entries[index] = fields | added
            used.update(columns[part] for part in added)
    return entries, used


def _columns_by_weapon(table: Keys, parts: Collection[str]) -> dict[int, dict[str, str]]:
    """Return, for each weapon's number, the header that gives each of its fields."""
    columns: dict[int, dict[str, str]] = {}
    for typed in table:
        column = weapon_column(typed)
        if column and typed != "weapons" and column.part in ("name", *parts):
            columns.setdefault(column.number, {}).setdefault(column.part, typed)
    return columns


def _is_a_weapons_name(value: object) -> bool:
    """Tell a name from what else an Attack column may hold: `+3`, or `ranged`."""
    return bool(value) and not is_number(value) and key(str(value)) not in ("melee", "ranged")


def _index_of_weapon(number: int, weapon_count: int) -> int | None:
    """Return which weapon a column with no name beside it is about, if that is clear."""
    if 0 < number <= weapon_count:
        return number - 1
    if weapon_count == 1:
        return 0
    return None


def _listed(value: object) -> Iterator[object]:
    if isinstance(value, str):
        value = items(value)
    entries = value if isinstance(value, list | tuple) else [value]
    for entry in entries:
        if not isinstance(entry, str):
            yield entry
        elif key(entry) not in NOTHING:
            yield from re.split(r"(?<=[\d)]) (?:or|and) (?=\D+\d)", entry)


def _as_words(entry: object) -> object:
    """Join a name to a Damage cell that has a remark, such as `1d4 (poison)`, to be read as one."""
    if not isinstance(entry, dict):
        return entry
    fields = {key(typed): value for typed, value in entry.items()}
    if re.fullmatch(rf"(?:{DAMAGE}|\d+) (\(\D.*\)|[a-z]{{4}}[a-z ]*)", str(fields.get("damage"))):
        name, damage = fields.pop("name", ""), fields.pop("damage")
        more = [f"{part}={value}" for part, value in fields.items()]
        return ",".join([f"{name} damage {damage}", *more])
    return entry
