"""A folder of stat blocks and notes, of which a lookup reads only what it must."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from gmkit.errors import InputError, Warn
from gmkit.games.common.importers import Equipment, stock_name
from gmkit.readers.armory import stock_by_name
from gmkit.readers.files import KEPT, NOTES, WORKBOOKS, read_input
from gmkit.readers.game_choice import UsualGames
from gmkit.readers.inputs import read_source
from gmkit.readers.keys import has_json_stat
from gmkit.readers.library import Library, Listed, by_id
from gmkit.readers.parsed import (
    ArmorLookup,
    BlockLookup,
    Parsed,
    ParsedBlock,
    ParsedFile,
    Standing,
)
from gmkit.readers.search import Fit, has_words, may_name, searchable
from gmkit.words import clean, slug

_READ_WHOLE = 20_000
"""A folder of up to this many bytes is quick to read whole, which finds every fault in it."""
_STOCK_WORDS = ("rated", "soak", "dm", "dam", "shot", "burst", "auto", "strike", "base")
"""Every table of weapons or armor has one of these in its header."""
_STOCK_HEADER = rf"(?m)^(?=[^|\t\n]*[|\t]).*(?:{'|'.join(_STOCK_WORDS)})"

_MOST_FAULTS = 5
_SECONDS_FOR_NAMES = 1
_FEW_NOTES = 200
"""So many are read whole in the time of a lookup."""


class Folder:
    """A bad file or row is skipped with a warning: it must not hide the rest."""

    def __init__(
        self,
        path: str,
        usual: UsualGames,
        warn: Warn,
        later: BlockLookup,
        armor: ArmorLookup,
        *,
        with_kept: bool = True,
    ) -> None:
        self.library = Library(self._with_id, later, armor)
        self._usual, self._warn = usual, warn
        self.workbooks: list[str] = []
        paths = {
            clean(name): file
            for name, file in self._walk(path, os.path.basename(path), set())
            if with_kept or not name.startswith(f"{KEPT}/")
        }
        self._note_paths = {name: file for name, file in paths.items() if _is_note(name)}
        self._toml = self._load({name: file for name, file in paths.items() if not _is_note(name)})
        self.has_notes = bool(self._note_paths)
        self.has_few_notes = len(self._note_paths) <= _FEW_NOTES
        self._whole_toml: Listed | None = None
        self._read_notes: dict[str, ParsedFile] = {}
        self._by_id: dict[str, Listed] = {}
        self._has_indexed_all = False
        self._faults: set[str] = set()

    def blocks(
        self, part: str = "", with_notes: bool = True, anywhere: bool = False
    ) -> list[tuple[str, ParsedBlock]]:
        """Return at least the blocks with this id; failing that, those with it as their start."""
        fit = Fit.ANY_PART if anywhere else Fit.START
        if fit is Fit.START and part and with_notes and not self.has_few_notes:
            fit = Fit.WHOLE if self._with_id(part) else fit
        listed = self._listed(part, fit, with_notes)
        if not part and with_notes:
            self._by_id, self._has_indexed_all = by_id(listed), True
        if not part or anywhere:
            listed = [(s, each) for s, each in listed if each.standing is not Standing.DOUBTFUL]
        finished = []
        for source, each in listed:
            try:
                if isinstance(each, ParsedBlock) or fit.holds(part, slug(each.name)):
                    finished.append((source, self.library.finished(source, each)))
            except InputError as error:
                self._skip(error)
        return finished

    def _skip(self, error: InputError) -> None:
        """Warn of the first few faults. A vault for another game or edition may have hundreds."""
        self._faults.add(str(error))
        if len(self._faults) <= _MOST_FAULTS:
            self._warn(f"Skipped: {error}")
        else:
            self._warn("More blocks were skipped. To check one note: gmkit npc show FILE")

    def _listed(self, part: str, fit: Fit, with_notes: bool) -> Listed:
        """Return the blocks as they were read. Of one name, only those of the best rank count."""
        listed = list(
            self._toml_blocks((lambda name: fit.holds(part, slug(name))) if part else None)
        )
        for source in self._notes_naming(part, fit) if with_notes else ():
            blocks = self._note(source).blocks
            listed += [(source, each) for each in blocks if each.standing is not Standing.REFERENCE]
        best: dict[str, tuple[bool, int]] = {}
        for source, each in listed:
            rank = _rank(source, each)
            best[slug(each.name)] = min(rank, best.get(slug(each.name), rank))
        return [(s, each) for s, each in listed if _rank(s, each) == best[slug(each.name)]]

    def _with_id(self, who: str) -> Listed:
        if who not in self._by_id and not self._has_indexed_all:
            listed = self._listed(who, Fit.WHOLE, with_notes=True)
            self._by_id[who] = by_id(listed).get(who, [])
        return self._by_id.get(who, [])

    def stock(self, name: str) -> list[Equipment]:
        """Return the weapons and armor of that name, in the order of their files."""
        if len(self._read_notes) == len(self._notes):
            return self._all_stock.get(stock_name(name), [])
        tabled = (
            source
            for source, text in self._searchable.items()
            if _lists_stock(source, text) and has_words(text, slug(name))
        )
        return self._stock_in(tabled).get(stock_name(name), [])

    @cached_property
    def _all_stock(self) -> dict[str, list[Equipment]]:
        return self._stock_in(self._notes)

    def _stock_in(self, sources: Iterable[str]) -> dict[str, list[Equipment]]:
        return stock_by_name(each for source in sources for each in self._note(source).stock)

    def file_names(self) -> list[str]:
        return [os.path.splitext(os.path.basename(source))[0] for source in self._note_paths]

    def names(self, with_notes: bool) -> list[str]:
        """Return everyone's name, reading as little of the TOML as it can.

        The notes' names are for a menu, which cannot wait for all of a large vault.
        """
        seen: list[str] = []

        def unwanted(name: str) -> bool:
            seen.append(name)
            return False

        read = [written.name for _, written in self._toml_blocks(unwanted)]
        deadline = time.monotonic() + _SECONDS_FOR_NAMES
        for source in self._notes if with_notes else ():
            if time.monotonic() > deadline and not self.has_few_notes:
                break
            blocks = self._note(source).blocks
            read += [each.name for each in blocks if each.standing < Standing.DOUBTFUL]
        return [*read, *seen]

    def _toml_blocks(self, wanted: Callable[[str], bool] | None) -> Listed:
        if self._whole_toml is None:
            if wanted and sum(map(len, self._toml.values())) > _READ_WHOLE:
                return list(self._read_toml(wanted))
            self._whole_toml = list(self._read_toml(None))
        return self._whole_toml

    def _read_toml(self, wanted: Callable[[str], bool] | None) -> Iterator[tuple[str, Parsed]]:
        for source, data in list(self._toml.items()):
            try:
                blocks = read_source(data, source, self._usual, wanted=wanted).blocks
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
                del self._toml[source]
            else:
                yield from ((source, block) for block in blocks)

    @cached_property
    def _notes(self) -> dict[str, bytes]:
        return self._load(self._note_paths)

    @cached_property
    def _searchable(self) -> dict[str, str]:
        # A note may be named by its file alone.
        return {
            source: f"{searchable(data)}\n{slug(os.path.basename(source))}"
            for source, data in self._notes.items()
        }

    def _notes_naming(self, part: str, fit: Fit) -> list[str]:
        if not part:
            return list(self._notes)
        return [
            source
            for source, text in self._searchable.items()
            if has_words(text, part)
            and (self.has_few_notes or not source.endswith(".md") or may_name(text, part, fit))
        ]

    def _note(self, source: str) -> ParsedFile:
        if source not in self._read_notes:
            data = self._notes[source]
            # Plugins and other programs keep JSON too, and much of it has a name.
            data = data if not source.lower().endswith(".json") or has_json_stat(data) else b""
            try:
                self._read_notes[source] = read_source(data, source, self._usual)
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
                self._read_notes[source] = ParsedFile()
            for fault in self._read_notes[source].faults:
                if fault.standing < Standing.DOUBTFUL:
                    self._skip(fault.error)
        return self._read_notes[source]

    def _load(self, paths: dict[str, str]) -> dict[str, bytes]:
        files = {}
        for source, path in paths.items():
            try:
                files[source] = read_input(path)
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
        return files

    def _walk(self, path: str, name: str, seen: set[str]) -> Iterator[tuple[str, str]]:
        folder = os.path.realpath(path)
        if os.path.islink(path) and not os.path.exists(folder):
            self._warn(f"Skipped {clean(path)}: it is a link that leads nowhere.")
        if folder in seen or not os.path.isdir(folder):
            return
        seen.add(folder)
        try:
            with os.scandir(folder) as listed:
                # Editors and macOS leave hidden twins beside real files.
                entries = {each.name: each for each in listed if not each.name.startswith(".")}
            for own, entry in sorted(entries.items()):
                if entry.is_dir():
                    yield from self._walk(entry.path, f"{name}/{own}", seen)
                elif own.lower().endswith((".toml", *NOTES)) and entry.is_file():
                    yield f"{name}/{own}", entry.path
                elif own.lower().endswith(".toml"):
                    self._warn(f"Skipped {clean(entry.path)}: it is not an ordinary file.")
                elif own.lower().endswith(WORKBOOKS):
                    self.workbooks.append(f"{name}/{own}")
        except OSError as error:
            self._warn(f"Skipped {clean(folder)}: {error.strerror}.")


def _is_note(source: str) -> bool:
    return source.lower().endswith(NOTES)


def _rank(source: str, parsed: Parsed) -> tuple[bool, int]:
    """Put a kept block first, then other TOML, a note's rows and lines, and its free layouts."""
    by_file = 2 if _is_note(source) else 0 if source.startswith(f"{KEPT}/") else 1
    return parsed.standing is Standing.LOOSE, by_file


def _lists_stock(source: str, text: str) -> bool:
    if not source.lower().endswith(".md"):
        return any(word in text for word in _STOCK_WORDS)
    return ("|" in text or "\t" in text) and bool(re.search(_STOCK_HEADER, text))
