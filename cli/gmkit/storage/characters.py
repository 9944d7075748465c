"""A character as gmkit's own files hold it: a stat block's keys, its kind and its origin."""

import msgspec

from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, Kind, Origin
from gmkit.games.common.written import Keys
from gmkit.language.keys import FIELDS, sort_keys
from gmkit.readers.blocks import build
from gmkit.record import Record, as_table, replace
from gmkit.words import quote

_NO_KEYS_OF_A_BLOCK = ("kind", "handle", "origin", "sheetless")


class StoredOrigin(Record):
    """A sheet is stored as its difference from the character, which is mostly none."""

    is_from_file: bool = False
    kept_as: str = ""
    had: Keys = {}
    """The sheet's values, where the character's are not the same."""
    lacked: list[str] = []


class _Heading(Record, forbid_unknown_fields=False):
    kind: Kind
    system: str
    name: str
    sheetless: bool = False
    origin: StoredOrigin | None = None


def stored(block: Block) -> Keys:
    table = block.table()
    character = {"kind": block.kind.value, **table}
    if block.sheetless:
        character["sheetless"] = True
    if block.origin:
        character["origin"] = stored_origin(table, block.origin)
    return character


def stored_origin(table: Keys, origin: Origin) -> Keys:
    table, sheet = _without_system(table), _without_system(origin.sheet)
    had = {key: value for key, value in sheet.items() if table.get(key) != value}
    lacked = [key for key in table if key not in sheet]
    return as_table(StoredOrigin(origin.is_from_file, origin.kept_as, had, lacked))


def restored(table: Keys) -> Block:
    """Read a character back. Whatever is not as gmkit wrote it is a ValueError or InputError."""
    heading = msgspec.convert(table, _Heading)
    if heading.system not in SCHEMAS:
        raise ValueError(f"there is no game {quote(heading.system)}")
    if heading.sheetless:
        return SCHEMAS[heading.system].stand_in(heading.name, heading.kind)
    keys = {key: value for key, value in table.items() if key not in _NO_KEYS_OF_A_BLOCK}
    if not keys.keys() <= FIELDS[heading.system].keys():
        # The GM has written a key into the file.
        keys = sort_keys(keys, heading.system)
    block = build(keys, heading.kind, heading.system)
    return with_origin(block, heading.origin)


def with_origin(block: Block, origin: StoredOrigin | None) -> Block:
    if origin is None:
        return replace(block, origin=None)
    table = _without_system(block.table())
    sheet = {key: value for key, value in table.items() if key not in origin.lacked} | origin.had
    return replace(block, origin=Origin(sheet, origin.is_from_file, origin.kept_as))


def _without_system(table: Keys) -> Keys:
    return {key: value for key, value in table.items() if key != "system"}
