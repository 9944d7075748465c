"""Ghostburn's tables of NPCs, weapons and armor."""

import re
from collections.abc import Iterator

from gmkit.errors import FieldError, InputError, about
from gmkit.games.common.fields import read_entry
from gmkit.games.common.importers import (
    Armory,
    Cells,
    Importer,
    armed,
    pieces,
    refuse_date,
    without_remark,
)
from gmkit.games.common.written import Keys
from gmkit.games.ghostburn import rules, schema, tables
from gmkit.games.ghostburn.weapons import Weapon, as_used, damage_array
from gmkit.words import key, spaced

_ARRAYS = {
    "single_shot": "damage",
    "melee_strike": "damage",
    "unarmed_strike": "damage",
    "damage_array": "damage",
    "damage": "damage",
    "burst_fire": "burst",
    "full_auto": "auto",
}

_STRIKES = ("melee_strike", "unarmed_strike")
_RATINGS = ("rated_against", "rated_against_weapon_groups")


def read_row(table: Keys) -> Keys:
    """Turn built-in armor that is listed beside what is worn into an augment."""
    if not isinstance(table.get("armor"), str):
        return table
    listed = [without_remark(piece)[0] for piece in pieces(table["armor"])]
    built_in = [name for name in listed if key(name) in tables.ARMOR_NAMES]
    if len(listed) < 2 or not built_in:
        return table
    worn = [name for name in listed if name not in built_in] or built_in[:1]
    augments = [name for name in built_in if name not in worn]
    return table | {"armor": ", ".join(worn), "augments": [*table.get("augments", ()), *augments]}


def stocks(columns: set[str]) -> str:
    if columns & set(_RATINGS):
        return "armor"
    # Any game's table may have a plain Damage column.
    own_columns = columns & {"base_value", *_ARRAYS.keys() - {"damage"}}
    return "weapon" if own_columns or {"damage", "weapon_type"} <= columns else ""


def read_stock(kind: str, name: str, cells: Cells) -> Keys:
    if kind == "armor":
        try:
            rating = next((cells[column] for column in _RATINGS if column in cells), "")
            return {"name": name, "rated_against": schema.read_groups(rating)}
        except InputError as error:
            raise FieldError("rated_against", about("Rated Against", error)) from None
    entry: Keys = {"name": name}
    for column, part in _ARRAYS.items():
        if column in cells:
            refuse_date(column, cells[column])
            try:
                entry.setdefault(part, str(damage_array(cells[column])))
            except InputError as error:
                raise FieldError(column, about("The damage", error)) from None
    strikes = [column for column in _ARRAYS if column in cells and column in _STRIKES]
    if strikes and "single_shot" not in cells:
        entry["trick"] = spaced(strikes[0])
    if base := cells.get("base_value"):
        refuse_date("base_value", base)
        # A weapon that owes nothing to Strength has its whole array in that column.
        entry.setdefault("damage" if "/" in base else "base", base)
    if vents := re.search(r"(?i)\bgas vents? \(?(\d)", " ".join(cells.values())):
        entry["vents"] = vents[1]
    elif vents_column := cells.get("gas_vents") or cells.get("vents"):
        refuse_date("gas_vents" if "gas_vents" in cells else "vents", vents_column)
        entry["vents"] = vents_column
    if types := pieces(cells.get("weapon_type") or cells.get("type", "")):
        entry["type"] = next((word for word in types if key(word) in tables.TYPES), types[0])
    if ranges := pieces(cells.get("optimal_range") or cells.get("range", "")):
        entry["range"] = ", ".join(ranges)
    entry = read_entry(entry, schema.WEAPONS.parts)
    weapon = as_used(Weapon.of(entry))
    if "single_shot" in cells and "type" not in entry and not weapon.is_ranged:
        # The table says that it shoots, whatever its name suggests.
        entry["trick"] = "single shot"
    return entry


def equip(given: Keys, armory: Armory) -> Keys:
    keys = armed(given, armory)
    if "rated_against" in keys:
        return keys
    names = [keys["armor"]] if "armor" in keys else keys.get("gear", ())
    for name in names:
        if entry := armory("armor", name):
            return keys | {"armor": name, "rated_against": entry["rated_against"]}
    return keys


def differences(block: schema.Character) -> Iterator[tuple[str, int, int]]:
    if block.max_hp and (threat := block.stats.total_threat):
        yield "health", block.max_hp, rules.hit_points(threat, schema.MINIMUM_HP.default)


IMPORTER = Importer(
    linked_columns=("attitude", *_RATINGS, "weapon_type", "optimal_range"),
    read_row=read_row,
    prose_keys=("strength",),
    stocks=stocks,
    read_stock=read_stock,
    equip=equip,
    differences=differences,
)
