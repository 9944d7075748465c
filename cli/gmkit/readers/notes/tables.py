"""Reads a table from Markdown or a spreadsheet, as characters or as equipment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import KINDS
from gmkit.games.common.importers import Equipment, without_remark
from gmkit.readers.keys import COMMON_KEYS, FIELDS, FOREIGN_STATS
from gmkit.readers.notes.cells import (
    NAMING_THINGS,
    WEAPON_COLUMNS,
    character,
    items,
    one_line,
)
from gmkit.readers.notes.columns import (
    FOREIGN_HINTS,
    HEALTH,
    IMPORTERS,
    KEYS,
    LISTS,
    NOTHING,
    OWN_FIELDS,
    STATS,
    WIDESPREAD,
    games_taking,
)
from gmkit.readers.notes.drafts import Draft, Place
from gmkit.readers.notes.markup import is_struck_out, is_wrapped, shown_text, shown_things
from gmkit.readers.parsed import Fault, Standing
from gmkit.report import SHOWN
from gmkit.words import is_dash, key, near_miss, plain, quote

_NAMES = (
    "name",
    "npc",
    "npc_name",
    "character",
    "character_name",
    "creature",
    "monster",
    "foe",
    "enemy",
    "profile",
    "title",
)
_NAME_COLUMN = re.compile(rf"(?:{'|'.join(_NAMES)}|weapons?|armou?r(?:s| type)?)(?! *[^\W_])")
"""One of those, with no word after it. Markup may be round it."""
EXPORTED = ["kind", "name", "system"]
"""How a sheet from `--format csv` begins."""


class Header(NamedTuple):
    keys: list[str]
    """Each column's key, or its own header where it is no key."""
    system: str = ""
    stock: str = ""
    """The kind of thing listed; empty for characters."""
    exported: bool = False
    standing: Standing = Standing.USUAL


def read_header(cells: Sequence[str]) -> Header | None:
    if list(cells[:3]) == EXPORTED:
        return Header([KEYS.get(key(cell), cell) for cell in cells], exported=True)
    typed = [" ".join(shown_text(cell).split()).rstrip(":") for cell in cells]
    words = [key(without_remark(each)[0]) for each in typed]
    if _is_a_screen([word for word in words if word]):
        return None
    name_at = next((words.index(name) for name in _NAMES if name in words), None)
    if name_at is not None:
        keys = [
            "kind" if word == "kind" else KEYS.get(word, each)
            for word, each in zip(words, typed, strict=True)
        ]
        keys[name_at] = "name"
        misspelt = any(len(word) > 4 and near_miss(word, STATS) for word in words)
        told = "system" in keys or {"kind", "bonus"} <= set(keys)
        if STATS.intersection(keys) or misspelt or told:
            return Header(keys, standing=_standing(keys, words, by_title=words[name_at] == "title"))
    for system, importer in IMPORTERS.items():
        kind = importer.stocks(set(words))
        names = [kind, f"{kind}s", f"{kind}_name", "name"]
        names += [word for word in words if re.fullmatch(rf"(?:[^_]+_){{1,3}}{kind}s?", word)]
        names.append(f"{kind}_type" if kind == "armor" else "name")
        name = next((name for name in names if name in words), "")
        if kind and name:
            return Header(["name" if word == name else word for word in words], system, kind)
    return None


def _standing(keys: Sequence[str], words: Sequence[str], by_title: bool) -> Standing:
    stats, columns = STATS.intersection(keys), set(words)
    is_foreign = stats <= HEALTH | WIDESPREAD and columns.intersection(FOREIGN_STATS)
    is_foreign = is_foreign or (stats <= HEALTH and columns.intersection(FOREIGN_HINTS))
    if "system" not in keys and (is_foreign or (by_title and stats <= HEALTH)):
        return Standing.DOUBTFUL
    return Standing.LOOSE if by_title else Standing.USUAL


