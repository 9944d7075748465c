"""Reads a whole note or sheet, or the part of a note under a heading."""

import os
from collections.abc import Iterable, Sequence

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games.common.importers import Equipment
from gmkit.language.game_choice import UsualGames
from gmkit.readers.json_blocks import read_json
from gmkit.readers.notes.drafts import Draft, PassedOver, Reference, defer_reference, read_draft
from gmkit.readers.notes.markdown import Fence, Found, Note, may_hold_blocks
from gmkit.readers.notes.outline import Heading
from gmkit.readers.notes.sections import read_section
from gmkit.readers.notes.sheets import rows_by_first_line, sheet_rows
from gmkit.readers.notes.stat_tables import table_sections
from gmkit.readers.notes.tables import read_rows
from gmkit.readers.parsed import Fault, Parsed, ParsedFile
from gmkit.readers.toml_blocks import read_toml
from gmkit.readers.toml_text import Document
from gmkit.record import replace
from gmkit.words import listing, quote, slug

_EVERY_LINE = range(limits.INPUT_BYTES.most + 2)


def read_notes(
    text: str, source: str, usual: UsualGames, already: int, heading: str = ""
) -> ParsedFile:
    is_note = heading or source.lower().endswith((".md", ".markdown")) or "\n```" in text
    if not is_note:
        if rows := sheet_rows(text, source):
            return _contents(read_rows(rows, source, in_note=False), source, usual, already)
        if found := _sheet_with_no_names(text, source):
            return _contents(found, source, usual, already)
    if not (heading or may_hold_blocks(text)):
        return ParsedFile()
    note = Note(text, source)
    part = _part_under(heading, note.headings, source) if heading else _EVERY_LINE
    return _contents(sorted(note.found, key=_line), source, usual, already, part)


def _sheet_with_no_names(text: str, source: str) -> list[Found]:
    stem, suffix = os.path.splitext(os.path.basename(source))
    if suffix.lower() not in (".csv", ".tsv"):
        return []
    everything: list[Found] = []
    for section in table_sections(rows_by_first_line(text)):
        if found := read_section(replace(section, name=section.name or stem), source):
            everything.append(found)
    return everything


def _line(found: Found) -> int:
    if isinstance(found, Draft | Reference):
        return found.place.line
    return found.line


def _contents(
    everything: Iterable[Found],
    source: str,
    usual: UsualGames,
    already: int,
    part: range = _EVERY_LINE,
) -> ParsedFile:
    """Read what was found, and set apart the blocks whose lines are outside that part."""
    blocks: list[Parsed] = []
    beyond: list[Parsed] = []
    stock: list[Equipment] = []
    faults: list[Fault] = []
    remarks: list[str] = []
    for found in everything:
        if isinstance(found, Equipment):
            stock.append(found)
        elif isinstance(found, Fault):
            faults.append(found)
        elif isinstance(found, PassedOver):
            if found.line in part:
                remarks.append(found.remark)
        else:
            destination = blocks if _line(found) in part else beyond
            try:
                destination += _read_blocks(found, source, usual, already + len(blocks))
            except InputError as error:
                faults.append(Fault(_line(found), error))
        count = len(blocks) + len(beyond) + len(stock) + len(faults)
        limits.BLOCKS.check(already + count, source)
    faults = [fault for fault in faults if fault.line in part]
    return ParsedFile(blocks, stock, faults, remarks, beyond)


def _read_blocks(
    found: Draft | Reference | Fence, source: str, usual: UsualGames, already: int
) -> list[Parsed]:
    if isinstance(found, Draft):
        return [read_draft(found, usual)]
    if isinstance(found, Reference):
        return [defer_reference(found)]
    document = Document(source, found.text, found.line)
    if found.is_json:
        return read_json(document, usual, already)
    return read_toml(document, usual, already)


def _part_under(path: str, headings: Sequence[Heading], source: str) -> range:
    """Return the lines under a heading, or under `Act 2#Gate`, down to the next of its level."""
    part = _EVERY_LINE
    for word in path.split("#"):
        within = [heading for heading in headings if heading.line in part]
        chosen = _heading_named(word, within, source)
        stop = part.stop
        for heading in within:
            if heading.line > chosen.line and heading.level <= chosen.level:
                stop = heading.line
                break
        part = range(chosen.line, stop)
    return part


def _heading_named(word: str, headings: Sequence[Heading], source: str) -> Heading:
    """Return the one heading that is this word, or else begins with it."""
    named = [heading for heading in headings if slug(heading.text) == slug(word)]
    if not named:
        named = [heading for heading in headings if slug(heading.text).startswith(slug(word))]
    if len(named) == 1:
        return named[0]
    if named:
        raise InputError(
            f"{source} has more than one heading {quote(word)}. It has {_listed(named)}. "
            "Put an outer heading first, as in FILE#Act#Gate."
        )
    choices = f" It has {_listed(headings)}." if headings else ""
    raise InputError(f"{source} has no heading {quote(word)}.{choices}")


def _listed(headings: Sequence[Heading]) -> str:
    names = [f"{quote(heading.text)} (line {heading.line})" for heading in headings]
    return listing(names, "and", 8)
