"""Tables with no column of names: stats down the page, or one row under a heading."""

from collections.abc import Sequence

from gmkit.readers.notes.cells import NAMING_THINGS
from gmkit.readers.notes.columns import column_key
from gmkit.readers.notes.key_lines import Pair
from gmkit.readers.notes.markup import shown_text, shown_things
from gmkit.readers.notes.sections import Section
from gmkit.readers.notes.tables import Row
from gmkit.words import key

_NO_NAME = (
    *("", "value", "values", "score", "scores", "rating", "rank", "stat", "stats", "number"),
    *("detail", "details", "info", "dl", "dice", "amount", "level"),
)
_REMARKS = ("notes", "note", "mod", "modifier", "comment", "description", "effect", "working")


def table_sections(rows: Sequence[Row]) -> list[Section]:
    """Return a section for each character. One with no name takes the heading's."""
    return (_across(rows) or _down(rows) or _weapons(rows)) if rows else []


def _pair(typed: str, cell: str, line: int) -> Pair:
    typed = shown_text(typed).rstrip(": ")
    show = shown_things if column_key(typed) in NAMING_THINGS else shown_text
    return Pair(typed, show(cell), line)


def _across(rows: Sequence[Row]) -> list[Section]:
    header, *body = rows
    if not any(_pair(cell, "", 0).is_numbered for cell in header.cells):
        return []
    each = [
        [_pair(*both, row.line) for both in zip(header.cells, row.cells, strict=False)]
        for row in body
    ]
    if not each or not any(pair.is_stat for pair in each[0]):
        return []
    if not header.cells[0].strip() and sum(pair.is_stat for pair in each[0]) > 1:
        return [Section(_name(str(pairs[0].value)), pairs[0].line, pairs[1:]) for pairs in each]
    return [Section("", header.line, each[0])] if len(each) == 1 else []


def _down(rows: Sequence[Row]) -> list[Section]:
    if not any(_pair(row.cells[0], "", 0).is_numbered for row in rows):
        return []
    header, sections = rows[0], []
    has_header = not any(_pair(header.cells[0], cell, 0).is_stat for cell in header.cells[1:])
    columns: list[list[Pair]] = [[] for _ in header.cells[1:]]
    for row in rows[has_header:]:
        for pairs, cell in zip(columns, row.cells[1:], strict=False):
            pairs.append(_pair(row.cells[0], cell, row.line))
    for title, pairs in zip(header.cells[1:], columns, strict=True):
        name = shown_text(title) if has_header else ""
        name = next((str(pair.value) for pair in pairs if pair.key == "name"), _name(name))
        if key(name) not in _REMARKS and any(pair.is_stat for pair in pairs):
            sections.append(Section(name, header.line, [pair for pair in pairs if pair.typed]))
    return sections


def _weapons(rows: Sequence[Row]) -> list[Section]:
    """Read a table of someone's own attacks: a name, and then its damage in some column."""
    header = [key(shown_text(cell)) for cell in rows[0].cells]
    if header[0] not in ("weapon", "attack") or "damage" not in header:
        return []
    at, pairs = header.index("damage"), []
    for row in (row for row in rows[1:] if row.cells[at:]):
        weapon = {"name": shown_text(row.cells[0]), "damage": shown_text(row.cells[at]) or "-"}
        pairs.append(Pair("weapons", [weapon], row.line))
    return [Section("", rows[0].line, pairs)]


def _name(title: str) -> str:
    return "" if key(title) in _NO_NAME else title
