"""Weapons as people write them: `club 1d6`, or in columns such as `Attack 1 damage`."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from gmkit.games.common.block import Keys
from gmkit.games.common.fields import Field
from gmkit.games.common.importers import WRITTEN_DAMAGE, WRITTEN_WEAPON, pieces
from gmkit.readers.notes.cells import items, with_custom
from gmkit.readers.notes.columns import IMPORTERS, NOTHING, OWN_FIELDS
from gmkit.words import is_number, key

NAMELESS = "attack"
_COLUMN = re.compile(
    r"(?P<noun>weapon|attack)?s?_?(?P<number>\d)?_?(?P<part>damage|dmg|hit|dm|name)?_?(?P<last>\d)?"
)


@lru_cache(maxsize=1024)
def weapon_column(typed: str) -> tuple[int, str] | None:
    """Return which weapon a column is about, or 0 if it does not say, and which of its fields."""
    found = _COLUMN.fullmatch(key(typed))
    if not found or not (found["noun"] or found["part"] not in (None, "name")):
        return None
    part = "damage" if found["part"] == "dmg" else found["part"] or "name"
    return int(found["number"] or found["last"] or 0), part


def with_weapons_read(table: Keys, games: set[str]) -> Keys:
    """Gather the weapons from all their columns, and read the numbers in each one's text."""
    fields = (OWN_FIELDS[game].get("weapons") for game in games or OWN_FIELDS)
    parts = {part.key: part for field in fields if field for part in field.parts}
    # A DM column must not be what tells the game: it may well name the Dungeon Master.
    entries, used = _gathered(table, parts.keys() if games else {"damage"})
    if not entries:
        return table
    rest = {name: value for name, value in table.items() if name not in used}
    weapons: list[object] = []
    remarks: Keys = {}
    for entry in entries:
        weapon, remark = _read(entry, rest, games, parts)
        if isinstance(weapon, dict) and weapon.get("name") == "":
            # In `club, 1d6` the damage is an item of its own.
            is_named = weapons and isinstance(weapons[-1], str) and "=" not in weapons[-1]
            weapon["name"] = weapons.pop() if is_named else NAMELESS
        if remark and isinstance(weapon, dict):
            remarks[f"{weapon.get('name')} remark"] = remark
        weapons.append(weapon)
    return with_custom(rest | {"weapons": weapons}, remarks)


def _gathered(table: Keys, parts: Collection[str]) -> tuple[list[object], set[str]]:
    """Return the entries, and the columns that they came from."""
    slots: dict[int, dict[str, str]] = {}
    for typed in table:
        column = weapon_column(typed) if typed != "weapons" else None
        if column and column[1] in ("name", *parts):
            slots.setdefault(column[0], {}).setdefault(column[1], typed)
    entries, used = list(_listed(table.get("weapons", ()))), set[str]()
    for number, columns in sorted(slots.items()):
        values = {part: table[typed] for part, typed in columns.items()}
        name = values.pop("name", "")
        values = {part: value for part, value in values.items() if key(str(value)) not in NOTHING}
        # `Attack +3` and `Attack ranged` name no weapon, and nor does an Attack beside a Weapon.
        is_a_name = name and not is_number(name) and key(str(name)) not in ("melee", "ranged")
        if is_a_name and (number or not entries):
            named = list(_listed(name))
            used.add(columns["name"])
            entries += named
            at = len(entries) - 1 if len(named) == 1 else None
        elif not entries and values.keys() & {"damage", "dm"}:
            entries.append(NAMELESS)
            at = 0
        else:
            at = number - 1 if 0 < number <= len(entries) else 0 if len(entries) == 1 else None
        if at is not None and values:
            entry = entries[at]
            own = entry if isinstance(entry, dict) else {"name": entry}
            values = {part: value for part, value in values.items() if part not in map(key, own)}
            entries[at] = own | values
            used.update(columns[part] for part in values)
    return entries, used


def _listed(value: object) -> Iterator[object]:
    if isinstance(value, str):
        value = items(value)
    for entry in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(entry, str):
            yield entry
        elif key(entry) not in NOTHING:
            yield from re.split(r"(?<=[\d)]) (?:or|and) (?=\D+\d)", entry)


def _read(
    entry: object, table: Keys, games: set[str], parts: dict[str, Field]
) -> tuple[object, str]:
    """Return an entry with its numbers as fields, and whatever else was said of it."""
    if isinstance(entry, str) and "=" not in entry:
        printed = (IMPORTERS[game].read_weapon(entry, table) for game in games & IMPORTERS.keys())
        if weapon := next(filter(None, printed), None):
            return weapon, ""
        if "damage" in parts and (found := re.fullmatch(WRITTEN_WEAPON, entry)):
            weapon = {"name": found["name"] or "", "damage": found["damage"] or found["flat"]}
            return _with_remark(weapon, found["rest"], parts)
    if isinstance(entry, dict):
        for typed, value in entry.items():
            pattern = rf"({WRITTEN_DAMAGE}|\d+) (\(\D.*\)|[a-z]{{4}}[a-z ]*)"
            if key(typed) == "damage" and (found := re.fullmatch(pattern, str(value))):
                return _with_remark(entry | {typed: found[1]}, found[2], parts)
    return entry, ""


def _with_remark(weapon: Keys, remark: str, parts: dict[str, Field]) -> tuple[Keys, str]:
    """Take from a remark the words that are fields, such as `ranged` or `light pistol`."""
    said = []
    for word in pieces(re.sub(r"[()]", ",", remark)):
        if field := _field_of(key(word), list(parts.values())):
            weapon = {**weapon, field.key: word if field.metavar else True}
        elif key(word) not in ("damage", "dmg", "melee"):
            said.append(word)
    return weapon, ", ".join(said)


def _field_of(word: str, parts: Sequence[Field]) -> Field | None:
    return next((p for p in parts if word in p.choices or (word == p.key and not p.metavar)), None)
