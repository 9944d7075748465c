"""Reads a whole note or sheet, or the part of a note under a heading."""

import os
from collections.abc import Iterable, Iterator, Sequence

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games.common.importers import Equipment
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.json_blocks import read_json
from gmkit.readers.notes.drafts import Draft, checked
from gmkit.readers.notes.markdown import Fence, Found, Note, may_hold_blocks
from gmkit.readers.notes.outline import Heading
from gmkit.readers.notes.sections import PassedOver, judged
from gmkit.readers.notes.sheets import rows_by_first_line, sheet_rows
from gmkit.readers.notes.stat_tables import table_sections
from gmkit.readers.notes.tables import read_rows
from gmkit.readers.parsed import Fault, Parsed, ParsedFile, Standing
from gmkit.readers.toml_blocks import read_toml
from gmkit.words import listing, quote, slug

_WHOLE = range(limits.INPUT_BYTES.most + 2)


def read_notes(
    text: str, source: str, usual: UsualGames, already: int, heading: str = ""
) -> ParsedFile:
    is_note = heading or source.lower().endswith((".md", ".markdown")) or "\n```" in text
    if rows := [] if is_note else sheet_rows(text, source):
        return _contents(read_rows(rows, source, in_note=False), source, usual, already)
    if not is_note and (found := list(_sheet_with_no_names(text, source))):
        return _contents(found, source, usual, already)
    if not (heading or may_hold_blocks(text)):
        return ParsedFile()
    note = Note(text, source)
    part = _part_under(heading, note.headings, source) if heading else _WHOLE
    return _contents(sorted(note.found, key=_line), source, usual, already, part)


def _sheet_with_no_names(text: str, source: str) -> Iterator[Found]:
    stem, suffix = os.path.splitext(os.path.basename(source))
    if suffix.lower() in (".csv", ".tsv"):
        for section in table_sections(rows_by_first_line(text)):
            if found := judged(section._replace(name=section.name or stem), source):
                yield found


def _line(found: Found) -> int:
    if isinstance(found, Fence | Fault | PassedOver | Equipment):
        return found.line
    return found.place.line


def _contents(
    everything: Iterable[Found], source: str, usual: UsualGames, already: int, part: range = _WHOLE
) -> ParsedFile:
    blocks: list[tuple[int, Parsed]] = []
    stock, faults, passed_over = list[Equipment](), list[Fault](), list[PassedOver]()
    for found in everything:
        try:
            if isinstance(found, Equipment):
                stock.append(found)
            elif isinstance(found, Fault):
                faults.append(found)
            elif isinstance(found, PassedOver):
                passed_over.append(found)
            elif isinstance(found, Fence):
                read = read_json if found.is_json else read_toml
                fenced = read(found.text, source, usual, already + len(blocks), line=found.line)
                blocks += ((found.line, each) for each in fenced)
            else:
                parsed = checked(found, usual) if isinstance(found, Draft) else found.pending()
                blocks.append((found.place.line, parsed))
        except InputError as error:
            standing = found.standing if isinstance(found, Draft) else Standing.USUAL
            faults.append(Fault(_line(found), error, standing))
        limits.BLOCKS.check(already + len(blocks) + len(stock) + len(faults), source)
    # A page may describe in loose keys the very character that its table or fence gives.
    usual_ids = {slug(each.name) for _, each in blocks if each.standing is Standing.USUAL}
    blocks = [
        (line, each)
        for line, each in blocks
        if each.standing is not Standing.LOOSE or slug(each.name) not in usual_ids
    ]
    return ParsedFile(
        [each for line, each in blocks if line in part],
        stock,
        [fault for fault in faults if fault.line in part],
        [each.remark for each in passed_over if each.line in part],
        [each for line, each in blocks if line not in part],
    )


def _part_under(path: str, headings: Sequence[Heading], source: str) -> range:
    """Return the lines under a heading, or under `Act 2#Gate`, down to the next of its rank."""
    part = _WHOLE
    for word in path.split("#"):
        within = [each for each in headings if each.line in part]
        named = [each for each in within if slug(each.text) == slug(word)]
        named = named or [each for each in within if slug(each.text).startswith(slug(word))]
        if len(named) != 1:
            choices = listing(
                (f"{quote(e.text)} (line {e.line})" for e in named or within), "and", 8
            )
            raise InputError(
                f"{source} has {'more than one' if named else 'no'} heading {quote(word)}."
                + (f" It has {choices}." if choices else "")
                + (" Put an outer heading first, as in FILE#Act#Gate." if named else "")
            )
        (own,) = named
        ends = (each.line for each in within if each.line > own.line and each.level <= own.level)
        part = range(own.line, next(ends, part.stop))
    return part
