"""CSV, TSV, and cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games.common.block import KINDS
from gmkit.readers.notes.columns import KEYS, STATS, column_key
from gmkit.readers.notes.tables import Row, fits, might_be_header, read_header
from gmkit.readers.notes.weapons import weapon_column
from gmkit.words import key

_DELIMITERS = "\t,;"


def sheet_rows(text: str, source: str) -> list[Row]:
    """Split a sheet by whichever delimiter shows a header first. Other text has no rows."""
    csv.field_size_limit(limits.INPUT_BYTES.most)
    headers = []
    for delimiter in _DELIMITERS:
        if delimiter in text and (number := _header_number(text, delimiter)):
            headers.append((number, delimiter))
    if not headers:
        return []
    header_number, delimiter = min(headers)
    lines = text.split("\n")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    first_line = 1
    for number, cells in enumerate(reader, 1):
        row = Row(first_line, cells)
        if delimiter != "\t" and reader.line_num >= len(lines) - 1:
            _refuse_open_quote(row, text, source)
        apart = []
        if reader.line_num > first_line and number > header_number:
            apart = _split_plainly(lines[first_line - 1 : reader.line_num], first_line, delimiter)
        if apart and _are_rows(apart, rows[header_number - 1], delimiter):
            rows += apart
        else:
            rows.append(row)
        first_line = reader.line_num + 1
    _refuse_open_quote(rows[-1], text, source)
    return rows


def _split_plainly(lines: list[str], first_line: int, delimiter: str) -> list[Row]:
    """Split lines with no regard for quotes."""
    numbered = enumerate(lines, first_line)
    return [Row(number, line.split(delimiter)) for number, line in numbered if line.strip()]


def rows_by_first_line(text: str) -> list[Row]:
    """Split a sheet that has no header of names, at the delimiter that its first line has most."""
    delimiter = max(_DELIMITERS, key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [Row(reader.line_num, cells) for cells in reader if any(cells)]
    if len(rows) == 2 and _begins_with_a_name(*rows):
        rows[0] = Row(rows[0].line, ["Name", *rows[0].cells[1:]])
    return rows


def _begins_with_a_name(header: Row, row: Row) -> bool:
    """Tell whether a lone row has its name under the GM's own word, as in `Gangster,Threat`."""
    corner, *titles = map(column_key, header.cells)
    first = row.cells[0].strip()
    is_own_word = corner not in KEYS and not weapon_column(corner)
    is_a_name = first[:1].isalpha() and key(first) not in KINDS
    return is_own_word and is_a_name and not STATS.isdisjoint(titles)


def _are_rows(lines: list[Row], first: Row, delimiter: str) -> bool:
    """Tell whether a stray quote has joined these lines: each of them fills every column."""
    if any(len(line.cells) != len(first.cells) for line in lines):
        return False
    # Prose has commas, so between those a line must have its numbers too.
    header = read_header(first.cells)
    return delimiter == "\t" or bool(header and all(fits(header, line) for line in lines))


def _header_number(text: str, delimiter: str) -> int:
    """Return which row is the first header, or 0 if none is."""
    reader: Iterator[list[str]] = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True
    )
    with suppress(csv.Error):
        for number, cells in enumerate(reader, 1):
            if cells[1:] and might_be_header(cells) and read_header(cells):
                return number
    return 0


def _refuse_open_quote(last: Row, text: str, source: str) -> None:
    """Refuse a quote that never closes, which would swallow every row after it."""
    if last.cells and "\n" in last.cells[-1] and not text.rstrip().endswith('"'):
        raise InputError(
            f"{source}, line {last.line}, column {len(last.cells)}: this cell's quote never closes."
        )
