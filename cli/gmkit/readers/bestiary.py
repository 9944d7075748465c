"""A folder of stat blocks and notes, in which the index finds a name."""

import os
from collections.abc import Iterator
from functools import cached_property

from gmkit.errors import InputError, Warn
from gmkit.games.common.importers import Equipment, stock_name
from gmkit.language.game_choice import UsualGames
from gmkit.language.who import KEPT, Fit
from gmkit.readers.files import NOTES, WORKBOOKS
from gmkit.readers.index import Index, Progress, Store
from gmkit.readers.library import Entry, Library
from gmkit.readers.parsed import ArmorLookup, BlockLookup, ParsedBlock
from gmkit.readers.summaries import Summary
from gmkit.words import clean

_MOST_FAULTS = 5
_STAND_IN = 3
"""The rank of a block that only changes its namesake, if it has one."""

Address = tuple[str, int]
"""A file, and a character's position in it."""


class _Catalogue:
    """Where each name is, in some of a folder's files."""

    def __init__(self, summaries: dict[str, Summary]) -> None:
        best_ranks: dict[str, int] = {}
        ranked = []
        self.stock: dict[str, list[str]] = {}
        for source, summary in summaries.items():
            for position, listed in enumerate(summary.characters):
                rank = _STAND_IN if listed.stands_in else _rank(source)
                best_ranks[listed.id] = min(rank, best_ranks.get(listed.id, rank))
                ranked.append(((source, position), listed.id, rank))
            for name in summary.stock_names:
                self.stock.setdefault(name, []).append(source)
        self.characters = {at: who for at, who, rank in ranked if rank == best_ranks[who]}
        """The id at each address. Of one id, only those of the best rank count."""
        self.faulty = [one for one in summaries.values() if one.error or one.faults]
        self.foreign = [one for one in summaries.values() if one.passed_over]

    @cached_property
    def by_id(self) -> dict[str, list[Address]]:
        addresses: dict[str, list[Address]] = {}
        for address, who in self.characters.items():
            addresses.setdefault(who, []).append(address)
        return addresses


class Folder:
    """A bad file or row is skipped with a warning: it must not hide the rest."""

    def __init__(
        self,
        path: str,
        usual: UsualGames,
        warn: Warn,
        later: BlockLookup,
        armor: ArmorLookup,
        progress: Progress,
        store: Store | None = None,
        *,
        with_kept: bool = True,
    ) -> None:
        self.library = Library(self._with_id, later, armor)
        self._warn = warn
        self.workbooks: list[str] = []
        walked = self._walk(path, os.path.basename(path), set())
        paths = {clean(source): file for source, file in walked}
        self._index = Index(paths, usual, warn, store, progress)
        sources = [source for source in paths if with_kept or not _is_kept(source)]
        self._toml_sources = [source for source in sources if not _is_note(source)]
        self._note_sources = [source for source in sources if _is_note(source)]
        self.has_notes = bool(self._note_sources)
        self._entries: dict[Address, Entry] = {}
        self._stock: dict[str, dict[str, list[Equipment]]] = {}
        self._faults: set[str] = set()

    @cached_property
    def _toml_summaries(self) -> dict[str, Summary]:
        summaries = self._index.summaries(self._toml_sources)
        for summary in summaries.values():
            self._tell_faults(summary)
        return summaries

    @cached_property
    def _toml(self) -> _Catalogue:
        return _Catalogue(self._toml_summaries)

    @cached_property
    def _everything(self) -> _Catalogue:
        return _Catalogue(self._toml_summaries | self._index.summaries(self._note_sources))

    def _catalogue(self, with_notes: bool) -> _Catalogue:
        return self._everything if with_notes and self.has_notes else self._toml

    def ids(self, *, with_notes: bool = True) -> list[str]:
        return list(dict.fromkeys(self._catalogue(with_notes).characters.values()))

    def blocks(
        self, part: str = "", fit: Fit = Fit.START, *, with_notes: bool = True
    ) -> list[tuple[str, ParsedBlock]]:
        """Return the blocks whose ids a word fits in this way."""
        catalogue = self._catalogue(with_notes)
        self._tell_faults_near(part, catalogue)
        finished = []
        for address, who in catalogue.characters.items():
            if part in who and fit.holds(part, who):
                try:
                    entry = self._entry(address)
                    parsed = self.library.finished(entry.source, entry.parsed)
                    finished.append((entry.source, parsed))
                except InputError as error:
                    self._skip(str(error))
        self._index.save()
        return finished

    def _entry(self, address: Address) -> Entry:
        if address not in self._entries:
            self._entries[address] = Entry(address[0], self._index.character(*address))
        return self._entries[address]

    def _with_id(self, who: str) -> list[Entry]:
        catalogue = self._catalogue(with_notes=True)
        if who not in catalogue.by_id:
            self._tell_faults_near(who, catalogue)
        return [self._entry(address) for address in catalogue.by_id.get(who, ())]

    def stock(self, name: str) -> list[Equipment]:
        """Return the weapons and armor of that name, in the order of their files."""
        from gmkit.readers.armory import stock_by_name

        catalogue, wanted = self._catalogue(with_notes=True), stock_name(name)
        if wanted not in catalogue.stock:
            self._tell_faults_near(wanted, catalogue)
        rows = []
        for source in catalogue.stock.get(wanted, ()):
            if source not in self._stock:
                self._stock[source] = stock_by_name(self._index.stock(source))
            rows += self._stock[source][wanted]
        return rows

    def passed_over(self, who: str) -> list[str]:
        """Return the remarks on other games' stats, from the notes that have the words of an id."""
        summaries = self._catalogue(with_notes=True).foreign
        return [remark for one in summaries if _mentions(one, who) for remark in one.passed_over]

    def _tell_faults_near(self, part: str, catalogue: _Catalogue) -> None:
        """Warn of the files in which a name may stand, unread."""
        for summary in catalogue.faulty:
            if _mentions(summary, part):
                self._tell_faults(summary)

    def _tell_faults(self, summary: Summary) -> None:
        if summary.error:
            self._warn(f"Skipped a file. {summary.error}")
        for fault in summary.faults:
            self._skip(fault)

    def _skip(self, fault: str) -> None:
        """Warn of the first few faults. A vault for another game or edition may have hundreds."""
        self._faults.add(fault)
        if len(self._faults) <= _MOST_FAULTS:
            self._warn(f"Skipped: {fault}")
        else:
            self._warn("More blocks were skipped. To check one note: gmkit npc show FILE")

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


def _is_kept(source: str) -> bool:
    return source.startswith(f"{KEPT}/")


def _rank(source: str) -> int:
    """Put a kept copy first, then other TOML, and then notes."""
    if _is_note(source):
        return 2
    return 0 if _is_kept(source) else 1


def _mentions(summary: Summary, part: str) -> bool:
    return all(f"-{word}" in summary.words for word in part.split("-"))
