"""From a character's cells, as text, to the keys of a stat block."""

import re
import tomllib
from contextlib import suppress

from gmkit.games.common.importers import pieces, refuse_date, without_remark
from gmkit.games.common.written import Keys
from gmkit.language.entries import with_custom
from gmkit.readers.notes.actions import ABILITIES, ACTIONS, Action, abilities_in
from gmkit.readers.notes.columns import HEALTH, IMPORTERS, LISTS, NOTHING, OWN_FIELDS, STATS
from gmkit.words import key, plain

CARRIED = {*LISTS, "armor"}
NAMING_THINGS = CARRIED.union(*(importer.linked_columns for importer in IMPORTERS.values()))
WEAPON_COLUMNS = ("damage", "hit", "dm")


def character(cells: Keys, *, exported: bool = False) -> Keys:
    """Read each cell that is text. A list or a table, as YAML gives, stays as it is."""
    table: Keys = {}
    custom: Keys = {}
    actions: list[Action] = []
    for name, cell in cells.items():
        if name == ACTIONS:
            actions += cell
        elif name.startswith("custom."):
            custom[name.removeprefix("custom.")] = cell
        elif exported:
            table[name] = _exported(name, cell)
        elif name == "notes" or not isinstance(cell, str):
            table[name] = cell
        elif name in CARRIED and key(cell) in NOTHING:
            continue
        elif name == ABILITIES and "=" not in cell:
            actions += abilities_in(cell)
        elif name in LISTS:
            table[name] = _entries(name, cell)
        else:
            text = ", ".join(items(cell)) if name == "armor" else one_line(cell)
            table[name], remark = _value(name, text)
            if remark:
                custom[f"{name} remark"] = remark
    _move_columns_into_weapon(table)
    if not exported:
        for importer in IMPORTERS.values():
            table = importer.read_row(table)
    return with_custom(table | ({ACTIONS: actions} if actions else {}), custom)


def _move_columns_into_weapon(table: Keys) -> None:
    """Give Damage, Hit and DM to the one weapon, where they help to tell its game."""
    weapons = table.get("weapons")
    if isinstance(weapons, list) and len(weapons) == 1 and isinstance(weapons[0], str):
        parts = {name: table.pop(name) for name in list(table) if key(name) in WEAPON_COLUMNS}
        if parts:
            table["weapons"] = [{"name": weapons[0], **parts}]


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def _value(name: str, cell: str) -> tuple[str, str]:
    """Split a cell into its value and any remark.

    A remark with a number may be a value, and stays, unless it is working or a modifier.
    """
    if name in HEALTH:
        refuse_date(name, cell)
    if cell.startswith(("'=", "'+", "'@", "'-")):
        cell = cell[1:]
    value, remark = without_remark(cell)
    if name in STATS and value.isdecimal() and _is_working(name, remark):
        return value, remark
    if not remark or name == "name" or re.search(r"\d", remark):
        return cell, ""
    is_key = any(name in fields for fields in OWN_FIELDS.values())
    return (value, remark) if is_key else (cell, "")


def _is_working(name: str, remark: str) -> bool:
    """Tell the brackets of `14 (2d8+5)`, `28 (20 + 2 * PHYS)` and `STR 4 (+2)`."""
    if re.fullmatch(r"[+-]\d+", plain(remark)):
        return name not in (*HEALTH, "threat")
    return bool(re.match(r"\d*d\d", remark) or re.search(r"\w ?[+*×] ?\w", remark))


def items(cell: str) -> list[str]:
    """Split a cell into its items. A remark on a line of its own belongs to the item above."""
    if cell.replace(" ", "").isalnum():
        return [cell.strip()]
    cell = "\n".join(map(str.strip, cell.split("\n"))).replace("\n(", " (")
    return pieces(cell, ";\n" if "=" in cell else ",;\n")


def _entries(name: str, cell: str) -> list[object]:
    entries: list[object] = []
    for item in items(cell):
        thing, remark = without_remark(item)
        is_damage = name == "weapons" and re.fullmatch(r"\d*d\d[\d +-]*|\d[\d/]*", remark)
        entries.append({"name": thing, "damage": remark} if is_damage else item)
    return entries


def _exported(name: str, cell: str) -> object:
    """Read a cell as `--format csv` wrote it."""
    if cell.startswith("'"):
        return cell[1:]
    if cell.startswith(("[", "{", '"')):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {cell}")["value"]
    if name in HEALTH:
        refuse_date(name, cell)
    return _entries(name, cell) if name in (*LISTS, "jammed") else cell
