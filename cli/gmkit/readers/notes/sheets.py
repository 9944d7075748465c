"""CSV, TSV, and cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from gmkit import limits
from gmkit.errors import InputError
from gmkit.readers.notes.tables import Row, fits, might_be_header, read_header


def sheet_rows(text: str, source: str) -> list[Row]:
    """Split a sheet by whichever delimiter shows a header first.

    Return nothing if it is no sheet.
    """
    csv.field_size_limit(limits.INPUT_BYTES.most)
    headers = [
        (line, each) for each in "\t,;" if each in text and (line := _header_line(text, each))
    ]
    if not headers:
        return []
    header_at, delimiter = min(headers)
    lines = text.split("\n")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    for count, cells in enumerate(reader, 1):
        own = [Row(line, cells)]
        if delimiter != "\t" and reader.line_num >= len(lines) - 1:
            _refuse_open_quote(own[0], text, source)
        if reader.line_num > line and count > header_at:
            spanned = enumerate(lines[line - 1 : reader.line_num], line)
            apart = [Row(number, each.split(delimiter)) for number, each in spanned if each.strip()]
            own = apart if _are_rows(apart, rows[header_at - 1], delimiter) else own
        rows += own
        line = reader.line_num + 1
    _refuse_open_quote(rows[-1], text, source)
    return rows


def rows_by_first_line(text: str) -> list[Row]:
    """Split a sheet that has no header of names, at the delimiter that its first line has most."""
    delimiter = max("\t,;", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [Row(reader.line_num, cells) for cells in reader if any(cells)]


def _are_rows(lines: list[Row], first: Row, delimiter: str) -> bool:
    """Tell whether a stray quote has joined these lines: each of them fills every column."""
    if any(len(line.cells) != len(first.cells) for line in lines):
        return False
    # Prose has commas, so between those a line must have its numbers too.
    header = read_header(first.cells)
    return delimiter == "\t" or bool(header and all(fits(header, line) for line in lines))


def _header_line(text: str, delimiter: str) -> int:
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
