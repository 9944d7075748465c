"""Reads the files and standard input that a command names, whatever their layout."""

import re
from collections.abc import Callable
from typing import TextIO

from gmkit import limits
from gmkit.errors import InputError, Warn
from gmkit.games.common.importers import Equipment
from gmkit.readers.decoding import decode
from gmkit.readers.files import SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.library import Library, Listed, by_id
from gmkit.readers.parsed import (
    ArmorLookup,
    BlockLookup,
    Fault,
    ParsedBlock,
    ParsedFile,
    Pending,
    Standing,
)
from gmkit.readers.toml_blocks import read_toml
from gmkit.words import clean, plain, quote

_FREE = (Standing.LOOSE, Standing.REFERENCE)


class Inputs:
    """Each is kept, as a pipe cannot be read twice and a command may run again under the lock."""

    def __init__(
        self,
        stdin: TextIO | None,
        usual: UsualGames,
        warn: Warn,
        later: BlockLookup,
        armor: ArmorLookup,
    ) -> None:
        self._stdin, self._usual, self._warn = stdin, usual, warn
        self._read: dict[tuple[str, str], list[ParsedBlock] | None] = {}
        self._by_id: dict[str, Listed] = {}
        self._library = Library(lambda who: self._by_id.get(who, ()), later, armor)
        self._bytes = self._blocks = 0
        self.stock: list[Equipment] = []
        """The weapons and armor in all that has been read so far."""

    def has_read(self, path: str) -> bool:
        return (path, "") in self._read

    def blocks(self, path: str, heading: str, may_be_empty: bool) -> list[ParsedBlock]:
        if (path, heading) not in self._read:
            self._read[path, heading] = self._load(path, heading)
        blocks = self._read[path, heading]
        if blocks is None and not may_be_empty:
            raise InputError(f"{source_of(path)} is empty: there is no stat block in that input.")
        return blocks or []

    def _load(self, path: str, heading: str) -> list[ParsedBlock] | None:
        """Return the blocks, or None for an input that is blank."""
        if path.lower().endswith(WORKBOOKS):
            raise InputError(f"{clean(path)} is a workbook. {SAVE_AS_CSV}")
        source = source_of(path)
        data = self._read_stdin() if path == "-" else read_input(path, self._bytes)
        contents = read_source(data, source, self._usual, self._blocks, heading=heading)
        self._bytes += len(data)
        self._blocks += len(contents.blocks)
        if contents.is_empty or (heading and not (contents.blocks or contents.faults)):
            is_blank = all(line.strip()[:1] in (b"", b"#") for line in data.split(b"\n"))
            if is_blank or path.lower().endswith(".toml"):
                return None
            under = f", under {quote(heading)}" if heading else ""
            why = "".join(contents.passed_over[:1]) or LOOKED_FOR
            raise InputError(f"There is no stat block in {source}{under}. {why}")
        self.stock += contents.stock
        listed = ((source, each) for each in (*contents.blocks, *contents.beyond))
        for who, namesakes in by_id(listed).items():
            self._by_id.setdefault(who, []).extend(namesakes)
        return self._finished(source, contents)

    def _finished(self, source: str, contents: ParsedFile) -> list[ParsedBlock]:
        """Finish the blocks, and raise the first fault.

        Beside blocks in the usual layouts, a fault in a free one may be prose, so it only warns.
        """
        blocks, faults = [], list(contents.faults)
        for each in contents.blocks:
            try:
                blocks.append(self._library.finished(source, each))
            except InputError as error:
                if each.standing not in _FREE:
                    raise
                faults.append(Fault(0, error, each.standing))
        has_usual = any(each.standing not in _FREE for each in blocks)
        has_usual = has_usual or bool(contents.stock and not blocks)
        for fault in faults:
            if fault.standing not in _FREE or not has_usual:
                raise fault.error
        for remark in (*(f"Skipped: {fault.error}" for fault in faults), *contents.passed_over):
            self._warn(remark)
        return blocks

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
    "a heading or front matter with a game's stats, a Voidmarked profile line or a METTLE foe line."
)
_JSON_START = r'[\s\[]*+\{\s*["}]|\s*\[\s*\]\s*\Z'
_TOML_BLOCK = r"(?im)^[ \t]*\[+(?:npc|pc)\]+[ \t]*\n[ \t]*\w+ *="


def read_source(
    data: bytes,
    source: str,
    usual: UsualGames,
    already: int = 0,
    wanted: Callable[[str], bool] | None = None,
    heading: str = "",
) -> ParsedFile:
    """Read a file of any layout.

    `already` counts earlier blocks, and those not `wanted` may be skipped.
    """
    about_file: list[str] = []
    text = decode(data, source, about_file.append)
    if heading:
        contents = _read_notes(text, source, usual, already, heading)
    elif source.lower().endswith(".json") or re.match(_JSON_START, text):
        from gmkit.readers.json_blocks import read_json

        contents = ParsedFile(read_json(text, source, usual, already))
    elif source.lower().endswith(".toml"):
        contents = ParsedFile(read_toml(text, source, usual, already, wanted))
    else:
        contents = _of_any_layout(text, source, usual, already)
    if not about_file:
        return contents
    warned = [
        each if isinstance(each, Pending) else each._replace(warnings=about_file + each.warnings)
        for each in contents.blocks
    ]
    return contents._replace(blocks=warned)


def _read_notes(
    text: str, source: str, usual: UsualGames, already: int, heading: str = ""
) -> ParsedFile:
    from gmkit.readers.notes.files import read_notes

    return read_notes(text, source, usual, already, heading)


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
    contents = _read_notes(text, source, usual, already)
    if fault and contents.is_empty and not source.lower().endswith(".md"):
        raise fault
    return contents


def _begins_as_toml(text: str) -> bool:
    lines = (plain(found[0]) for found in re.finditer(r".+", text))
    first = next((line for line in lines if line and not line.startswith(("#", "```"))), "[")
    return first.startswith(("[", "{")) or "=" in first
