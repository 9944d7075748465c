"""Finds the stat blocks in TOML, in the order that they were written."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from gmkit import limits
from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS, Kind
from gmkit.readers.file_blocks import parsed_block
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.keys import VOCABULARY
from gmkit.readers.parsed import Parsed, read_or_defer
from gmkit.readers.toml_text import Document, open_document
from gmkit.readers.warnings import holds_blocks
from gmkit.words import key, quote

# In `Document.bare` a string is all quotes, so `"npc"` is five of them and `"pc"` four.
_HEADER = r'\[(\[)?[^\S\n]*((?i:npc|pc)|"{4,5})[^\S\n]*(?:(\.)|\](?(1)\]))'
_PLAIN_NAME = r'(?i)\s*(?:\w+ *= *(?:\w+|"[\w ]*") *\n){0,9}?name *= *"([^"\\\n]*)" *\n'
_INLINE_BLOCKS = r"""[pP][cC]["']?[ \t]*[=.]"""


class _Section(NamedTuple):
    """From one header to the next."""

    kind: str
    is_subtable: bool
    header: int
    start: int
    stop: int


def read_toml(
    text: str,
    source: str,
    usual: UsualGames,
    already: int = 0,
    wanted: Callable[[str], bool] | None = None,
    line: int = 1,
) -> list[Parsed]:
    """Read the blocks of TOML that begins on that `line`. Skip one that is plainly not `wanted`."""
    whole = open_document(text, source)._replace(first_line=line)
    plain_name = re.compile(_PLAIN_NAME).match if wanted else None
    blocks = []
    for document, kind, start, stop in _spans(whole, already):
        named = plain_name and plain_name(document.text, start, stop)
        if wanted and named and not wanted(named[1]) and not _may_hold_more(document, start, stop):
            continue
        placed = partial(_placed, document, start, stop)
        try:
            for at, (own_kind, table) in enumerate(_tables(document, kind, start, stop)):
                read = partial(parsed_block, source, Kind(own_kind), usual)
                blocks.append(read_or_defer(table, read, placed, (line, start, at)))
                limits.BLOCKS.check(already + len(blocks), source)
        except FieldError as error:
            raise placed(error) from None
    return blocks


def _placed(document: Document, start: int, stop: int, error: FieldError) -> InputError:
    at_fault = key(error.key)
    place = document.find_key(spellings(at_fault), start, stop) if at_fault else start
    return document.fault(place, str(error))


def spellings(field: str) -> set[str]:
    known = (each for vocabulary in VOCABULARY.values() for each in vocabulary.spellings.items())
    return {field, *(name for name, meant in known if meant == field)}


def _may_hold_more(document: Document, start: int, stop: int) -> bool:
    text = document.text[start:stop]
    return "pc" in text.lower() and bool(re.search(_INLINE_BLOCKS, text))


def _sections(document: Document, already: int) -> list[_Section]:
    """Split the document at its headers. The first section has none, and may be empty."""
    bare = document.bare
    sections, blocks = [_Section("", False, 0, 0, len(bare))], already
    depth = counted = 0
    for found in re.finditer(_HEADER, bare):
        kind = document.text[found.start(2) : found.end(2)].strip("\"'").lower()
        begins_line = (
            not bare[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2].strip()
        )
        if found[2][0] == '"':
            # Inside a list, the same letters are a value.
            counted = max(counted, sections[-1].header)
            depth += bare.count("[", counted, found.start()) - bare.count(
                "]", counted, found.start()
            )
            counted = found.start()
            if depth > 0 or kind not in KINDS or not begins_line:
                continue
        # A double header counts in mid-line: `cat` puts it there after a file with no last newline.
        if begins_line or (found[1] and not found[3]):
            sections[-1] = sections[-1]._replace(stop=found.start())
            sections.append(_Section(kind, bool(found[3]), found.start(), found.end(), len(bare)))
            blocks += not found[3]
            limits.BLOCKS.check(blocks, document.source)
    return sections


def _spans(document: Document, already: int) -> list[tuple[Document, str, int, int]]:
    """Return each block's kind, and where its text starts and stops.

    `[[npc.weapons]]` belongs to the latest NPC, even after a `[[pc]]`. Such a block is read from a
    copy of the document in which the other kind's sections are blank.
    """
    sections = _sections(document, already)
    blocks: list[list[_Section]] = []
    latest: dict[str, list[_Section]] = {}
    for section in sections:
        if not section.is_subtable:
            blocks.append([section])
            latest[section.kind] = blocks[-1]
        else:
            latest.get(section.kind, blocks[-1]).append(section)
    views: dict[str, Document] = {}
    spans = []
    for block in blocks:
        first, view = block[0], document
        if any(one.stop != other.header for one, other in pairwise(block)):
            if first.kind not in views:
                others = [(s.header, s.stop) for s in sections if s.kind != first.kind]
                views[first.kind] = document.blanked(others)
            view = views[first.kind]
        if block[-1].stop:
            spans.append((view, first.kind, first.start, block[-1].stop))
    return spans


def _tables(
    document: Document, kind: str, start: int, stop: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    table = document.parse(start, stop, kind and f"[{kind}]")
    if kind:
        _refuse_headers(table.keys() - {kind})
        yield from _with_followers(kind, table[kind])
        return
    # What stands before the first header: one bare block, `npc = [{…}]`, or nothing.
    if any(key(name) == "name" for name in table):
        yield from _with_followers("npc", table)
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


def _with_followers(kind: str, table: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield a block, and any `npc = [{…}]` of the next file that `cat` has made a key of it."""
    followers = [name for name in table if key(name) in KINDS and holds_blocks(table[name])]
    yield kind, {name: value for name, value in table.items() if name not in followers}
    for name in followers:
        items = table[name] if isinstance(table[name], list) else [table[name]]
        yield from ((key(name), item) for item in items)


def _refuse_headers(names: Iterable[str]) -> None:
    name = next(iter(names), None)
    if name is not None:
        raise FieldError(
            name,
            f"{quote(name)} is not a header here. A block starts with [[npc]] or [[pc]], "
            "and its own tables are written like [npc.custom].",
        )
