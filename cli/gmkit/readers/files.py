"""The kinds of file that a GM writes, and reading their bytes."""

from gmkit import limits
from gmkit.errors import InputError
from gmkit.words import clean

NOTES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json")
WORKBOOKS = (".xlsx", ".xls", ".ods")
SAVE_AS_CSV = "In the spreadsheet, use Save As and choose CSV; or copy its cells into a pipe."


def read_input(path: str, already: int = 0) -> bytes:
    """Read one of the GM's files, no further than the limit."""
    try:
        with open(path, "rb", buffering=0) as file:
            data = bytearray()
            while len(data) <= limits.INPUT_BYTES.most and (more := file.read(1 << 16)):
                data += more
    except OSError as error:
        raise InputError(f"Cannot read {clean(path)}: {error.strerror}.") from None
    limits.INPUT_BYTES.check(already + len(data), clean(path))
    return bytes(data)