def _is_a_screen(words: list[str]) -> bool:
    """Tell whether this is one of gmkit's own tables, which has too little to be a block."""
    rosters = (["name", "health", "notes"], ["name", "health", "conditions"])
    return words[:5] == ["name", "health", "to_hit", "attack", "damage"] or words in rosters


def might_be_header(cells: Sequence[str]) -> bool:
    """Rule out most rows as headers, quickly."""
    return bool(_NAME_COLUMN.search("\n".join(cells).lower()))


_SUMS = ("total", "totals", "grand_total", "sum", "average")
_VALUES = {*WEAPON_COLUMNS, "defence", *(n for each in FIELDS.values() for n in each)} - {"notes"}
"""The columns that hold a value, and not prose."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def read_rows(
    rows: Iterable[Row], source: str, in_note: bool
) -> Iterator[Draft | Equipment | Fault]:
    """Read the tables in these rows.

    Rows above a header are titles, and a later header starts anew.
    """
    tables: list[tuple[Header, list[Row]]] = []
    for row in rows:
        may_begin = might_be_header(row.cells) and not (tables and fits(tables[-1][0], row))
        if may_begin and (header := read_header(row.cells)):
            tables.append((header, []))
        elif tables and any(cell.strip() and not is_dash(cell) for cell in row.cells):
            tables[-1][1].append(row)
    for header, body in tables:
        if not header.stock and not header.exported:
            readable = _readable_stats(header, body)
            if in_note and not readable and not _has_stat_numbers(header, body):
                continue
            header = _with_prose_columns(header, readable)
        columns = {key(name): at for at, name in enumerate(header.keys, 1)}
        if "max_hp" in columns:
            columns.setdefault("hp", columns["max_hp"])
        warnings = []
        if _ends_in_totals(header, body):
            warnings.append(f"Line {body.pop().line} is taken for a row of totals.")
        name_at = header.keys.index("name")
        struck = {row.line for row in body if is_struck_out("".join(row.cells[name_at:][:1]))}
        if in_note and struck:
            body = [row for row in body if row.line not in struck]
            warnings += [
                f"Line {line} is struck out, so it is left out." for line in sorted(struck)
            ]
        kind_column = "" if header.stock else _kind_column(header, body)
        for row in body:
            if header.stock and _is_subheading(row):
                continue
            try:
                found = _read_row(header, row, Place(source, row.line, columns), in_note)
            except InputError as error:
                yield Fault(row.line, error, header.standing)
                continue
            if isinstance(found, Draft):
                own = warnings if row is body[-1] else ()
                found = found._replace(warnings=own, kind_key=kind_column)
            yield found


def _kind_column(header: Header, body: Sequence[Row]) -> str:
    """Return the header of a column of the GM's own that holds only pc and npc."""
    for at, name in enumerate(header.keys):
        cells = (key(cell) for cell in _column(at, body) if cell and not is_dash(cell))
        if name not in KEYS and next(cells, "") in KINDS and all(cell in KINDS for cell in cells):
            return name
    return ""


def fits(header: Header, row: Row) -> bool:
    """Tell whether a row holds values for this header, though its words may be a header's too."""
    for name, cell in zip(header.keys, row.cells, strict=False):
        if name == "kind" and key(cell) in (*KINDS, "ally"):
            return True
        if name in STATS and games_taking(name, shown_text(cell)):
            return True
    return False


def _ends_in_totals(header: Header, body: Sequence[Row]) -> bool:
    if len(body) < 2 or header.exported:
        return False
    last_name = next(_column(header.keys.index("name"), body[-1:]), "")
    return key(last_name).rstrip(":") in _SUMS


def _is_subheading(row: Row) -> bool:
    first, *rest = (cell.strip() for cell in row.cells)
    return (first.startswith(("*", "_")) or first.endswith(":")) and not any(rest)


def _column(at: int, body: Sequence[Row]) -> Iterator[str]:
    return (shown_text(row.cells[at]) for row in body if at < len(row.cells))


