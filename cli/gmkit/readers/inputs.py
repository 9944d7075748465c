"""Reads the files and standard input that a command names."""

from collections.abc import Sequence
from typing import TextIO

from gmkit import limits
from gmkit.errors import InputError, Warn
from gmkit.games.common.importers import Equipment
from gmkit.language.game_choice import UsualGames
from gmkit.readers.files import SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.readers.layouts import read_source
from gmkit.readers.library import Entry, Library, by_id
from gmkit.readers.parsed import (
    ArmorLookup,
    BlockLookup,
    Parsed,
    ParsedBlock,
    ParsedFile,
    Use,
    use_of,
)
from gmkit.words import clean, quote, slug

_LOOKED_FOR = (
    "gmkit looks for TOML or JSON blocks, a table with a Name column and a stat column, "
    "a heading or front matter with a game's stats, a Voidmarked profile line or a METTLE foe line."
)
_LOOKED_FOR_IN_JSON = 'gmkit looks for objects with a name and a stat, such as "hp" or "system".'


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
        self._stdin = stdin
        self._usual = usual
        self._warn = warn
        self._loaded: dict[tuple[str, str], list[ParsedBlock] | None] = {}
        self._by_id: dict[str, list[Entry]] = {}
        self._library = Library(lambda who: self._by_id.get(who, ()), later, armor)
        self._byte_count = 0
        self._block_count = 0
        self.stock: list[Equipment] = []
        """The weapons and armor in all that has been read so far."""

    def has_read(self, path: str) -> bool:
        return (path, "") in self._loaded

    def blocks(self, path: str, heading: str, may_be_empty: bool) -> list[ParsedBlock]:
        if (path, heading) not in self._loaded:
            self._loaded[path, heading] = self._load(path, heading)
        blocks = self._loaded[path, heading]
        if blocks is None and not may_be_empty:
            raise InputError(f"{source_of(path)} is empty: there is no stat block in that input.")
        return blocks or []

    def _load(self, path: str, heading: str) -> list[ParsedBlock] | None:
        """Return the blocks, or None for an input that is blank."""
        if path.lower().endswith(WORKBOOKS):
            raise InputError(f"{clean(path)} is a workbook. {SAVE_AS_CSV}")
        source = source_of(path)
        data = self._read_stdin() if path == "-" else read_input(path, self._byte_count)
        contents = read_source(data, source, self._usual, self._block_count, heading=heading)
        self._byte_count += len(data)
        self._block_count += len(contents.blocks)
        if contents.is_empty or (heading and not (contents.blocks or contents.faults)):
            if _is_blank(data) or path.lower().endswith(".toml"):
                return None
            under = f", under {quote(heading)}" if heading else ""
            looked_for = _LOOKED_FOR_IN_JSON if path.lower().endswith(".json") else _LOOKED_FOR
            why = contents.passed_over[0] if contents.passed_over else looked_for
            raise InputError(f"There is no stat block in {source}{under}. {why}")
        if contents.faults:
            raise contents.faults[0].error
        self._remember(source, contents)
        blocks = self._cast(source, contents.blocks)
        for remark in contents.passed_over:
            self._warn(remark)
        return blocks

    def _cast(self, source: str, everyone: Sequence[Parsed]) -> list[ParsedBlock]:
        """Finish the blocks. One that an encounter here uses comes as often as that says."""
        uses = {slug(one.name) for one in everyone if use_of(one) is not Use.DEFINES}
        uses |= {name.removesuffix("s") for name in uses if name not in self._by_id}
        blocks, unknown = [], []
        for parsed in everyone:
            try:
                block = self._library.finished(source, parsed)
            except InputError as error:
                if use_of(parsed) is not Use.MAY_REFER:
                    raise
                unknown.append(error)
                continue
            if use_of(parsed) is not Use.DEFINES or slug(parsed.name) not in uses:
                blocks.append(block)
        if unknown and not blocks:
            raise unknown[0]
        for one in unknown:
            self._warn(f"{one} The line is passed over.")
        return blocks

    def _remember(self, source: str, contents: ParsedFile) -> None:
        """Keep what other blocks of the input may need."""
        self.stock += contents.stock
        entries = [Entry(source, parsed) for parsed in (*contents.blocks, *contents.beyond)]
        for who, namesakes in by_id(entries).items():
            self._by_id.setdefault(who, []).extend(namesakes)

    def _read_stdin(self) -> bytes:
        if self._stdin is None:
            return b""
        try:
            data = self._stdin.buffer.read(limits.INPUT_BYTES.most + 1) or b""
        except OSError as error:
            raise InputError(f"Cannot read standard input: {error.strerror}.") from None
        limits.INPUT_BYTES.check(self._byte_count + len(data), "Standard input")
        return data


def source_of(path: str) -> str:
    return "standard input" if path == "-" else clean(path)


def _is_blank(data: bytes) -> bool:
    return all(line.strip()[:1] in (b"", b"#") for line in data.split(b"\n"))
