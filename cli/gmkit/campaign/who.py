"""Finds the characters that a WHO names."""

import os
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, TextIO

from gmkit import limits
from gmkit.campaign.store import Campaign, read_input
from gmkit.errors import InputError
from gmkit.games.common.block import Block, stand_in
from gmkit.reading.choosing import Usual
from gmkit.record import Record
from gmkit.words import as_text, clean, listing, quote, slug, suggest

if TYPE_CHECKING:
    from gmkit.campaign.bestiary import Folder

SCENE, BESTIARY, SAMPLES = "scene", "bestiary", "samples"
PLACES = (SCENE, BESTIARY, SAMPLES)


class Found(Record):
    block: Block
    origin: str = ""
    """`scene`, or the file that it came from."""
    several: bool = False
    """Whether one word named others too."""
    warnings: Sequence[str] = ()

    @property
    def in_scene(self) -> bool:
        return self.origin == SCENE


class Finder:
    def __init__(
        self, campaign: Campaign, stdin: TextIO | None, usual: Usual, warn: Callable[[str], None]
    ) -> None:
        self._stdin = stdin
        self._campaign, self._usual, self._warn = campaign, usual, warn
        # Kept, since a pipe cannot be read twice and a command may be run again under the lock.
        self._read: dict[str, list[Found]] = {}
        self._folders: dict[str, Folder] = {}
        self._bytes = self._blocks = 0

    def place(self, name: str, word: str = "") -> list[Found]:
        """Everyone there; given a word, at least all those that it could name."""
        if name == SCENE:
            return [Found(block, SCENE) for block in self._campaign.scene.characters.values()]
        if name not in self._folders:
            from gmkit.campaign import bestiary

            own = os.path.join(self._campaign.folder, BESTIARY)
            path = own if name == BESTIARY else bestiary.SAMPLES
            self._folders[name] = bestiary.Folder(path, self._usual, self._warn)
        start = slug(word) if word and not is_pattern(word) else ""
        blocks = self._folders[name].blocks(
            (lambda who: slug(who).startswith(start)) if start else None
        )
        return [Found(block, source, warnings=warnings) for source, (block, warnings) in blocks]

    def find(self, word: str, exact_first: Sequence[str] = ()) -> list[Found]:
        """`exact_first` names the places to search for the exact name before any prefix."""
        found = self.mentioned(self._find(word, exact_first))
        return [each._replace(several=True) for each in found] if len(found) > 1 else found

    def piped(self) -> list[Found]:
        """The blocks on standard input, if it is not a terminal; there may be none."""
        return (
            [] if self._stdin is None or self._stdin.isatty() else self.mentioned(self._file("-"))
        )

    def mentioned(self, found: list[Found]) -> list[Found]:
        """Passes on the warnings of those who are used, and not of the whole bestiary."""
        for each in found:
            for warning in each.warnings:
                self._warn(warning)
        return found

    def _find(self, word: str, exact_first: Sequence[str]) -> list[Found]:
        if not word.strip(" ,"):
            raise InputError("A WHO cannot be empty. Give a name, a file, - or pc.")
        if "," in word and not os.path.exists(word) and not self._is_one_name(word):
            pieces = filter(None, map(str.strip, word.split(",")))
            return [each for piece in pieces for each in self._find(piece, exact_first)]
        if word == "-" or word.lower().endswith(".toml") or _is_path(word):
            if found := self._file(word):
                return found
            raise InputError(f"{_source(word)} is empty: there is no stat block in that input.")
        if word.strip().lower() == "pc":
            return [Found(stand_in(""))]
        word = as_text(word)
        limits.NAME.check(len(word), quote(word))
        for place in () if is_pattern(word) else exact_first:
            if exact := [each for each in self.place(place, word) if each.block.id == slug(word)]:
                return match(word, exact)
        for place in PLACES:
            if found := match(word, self.place(place, word)):
                return found
        raise self._unknown(word)

    def _is_one_name(self, word: str) -> bool:
        """Whether its commas are part of a name, as in `Smith, the Elder`."""
        ids = self._campaign.scene.characters
        listed = all(any(who.startswith(slug(piece)) for who in ids) for piece in word.split(","))
        return any(
            "," in each.block.name and each.block.id == slug(word)
            for place in ((SCENE,) if listed else PLACES)
            for each in self.place(place, word)
        )

    def _file(self, path: str) -> list[Found]:
        if path not in self._read:
            from gmkit.reading.statblocks import read_blocks

            data = (
                _read_stdin(self._stdin, self._bytes)
                if path == "-"
                else read_input(path, self._bytes)
            )
            blocks = read_blocks(data, _source(path), self._usual, self._blocks)
            self._bytes, self._blocks = self._bytes + len(data), self._blocks + len(blocks)
            self._read[path] = [
                Found(block, _source(path), len(blocks) > 1, warnings) for block, warnings in blocks
            ]
        return self._read[path]

    def _unknown(self, word: str) -> InputError:
        hint = ""
        # The name may be there, but misread.
        self.mentioned(self.place(BESTIARY))
        for place in PLACES:
            hint = hint or suggest(slug(word), [each.block.id for each in self.place(place)])
        if os.path.isfile(word):
            hint = f" For the file, write ./{clean(word)}"
        return InputError(
            f"No one in the scene, the bestiary or the samples is called {quote(word)}."
            + (hint or " See 'gmkit scene' and 'gmkit npc list'.")
        )


def is_pattern(word: str) -> bool:
    return "*" in word or "?" in word


def match(word: str, among: Iterable[Found]) -> list[Found]:
    """Those that fit a pattern; or the one with that name, else the one that begins so."""
    ids = [(each.block.id, each) for each in among]
    if is_pattern(word) and not any(each.block.name.lower() == word.lower() for _, each in ids):
        pattern = slug(word, keep="*?")
        return [each._replace(several=True) for who, each in ids if fnmatchcase(who, pattern)]
    wanted = slug(word)
    found = [each for who, each in ids if who == wanted]
    if len(found) > 1:
        files = listing(dict.fromkeys(each.origin for each in found), "and")
        raise InputError(f"{quote(word)} names {len(found)} blocks, in {files}. Rename one.")
    found = found or [each for who, each in ids if who.startswith(wanted)]
    if len(found) > 1:
        candidates = listing((each.block.id for each in found), most=20)
        raise InputError(f"{quote(word)} could be {candidates}. Name one, or all as '{wanted}*'.")
    return found


def _is_path(word: str) -> bool:
    return ("/" in word or os.sep in word) and os.path.exists(word)


def _source(path: str) -> str:
    return "standard input" if path == "-" else clean(path)


def _read_stdin(stdin: TextIO | None, already: int) -> bytes:
    try:
        data = stdin.buffer.read(limits.INPUT_BYTES.most + 1) if stdin else b""
    except OSError as error:
        raise InputError(f"Cannot read standard input: {error.strerror}.") from None
    limits.INPUT_BYTES.check(already + len(data or b""), "Standard input")
    return data or b""
