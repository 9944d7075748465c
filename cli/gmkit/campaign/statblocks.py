"""Finds the stat blocks in a file, in the order that they were written."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gmkit import limits
from gmkit.campaign.decoding import decode
from gmkit.campaign.toml_reading import Document, open_document
from gmkit.errors import FieldError
from gmkit.games.block import KINDS, Block
from gmkit.games.keys import SPELLINGS
from gmkit.games.reading import read_block
from gmkit.words import key, quote

_HEADER = r"\[(\[)?[^\S\n]*((?i:npc|pc))[^\S\n]*\](?(1)\])"
_PLAIN_NAME = r'(?i)\s*(?:\w+ *= *(?:\w+|"[\w ]*") *\n){0,9}?name *= *"([^"\\\n]*)" *\n'


def read_blocks(
    data: bytes,
    source: str,
    usual: Callable[[], list[str]],
    already: int = 0,
    wanted: Callable[[str], bool] | None = None,
) -> list[Block]:
    """`already` counts this command's other blocks. One plainly not `wanted` is not read at all."""
    document = open_document(decode(data, source), source)
    plain_name = re.compile(_PLAIN_NAME).match if wanted else None
    blocks = []
    for header, start, stop in _spans(document, already):
        named = plain_name and plain_name(document.text, start, stop)
        if start == stop == 0 or (wanted and named and not wanted(named[1])):
            continue
        try:
            for kind, table in _tables(document, header, start, stop):
                blocks.append(read_block(table, kind, usual))
                limits.BLOCKS.check(already + len(blocks), source)
        except FieldError as error:
            at_fault = key(error.key)
            names = {name for name, field in SPELLINGS.items() if field == at_fault} | {at_fault}
            place = document.find_key(names, start, stop) if at_fault else start
            raise document.fault(place, str(error)) from None
    return blocks


def _spans(document: Document, already: int) -> list[tuple[str, int, int]]:
    """Each header, with where its text starts and stops. The first has no header."""
    spans, header, start = [], "", 0
    for found in re.finditer(_HEADER, document.bare):
        # A double header counts in mid-line: `cat` puts it there after a file with no last newline.
        before = document.bare[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
        if found[1] or not before.strip():
            spans.append((header, start, found.start()))
            header, start = found[2].lower(), found.end()
            limits.BLOCKS.check(already + len(spans), document.source)
    return [*spans, (header, start, len(document.text))]


def _tables(
    document: Document, header: str, start: int, stop: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    table = document.parse(start, stop, header and f"[{header}]")
    if header:
        _refuse_headers(table.keys() - {header})
        yield header, table[header]
        return
    # What stands before the first header: one bare block, `npc = [{…}]`, or nothing.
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
            _refuse_headers([name])
        yield from ((key(name), item) for item in items)


def _refuse_headers(names: Iterable[str]) -> None:
    for name in names:
        raise FieldError(
            name,
            f"{quote(name)} is not a header here. A block starts with [[npc]] or [[pc]], "
            "and its own tables are written like [npc.custom].",
        )
