"""The files and standard input that one command names."""

from typing import TextIO

from gmkit import limits
from gmkit.campaign.store import SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.errors import InputError
from gmkit.games.common.layouts import Stock
from gmkit.reading.choosing import Usual
from gmkit.reading.sources import LOOKED_FOR, read_source
from gmkit.reading.statblocks import Contents
from gmkit.words import clean


class Inputs:
    """Each is kept, as a pipe cannot be read twice and a command may run again under the lock."""

    def __init__(self, stdin: TextIO | None, usual: Usual) -> None:
        self._stdin, self._usual = stdin, usual
        self._read: dict[str, Contents] = {}
        self._bytes = self._blocks = 0
        self.stock: list[Stock] = []
        """The weapons and armor in all that has been read so far."""

    def contents(self, path: str, may_be_empty: bool = False) -> Contents:
        if path not in self._read:
            self._read[path] = self._load(path)
        if not any(self._read[path]) and not may_be_empty:
            raise InputError(f"{source_of(path)} is empty: there is no stat block in that input.")
        return self._read[path]

    def _load(self, path: str) -> Contents:
        if path.lower().endswith(WORKBOOKS):
            raise InputError(f"{clean(path)} is a workbook. {SAVE_AS_CSV}")
        data = self._read_stdin() if path == "-" else read_input(path, self._bytes)
        contents = read_source(data, source_of(path), self._usual, self._blocks)
        is_blank = all(line.strip()[:1] in (b"", b"#") for line in data.split(b"\n"))
        if not (any(contents) or is_blank or path.lower().endswith(".toml")):
            raise InputError(f"There is no stat block in {source_of(path)}. {LOOKED_FOR}")
        self.stock += contents.stock
        self._bytes += len(data)
        self._blocks += len(contents.blocks)
        return contents

    def _read_stdin(self) -> bytes:
        try:
            data = self._stdin.buffer.read(limits.INPUT_BYTES.most + 1) if self._stdin else b""
        except OSError as error:
            raise InputError(f"Cannot read standard input: {error.strerror}.") from None
        limits.INPUT_BYTES.check(self._bytes + len(data or b""), "Standard input")
        return data or b""


def source_of(path: str) -> str:
    return "standard input" if path == "-" else clean(path)
