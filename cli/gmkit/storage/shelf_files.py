"""The names of the files that hold one character each, and the text of one who has left."""

import re
import tomllib
import zlib
from contextlib import suppress

import msgspec

from gmkit.fight.step import Shelved, Slot
from gmkit.games.common.block import unnumbered
from gmkit.games.common.written import Keys
from gmkit.storage.characters import stored
from gmkit.storage.layout import LEFT
from gmkit.toml_writer import dump_table
from gmkit.words import slug

_LONGEST_FILE_NAME = 200
_RESERVED_ON_WINDOWS = r"con|prn|aux|nul|com\d|lpt\d"


def file_name(id: str) -> str:
    """Return a name that every system takes. No id has an underscore."""
    if re.fullmatch(_RESERVED_ON_WINDOWS, id):
        return f"{id}_.toml"
    if len(id.encode()) > _LONGEST_FILE_NAME:
        return f"{cut_short(id)}_{zlib.crc32(id.encode()):08x}.toml"
    return f"{id}.toml"


def cut_short(id: str) -> str:
    return id.encode()[:_LONGEST_FILE_NAME].decode(errors="ignore")


def left_path(slot: Slot) -> str:
    """Return the file in `.gmkit/` of one who has left, which its copies share."""
    return f"{LEFT}/{slot.kind}/{file_name(unnumbered(slot.id)[0])}"


def left_text(earlier: bytes | None, shelved: Shelved) -> str:
    """Add those who are leaving to a file, in place of any namesakes, and drop those who return."""
    tables: dict[tuple[str, str], Keys] = {}
    # A damaged file must not stop anyone leaving. Undo would bring it back.
    with suppress(ValueError):
        for table in left_tables(earlier):
            tables[slug(str(table.get("name"))), str(table.get("system"))] = table
    for slot, block in shelved.items():
        tables.pop((slot.id, slot.system), None)
        if block:
            tables[slot.id, slot.system] = stored(block)
    return "\n".join(dump_table("[[character]]", table) for table in tables.values())


def left_tables(data: bytes | None) -> list[Keys]:
    file = tomllib.loads((data or b"").decode("utf-8-sig"))
    return msgspec.convert(file.get("character", []), list[Keys])
