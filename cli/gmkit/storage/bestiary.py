"""Folders of stat blocks, and the weapon and armor tables that equip them."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from unicodedata import normalize

from gmkit.errors import InputError
from gmkit.games import game_of
from gmkit.games.common.block import Block, Keys
from gmkit.games.common.importers import Equipment, stock_name, without_remark
from gmkit.storage.campaign import KEPT, NOTES, WORKBOOKS, read_input
from gmkit.storage.inputs import read_source
from gmkit.storage.readers.blocks import build
from gmkit.storage.readers.decoding import decode
from gmkit.storage.readers.game_choice import UsualGames
from gmkit.storage.readers.keys import has_json_stat, sort_keys
from gmkit.storage.readers.toml_blocks import ParsedBlock, ParsedFile
from gmkit.words import STROKED, clean, slug

_READ_WHOLE = 20_000
"""A folder of up to this many bytes is quick to read whole, which finds every fault in it."""
_STOCK_WORDS = ("weapon", "rated", "dm", "damage", "shot", "burst", "auto", "strike")
"""Every table of weapons or armor has one of these in its header."""

Listed = list[tuple[str, ParsedBlock]]
"""Blocks, each with its file's name."""


class Folder:
    """One bad file is skipped with a warning: it must not hide the rest."""

    def __init__(self, path: str, usual: UsualGames, warn: Callable[[str], None]) -> None:
        self._usual, self._warn = usual, warn
        self.workbooks: list[str] = []
        paths = {
            clean(name): file for name, file in self._walk(path, os.path.basename(path), set())
        }
        self._note_paths = {name: file for name, file in paths.items() if _is_note(name)}
        self._toml = self._load({name: file for name, file in paths.items() if not _is_note(name)})
        self.has_notes = bool(self._note_paths)
        self._whole_toml: Listed | None = None
        self._read_notes: dict[str, ParsedFile] = {}

    def blocks(self, start: str = "", with_notes: bool = True) -> Listed:
        """Return at least the blocks whose ids start so.

        Of one name, a kept block wins, and then TOML.
        """
        listed = self._toml_blocks((lambda name: slug(name).startswith(start)) if start else None)
        if with_notes:
            notes = self._notes_with(start)
            listed = listed + [(note, each) for note in notes for each in self._note(note).blocks]
        best: dict[str, int] = {}
        for source, (block, _) in listed:
            best[block.id] = min(_rank(source), best.get(block.id, _rank(source)))
        return [(source, each) for source, each in listed if _rank(source) == best[each.block.id]]

    def stock(self, name: str) -> list[Equipment]:
        """Return the weapons and armor of that name, in the order of their files."""
        if len(self._read_notes) == len(self._notes):
            return self._all_stock.get(stock_name(name), [])
        tabled = (source for source in self._notes_with(name) if self._lists_stock(source))
        return self._stock_in(tabled).get(stock_name(name), [])

    @cached_property
    def _all_stock(self) -> dict[str, list[Equipment]]:
        return self._stock_in(self._notes)

    def _stock_in(self, sources: Iterable[str]) -> dict[str, list[Equipment]]:
        by_name: dict[str, list[Equipment]] = {}
        for source in sources:
            for each in self._note(source).stock:
                by_name.setdefault(stock_name(each.entry["name"]), []).append(each)
        return by_name

    def names(self, with_notes: bool) -> list[str]:
        """Return everyone's name, reading as little of the TOML as it can."""
        seen: list[str] = []

        def unwanted(name: str) -> bool:
            seen.append(name)
            return False

        read = [written.block.name for _, written in self._toml_blocks(unwanted)]
        if with_notes:
            for source in self._notes:
                read += [written.block.name for written in self._note(source).blocks]
        return [*read, *seen]

    def _toml_blocks(self, wanted: Callable[[str], bool] | None) -> Listed:
        if self._whole_toml is None:
            if wanted and sum(map(len, self._toml.values())) > _READ_WHOLE:
                return list(self._read_toml(wanted))
            self._whole_toml = list(self._read_toml(None))
        return self._whole_toml

    def _read_toml(self, wanted: Callable[[str], bool] | None) -> Iterator[tuple[str, ParsedBlock]]:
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
        return {source: _letters(data) for source, data in self._notes.items()}

    def _notes_with(self, name: str) -> list[str]:
        """Return the notes that hold each word of the name; with no name, all."""
        sources = list(self._notes)
        if not name:
            return sources
        for word in slug(name).split("-"):
            if word.isascii():
                sources = [source for source in sources if word in self._searchable[source]]
        return sources

    def _lists_stock(self, source: str) -> bool:
        return any(word in self._searchable[source] for word in _STOCK_WORDS)

    def _note(self, source: str) -> ParsedFile:
        if source not in self._read_notes:
            data = self._notes[source]
            # Plugins and other programs keep JSON too, and much of it has a name.
            data = data if not source.lower().endswith(".json") or has_json_stat(data) else b""
            try:
                self._read_notes[source] = read_source(data, source, self._usual)
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
                self._read_notes[source] = ParsedFile([])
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


def _rank(source: str) -> int:
    return 2 if _is_note(source) else 0 if source.startswith(f"{KEPT}/") else 1


def _letters(data: bytes) -> str:
    """Reduce a file to letters as an id spells them, to rule out quickly that a name is in it."""
    if not data.isascii():
        try:
            text = decode(data, "").casefold()
        except InputError:
            text = data.decode("cp1252", "ignore")
        for stroked, letter in STROKED.items():
            text = text.replace(stroked, letter)
        data = normalize("NFKD", text).encode("ascii", "ignore")
    return data.lower().translate(None, b"\0'*_.`").decode()


class Armory:
    def __init__(
        self, own: Iterable[Equipment], elsewhere: Callable[[str], Iterable[Equipment]]
    ) -> None:
        """`elsewhere` gives at least the bestiary's stock of a name. The `own` comes before it."""
        self._elsewhere, self._asked = elsewhere, set[str]()
        self._entries: dict[tuple[str, str, str], Keys] = {}
        self._take(own)

    def equipped(self, block: Block) -> Block:
        importer, table = game_of(block).importer(), block.table()
        after = importer.equip(table, partial(self._entry, block.system)) if importer else table
        if after == table:
            return block
        return build(sort_keys(after, block.system), block.kind, block.system)

    def _entry(self, system: str, kind: str, name: str) -> Keys | None:
        wanted = system, kind, stock_name(name)
        if wanted not in self._entries and name not in self._asked:
            self._asked.add(name)
            self._take(self._elsewhere(without_remark(name)[0]))
        return self._entries.get(wanted)

    def _take(self, stock: Iterable[Equipment]) -> None:
        for system, kind, entry in stock:
            self._entries.setdefault((system, kind, stock_name(entry["name"])), entry)
