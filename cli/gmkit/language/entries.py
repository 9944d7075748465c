"""A character's weapons, abilities and augments, from words to tables of their fields."""

from gmkit.errors import FieldError, InputError, about
from gmkit.games.common.entries import NAMELESS, entry_of
from gmkit.games.common.fields import Field
from gmkit.games.common.written import Keys
from gmkit.language.keys import FIELDS, Table, entry_fields
from gmkit.words import key


def with_entries_split(known: Table, game: str, owner: Table | None = None) -> Keys:
    """Split each entry that is text. `owner` has the keys of the character that these change."""
    table = dict(known)
    for name, items in known.items():
        field = FIELDS[game].get(name)
        is_list = field and field.parts and name != "conditions" and isinstance(items, list)
        if field and is_list and any(isinstance(item, str) for item in items):
            try:
                table = _with_list_split(table, field, {**(owner or {}), **known}, owner or {})
            except InputError as error:
                raise FieldError(name, about(name, error)) from None
    return table


def _with_list_split(table: Keys, field: Field, keys: Keys, owner: Table) -> Keys:
    entries: list[object] = []
    remarks = {}
    for item in table[field.key]:
        if not isinstance(item, str):
            entries.append(item)
        elif item:
            entry, remark = entry_of(item, field, keys, _other_games_parts(item, field))
            if not entry["name"] and field.key == "weapons":
                entry = _named(entry, entries, owner)
            if remark and any(part.key == "text" for part in field.parts):
                entry.setdefault("text", remark)
            elif remark:
                remarks[f"{entry['name']} remark"] = remark
            entries.append(entry)
    return with_custom(table | {field.key: entries}, remarks)


def _other_games_parts(text: str, field: Field) -> list[Field]:
    """Return the fields of any game. With no value, as in `rifle, auto`, one is only a word."""
    words = [key(piece) for piece in text.split(",")]
    return [part for part in entry_fields()[field.key] if part.key not in words]


def _named(numbers: Keys, earlier: list[object], owner: Table) -> Keys:
    """Give numbers that stand alone to the weapon before them, or else to the owner's first."""
    if (
        earlier
        and isinstance(earlier[-1], dict)
        and earlier[-1].keys() & numbers.keys() == {"name"}
    ):
        before = earlier[-1]
        earlier.pop()
        return numbers | before
    weapons = owner.get("weapons", ())
    return numbers | {"name": weapons[0]["name"] if weapons else NAMELESS}


def with_custom(table: Keys, custom: Keys) -> Keys:
    if custom and isinstance(table.get("custom", {}), dict):
        return table | {"custom": table.get("custom", {}) | custom}
    return table
