"""Finds the stat blocks in a file, in the order that they were written."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from gmkit import limits
from gmkit.campaign.decoding import decode
from gmkit.campaign.toml_reading import Document, open_document, plain_lines
from gmkit.errors import FieldError
from gmkit.games.block import KINDS, Block
from gmkit.games.reading import SPELLINGS, read_block
from gmkit.words import key, quote

# A double header counts in mid-line too: `cat` puts it there after a file with no last newline.
_HEADER = r"(?im)\[\[[^\S\n]*(npc|pc)[^\S\n]*\]\]|^[^\S\n]*\[[^\S\n]*(npc|pc)[^\S\n]*\]"


def read_blocks(
    data: bytes, source: str, usual: Callable[[], list[str]], already: int = 0
) -> list[Block]:
    """`already` is how many blocks this command has read from other input."""
    document = open_document(decode(data, source), source)
    starts = [("", 0)]
    stops = []
    for found in re.finditer(_HEADER, document.bare):
        stops.append(found.start())
        starts.append(((found[1] or found[2]).lower(), found.end()))
        limits.BLOCKS.check(already + len(stops), source)
    blocks = []
    for (header, start), stop in zip(starts, [*stops, len(document.text)], strict=True):
        try:
            for kind, table in _tables(document, header, start, stop):
                blocks.append(read_block(table, kind, usual))
                limits.BLOCKS.check(already + len(blocks), source)
        except FieldError as error:
            named = key(error.key)
            names = {name for name, field in SPELLINGS.items() if field == named} | {named}
            place = document.find_key(names, start, stop) if named else start
            raise document.fault(place, str(error)) from None
    return blocks


def _tables(
    document: Document, header: str, start: int, stop: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    table = plain_lines(document.text[start:stop])
    if header:
        if table is None:
            whole = document.parse(start, stop, f"[{header}]")
            table = whole.pop(header)
            _refuse_headers(whole)
        yield header, table
        return
    # What stands before the first header: one bare block, `npc = [{…}]`, or nothing.
    table = document.parse(start, stop) if table is None else table
    if any(key(name) == "name" for name in table):
        yield "npc", table
        return
    for name, value in table.items():
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, dict) for item in items):
            raise FieldError(
                name, f"{quote(name)} belongs to no stat block. Put it under [[npc]], with a name."
            )
        if key(name) not in KINDS:
            _refuse_headers({name: value})
        yield from ((key(name), item) for item in items)


def _refuse_headers(tables: dict[str, Any]) -> None:
    for name in tables:
        raise FieldError(
            name,
            f"{quote(name)} is not a header here. A block starts with [[npc]] or [[pc]], "
            "and its own tables are written like [npc.custom].",
        )
