"""Reads the files and standard input that a command names, whatever their layout."""

import re
from collections.abc import Callable
from typing import TextIO

from gmkit import limits
from gmkit.errors import InputError
from gmkit.games.common.importers import Equipment
from gmkit.storage.campaign import SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.storage.readers.decoding import decode
from gmkit.storage.readers.game_choice import UsualGames
from gmkit.storage.readers.toml_blocks import ParsedBlock, ParsedFile, read_toml
from gmkit.words import clean, plain


class Inputs:
    """Each is kept, as a pipe cannot be read twice and a command may run again under the lock."""

    def __init__(self, stdin: TextIO | None, usual: UsualGames) -> None:
        self._stdin, self._usual = stdin, usual
        self._read: dict[str, ParsedFile] = {}
        self._bytes = self._blocks = 0
        self.stock: list[Equipment] = []
        """The weapons and armor in all that has been read so far."""

    def has_read(self, path: str) -> bool:
        return path in self._read

    def contents(self, path: str, may_be_empty: bool = False) -> ParsedFile:
        if path not in self._read:
            self._read[path] = self._load(path)
        if not any(self._read[path]) and not may_be_empty:
            raise InputError(f"{source_of(path)} is empty: there is no stat block in that input.")
        return self._read[path]

    def _load(self, path: str) -> ParsedFile:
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


LOOKED_FOR = (
    "gmkit looks for TOML or JSON blocks, a table with a Name column and a stat column, "
    "a Voidmarked profile line or a METTLE foe line."
)
_JSON_START = r'[\s\[]*+\{\s*["}]|\s*\[\s*\]\s*\Z'
_TOML_BLOCK = r"(?im)^[ \t]*\[+(?:npc|pc)\]+[ \t]*\n[ \t]*\w+ *="


def read_source(
    data: bytes,
    source: str,
    usual: UsualGames,
    already: int = 0,
    wanted: Callable[[str], bool] | None = None,
) -> ParsedFile:
    """Read a file of any layout.

    `already` counts earlier blocks, and those not `wanted` may be skipped.
    """
    about_file: list[str] = []
    text = decode(data, source, about_file.append)
    if source.lower().endswith(".json") or re.match(_JSON_START, text):
        from gmkit.storage.readers.json_blocks import read_json

        blocks, stock = ParsedFile(read_json(text, source, usual, already))
    elif source.lower().endswith(".toml"):
        blocks, stock = ParsedFile(read_toml(text, source, usual, already, wanted))
    else:
        blocks, stock = _of_any_layout(text, source, usual, already)
    if about_file:
        blocks = [ParsedBlock(block, about_file + warnings) for block, warnings in blocks]
    return ParsedFile(blocks, stock)


def _of_any_layout(text: str, source: str, usual: UsualGames, already: int) -> ParsedFile:
    has_fence = "```" in text or "~~~" in text
    fault = None
    plainly_toml = not has_fence and "[" in text and re.search(_TOML_BLOCK, text)
    if plainly_toml or _begins_as_toml(text):
        try:
            return ParsedFile(read_toml(text, source, usual, already))
        except InputError as error:
            if plainly_toml or (not has_fence and re.search(r'(?im)^name *= *"', text)):
                raise
            fault = error
    from gmkit.storage.readers.notes.markdown import read_notes

    contents = read_notes(text, source, usual, already)
    if fault and not any(contents) and not source.lower().endswith(".md"):
        raise fault
    return contents


def _begins_as_toml(text: str) -> bool:
    lines = (plain(found[0]) for found in re.finditer(r".+", text))
    first = next((line for line in lines if line and not line.startswith(("#", "```"))), "[")
    return first.startswith(("[", "{")) or "=" in first