def _readable_stats(header: Header, body: Sequence[Row]) -> dict[str, frozenset[str]]:
    """Return the stat columns in which some cell can be read, each with the games that read it."""
    readable = {}
    for at, name in enumerate(header.keys):
        takers = (games_taking(name, cell) for cell in _column(at, body)) if name in STATS else ()
        if games := next(filter(None, takers), None):
            readable[name] = games
    return readable


def _has_stat_numbers(header: Header, body: Sequence[Row]) -> bool:
    """Tell whether a stat column has a number.

    Names and motives are prose, though Motive is a stat.
    """
    cells = (c for at, name in enumerate(header.keys) if name in STATS for c in _column(at, body))
    return "system" in header.keys or any(cell.lstrip("+-")[:1].isdigit() for cell in cells)


def _with_prose_columns(header: Header, readable: dict[str, frozenset[str]]) -> Header:
    """Send to `custom` each column of prose that is named like another game's stat."""
    games = {game for name, each in readable.items() if name not in COMMON_KEYS for game in each}

    def is_prose(name: str) -> bool:
        is_theirs = any(name in OWN_FIELDS[game] for game in games)
        return bool(games) and name in STATS and name not in readable and not is_theirs

    keys = [
        f"custom.{name}" if is_prose(name) and name != "threat" else name for name in header.keys
    ]
    return header._replace(keys=keys)


def _read_row(header: Header, row: Row, place: Place, in_note: bool) -> Draft | Equipment:
    cells: dict[str, str] = {}
    for at, typed in enumerate(row.cells):
        column = header.keys[at] if at < len(header.keys) else ""
        if header.exported:
            cell = typed.strip()
        else:
            cell = _note_cell(column, typed) if in_note else _sheet_cell(column, typed, header)
        if not cell or is_dash(cell) or (header.exported and column.startswith(SHOWN)):
            continue
        if at >= len(header.keys):
            fault = f"{quote(cell)} is past the last column. A cell before it may be split in two."
            raise place.fault(InputError(fault), at + 1)
        name = header.keys[at] or f"column {at + 1}"
        if name in cells and name not in LISTS:
            raise place.fault(InputError(f"Two columns give {quote(name)}. Keep one."), at + 1)
        cells[name] = f"{cells[name]}\n{cell}" if name in cells else cell
    try:
        if "name" not in cells:
            raise FieldError("name", "This row has no name.")
        if len(cells) == 1:
            raise FieldError(
                "name", f"{quote(cells['name'])} has no numbers. Give them, or drop the row."
            )
        if header.stock:
            plain_cells = {
                column: plain(cell) for column, cell in cells.items() if key(cell) not in NOTHING
            }
            entry = IMPORTERS[header.system].read_stock(
                header.stock, one_line(cells["name"]), plain_cells
            )
            return Equipment(header.system, header.stock, entry, place.source, row.line)
        table = character(cells, header.exported)
        return Draft(place, table, exported=header.exported, standing=header.standing)
    except InputError as error:
        raise place.fault(error) from None


def _note_cell(column: str, typed: str) -> str:
    return shown_things(typed) if column in NAMING_THINGS else shown_text(typed)


def _sheet_cell(column: str, typed: str, header: Header) -> str:
    """Read a sheet's cell.

    It is not Markdown, but a link or emphasis round a whole value gives way.
    """
    cell = typed.strip()
    if column in NAMING_THINGS and not is_wrapped(cell) and any(mark in cell for mark in "[*_`"):
        return "\n".join(_note_cell(column, e) if _is_marked_up(e) else e for e in items(cell))
    is_value = header.stock or key(column) in _VALUES
    if is_wrapped(cell) or (is_value and _is_marked_up(cell)):
        return _note_cell(column, cell)
    # A spreadsheet pads a whole number with the decimals of its column's format.
    padded = (
        re.fullmatch(r"([+-]?\d+)(?:\.0+|,00?)", cell) if is_value and column != "name" else None
    )
    return padded[1] if padded else cell


def _is_marked_up(value: str) -> bool:
    return value.startswith(("[", "![")) or is_wrapped(without_remark(value)[0])
