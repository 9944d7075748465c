"""A folder of stat blocks and notes, of which a lookup reads only what it must."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from functools import cached_property

from gmkit.errors import InputError, Warn
from gmkit.games.common.importers import Equipment, stock_name
from gmkit.language.game_choice import UsualGames
from gmkit.language.keys import has_json_stat
from gmkit.language.who import KEPT, Fit
from gmkit.readers.armory import stock_by_name
from gmkit.readers.files import NOTES, WORKBOOKS, read_input
from gmkit.readers.layouts import read_source
from gmkit.readers.library import Entry, Library, by_id
from gmkit.readers.parsed import ArmorLookup, BlockLookup, ParsedBlock, ParsedFile, is_reference
from gmkit.readers.search import has_words, may_name, searchable
from gmkit.readers.toml_blocks import NameFilter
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
        self._usual = usual
        self._warn = warn
        self.workbooks: list[str] = []
        self._note_paths: dict[str, str] = {}
        toml_paths: dict[str, str] = {}
        for source, file in self._walk(path, os.path.basename(path), set()):
            if not with_kept and source.startswith(f"{KEPT}/"):
                continue
            paths = self._note_paths if _is_note(source) else toml_paths
            paths[clean(source)] = file
        self._toml = self._load(toml_paths)
        self.has_notes = bool(self._note_paths)
        self.has_few_notes = len(self._note_paths) <= _FEW_NOTES
        self._whole_toml: list[Entry] | None = None
        self._read_notes: dict[str, ParsedFile] = {}
        self._by_id: dict[str, list[Entry]] = {}
        self._has_indexed_all = False
        self._faults: set[str] = set()

    def blocks(
        self, part: str = "", fit: Fit = Fit.START, *, with_notes: bool = True
    ) -> list[tuple[str, ParsedBlock]]:
        """Return at least the blocks whose ids a word fits in this way."""
        entries = self._entries(part, fit, with_notes=with_notes)
        if not part and with_notes:
            self._by_id = by_id(entries)
            self._has_indexed_all = True
        finished = []
        for entry in entries:
            source, parsed = entry.source, entry.parsed
            try:
                if isinstance(parsed, ParsedBlock) or fit.holds(part, slug(parsed.name)):
                    finished.append((source, self.library.finished(source, parsed)))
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

    def _entries(self, part: str, fit: Fit, *, with_notes: bool) -> list[Entry]:
        """Return the blocks as they were read. Of one name, only those of the best rank count."""

        def is_wanted(name: str) -> bool:
            return fit.holds(part, slug(name))

        entries = list(self._toml_entries(is_wanted if part else None))
        if with_notes:
            for source in self._notes_naming(part, fit):
                entries += self._note_entries(source)
        best_ranks = {}
        for who, namesakes in by_id(entries).items():
            best_ranks[who] = min(map(_rank, namesakes))
        return [entry for entry in entries if _rank(entry) == best_ranks[slug(entry.parsed.name)]]

    def _with_id(self, who: str) -> list[Entry]:
        if who not in self._by_id and not self._has_indexed_all:
            entries = self._entries(who, Fit.WHOLE, with_notes=True)
            self._by_id[who] = by_id(entries).get(who, [])
        return self._by_id.get(who, [])

    def stock(self, name: str) -> list[Equipment]:
        """Return the weapons and armor of that name, in the order of their files."""
        if len(self._read_notes) == len(self._notes):
            return self._all_stock.get(stock_name(name), [])
        words = slug(name)
        tabled = [
            source
            for source, text in self._searchable.items()
            if has_words(text, words) and _lists_stock(source, text)
        ]
        return self._stock_in(tabled).get(stock_name(name), [])

    @cached_property
    def _all_stock(self) -> dict[str, list[Equipment]]:
        return self._stock_in(self._notes)

    def _stock_in(self, sources: Iterable[str]) -> dict[str, list[Equipment]]:
        stock: list[Equipment] = []
        for source in sources:
            stock += self._note(source).stock
        return stock_by_name(stock)

    def file_names(self) -> list[str]:
        return [os.path.splitext(os.path.basename(source))[0] for source in self._note_paths]

    def names(self, with_notes: bool) -> list[str]:
        """Return everyone's name, reading as little of the TOML as it can.

        The notes' names are for a menu, which cannot wait for all of a large vault.
        """
        skipped: list[str] = []

        def note_and_skip(name: str) -> bool:
            skipped.append(name)
            return False

        entries = list(self._toml_entries(note_and_skip))
        if with_notes:
            deadline = time.monotonic() + _SECONDS_FOR_NAMES
            for source in self._notes:
                if time.monotonic() > deadline and not self.has_few_notes:
                    break
                entries += self._note_entries(source)
        return [entry.parsed.name for entry in entries] + skipped

    def _toml_entries(self, wanted: NameFilter | None) -> list[Entry]:
        if self._whole_toml is None:
            if wanted and sum(map(len, self._toml.values())) > _READ_WHOLE:
                return list(self._read_toml(wanted))
            self._whole_toml = list(self._read_toml(None))
        return self._whole_toml

    def _read_toml(self, wanted: NameFilter | None) -> Iterator[Entry]:
        for source, data in list(self._toml.items()):
            try:
                contents = read_source(data, source, self._usual, wanted=wanted)
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
                del self._toml[source]
                continue
            for parsed in contents.blocks:
                yield Entry(source, parsed)

    def _note_entries(self, source: str) -> list[Entry]:
        """Return a note's own characters. An encounter adds no one to the bestiary."""
        blocks = self._note(source).blocks
        return [Entry(source, parsed) for parsed in blocks if not is_reference(parsed)]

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
            self._read_notes[source] = self._read_note(source)
        return self._read_notes[source]

    def _read_note(self, source: str) -> ParsedFile:
        data = self._notes[source]
        # Plugins and other programs keep JSON too, and much of it has a name.
        if source.lower().endswith(".json") and not has_json_stat(data):
            return ParsedFile()
        try:
            contents = read_source(data, source, self._usual)
        except InputError as error:
            self._warn(f"Skipped a file. {error}")
            return ParsedFile()
        for fault in contents.faults:
            if not fault.in_encounter:
                self._skip(fault.error)
        return contents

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
                entries = sorted(listed, key=lambda entry: entry.name)
            for entry in entries:
                # Editors and macOS leave hidden twins beside real files.
                if entry.name.startswith("."):
                    continue
                source = f"{name}/{entry.name}"
                if entry.is_dir():
                    yield from self._walk(entry.path, source, seen)
                elif source.lower().endswith((".toml", *NOTES)) and entry.is_file():
                    yield source, entry.path
                elif source.lower().endswith(".toml"):
                    self._warn(f"Skipped {clean(entry.path)}: it is not an ordinary file.")
                elif source.lower().endswith(WORKBOOKS):
                    self.workbooks.append(source)
        except OSError as error:
            self._warn(f"Skipped {clean(folder)}: {error.strerror}.")


def _is_note(source: str) -> bool:
    return source.lower().endswith(NOTES)


def _rank(entry: Entry) -> int:
    """Put a kept copy first, then other TOML, and then notes."""
    if _is_note(entry.source):
        return 2
    return 0 if entry.source.startswith(f"{KEPT}/") else 1


def _lists_stock(source: str, text: str) -> bool:
    if not source.lower().endswith(".md"):
        return any(word in text for word in _STOCK_WORDS)
    return ("|" in text or "\t" in text) and bool(re.search(_STOCK_HEADER, text))
