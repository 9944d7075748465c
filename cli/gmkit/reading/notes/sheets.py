"""CSV, TSV, and cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from gmkit import limits
from gmkit.errors import InputError
from gmkit.reading.notes.columns import might_be_header, read_header
from gmkit.reading.notes.tables import Row


def sheet_rows(text: str, source: str) -> list[Row]:
    """With whichever delimiter shows a header first; none if this is no sheet."""
    csv.field_size_limit(limits.INPUT_BYTES.most)
    headers = [
        (line, each) for each in "\t,;" if each in text and (line := _header_line(text, each))
    ]
    if not headers:
        return []
    reader = csv.reader(io.StringIO(text), delimiter=min(headers)[1], skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        rows.append(Row(line, cells))
        line = reader.line_num + 1
    _refuse_open_quote(rows[-1], text, source)
    return rows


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
    """A quote that never closes would swallow every row after it."""
    if last.cells and "\n" in last.cells[-1] and not text.rstrip().endswith('"'):
        raise InputError(
            f"{source}, line {last.line}, column {len(last.cells)}: this cell's quote never closes."
        )
