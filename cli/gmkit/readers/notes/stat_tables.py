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
    if not rows:
        return []
    return _across(rows) or _down(rows) or _weapons(rows)


def _pair(typed: str, cell: str, line: int) -> Pair:
    typed = shown_text(typed).rstrip(": ")
    show = shown_things if column_key(typed) in NAMING_THINGS else shown_text
    return Pair(typed, show(cell), line)


def _is_stat_title(cell: str) -> bool:
    return _pair(cell, "", 0).is_numbered


def _across(rows: Sequence[Row]) -> list[Section]:
    """Read a table with stats along its header: one row, or several after an untitled column."""
    header, *body = rows
    if not body or not any(map(_is_stat_title, header.cells)):
        return []
    first = _row_pairs(header, body[0])
    stat_count = sum(pair.is_stat for pair in first)
    if stat_count > 1 and not header.cells[0].strip():
        sections = []
        for row in body:
            name, *pairs = _row_pairs(header, row)
            sections.append(Section(_name(str(name.value)), row.line, pairs))
        return sections
    if stat_count and len(body) == 1:
        return [Section("", header.line, first)]
    return []


def _row_pairs(header: Row, row: Row) -> list[Pair]:
    titled_cells = zip(header.cells, row.cells, strict=False)
    return [_pair(title, cell, row.line) for title, cell in titled_cells]


def _down(rows: Sequence[Row]) -> list[Section]:
    """Read a table with stats down its first column, and a character in each of the others."""
    if not any(_is_stat_title(row.cells[0]) for row in rows):
        return []
    top = rows[0]
    corner, *titles = top.cells
    has_header = not any(_pair(corner, title, 0).is_stat for title in titles)
    body = rows[1:] if has_header else rows
    sections = []
    for index, title in enumerate(titles, 1):
        filled = [row for row in body if index < len(row.cells)]
        pairs = [_pair(row.cells[0], row.cells[index], row.line) for row in filled]
        name = _name(shown_text(title)) if has_header else ""
        name = next((str(pair.value) for pair in pairs if pair.key == "name"), name)
        section = Section(name, top.line, [pair for pair in pairs if pair.typed])
        if key(name) not in _REMARKS and section.has_stat:
            sections.append(section)
    return sections


def _weapons(rows: Sequence[Row]) -> list[Section]:
    """Read a table of someone's own attacks: a name, and then its damage in some column."""
    header, *body = rows
    words = [key(shown_text(cell)) for cell in header.cells]
    if words[0] not in ("weapon", "attack") or "damage" not in words:
        return []
    index = words.index("damage")
    pairs = []
    for row in body:
        if index < len(row.cells):
            damage = shown_text(row.cells[index]) or "-"
            weapon = {"name": shown_text(row.cells[0]), "damage": damage}
            pairs.append(Pair("weapons", [weapon], row.line))
    return [Section("", header.line, pairs)]


def _name(title: str) -> str:
    return "" if key(title) in _NO_NAME else title
