"""Finds the characters that a WHO names."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import TYPE_CHECKING, TextIO

from gmkit import limits
from gmkit.errors import AmbiguousError, InputError, UnknownNameError
from gmkit.fight.order import on_screen
from gmkit.fight.scene import Scene
from gmkit.fight.short_names import GROUPS, SIDES, by_handle, by_short_name, has_tail
from gmkit.games.common.block import Block, stand_in
from gmkit.games.common.fields import HouseRules
from gmkit.readers.blocks import weapon_warnings
from gmkit.readers.files import KEPT, NOTES, SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.readers.game_choice import UsualGames
from gmkit.record import Record, replace
from gmkit.storage.campaign import Campaign
from gmkit.words import as_text, clean, listing, quote, slug, suggest

if TYPE_CHECKING:
    from gmkit.readers.armory import Armory
    from gmkit.readers.bestiary import Folder
    from gmkit.readers.inputs import Inputs

SCENE, BESTIARY, SAMPLES = "scene", "bestiary", "samples"
LEFT = "those who have left"
PLACES = (SCENE, BESTIARY, SAMPLES)
_SAMPLES = os.path.join(os.path.dirname(os.path.dirname(__file__)), SAMPLES)


class Match(Record):
    block: Block
    origin: str = ""
    """`scene`, or the file that it came from."""
    several: bool = False
    """Whether one word named others too."""
    warnings: Sequence[str] = ()
    grouped: bool = False
    """Whether it came by a group or range, which in a contest leaves out those who are out."""
    is_named_as_down: bool = False

    @property
    def in_scene(self) -> bool:
        return self.origin == SCENE

    @property
    def is_kept(self) -> bool:
        return self.origin.startswith(f"{KEPT}/")

    @property
    def is_sample(self) -> bool:
        return self.origin.startswith(f"{SAMPLES}/")

    @property
    def is_piped(self) -> bool:
        return self.origin == "standard input" or self.origin.startswith("/dev/")

    @property
    def is_named_file(self) -> bool:
        """Whether it came from a file or a pipe that the command named, and not by a name."""
        is_in_a_folder = self.origin.startswith((f"{BESTIARY}/", f"{SAMPLES}/"))
        return not (is_in_a_folder or self.origin in (SCENE, LEFT))


Lookup = Callable[[str], list[Match]]


class Finder:
    def __init__(
        self,
        campaign: Campaign,
        stdin: TextIO | None,
        usual: UsualGames,
        house: Callable[[], HouseRules],
        warn: Callable[[str], None],
    ) -> None:
        self._campaign, self._stdin, self._usual, self._warn = campaign, stdin, usual, warn
        self._house = house
        self._has_kept = True
        self._without_kept: Finder | None = None
        self._inputs: Inputs | None = None
        self._folders: dict[str, Folder | None] = {}
        self._armories: dict[int, Armory] = {}
        """By how much stock the inputs had when it was made."""

    @property
    def has_read_pipe(self) -> bool:
        return self._inputs is not None and self._inputs.has_read("-")

    def without_kept(self) -> "Finder":
        """Return a finder to which the GM's own blocks are not hidden by kept copies."""
        if self._without_kept is None:
            from copy import copy

            self._without_kept = copy(self)
            self._without_kept._has_kept, self._without_kept._folders = False, {}
        return self._without_kept

    def with_handles(self, scene: Scene) -> Scene:
        """Give a handle to whoever lacks one."""
        if len(scene.handles) == len(scene.characters):
            return scene
        from gmkit.fight.handles import with_handles

        return with_handles(scene, self.template_ids())

    def by_handle(self, word: str) -> list[Match]:
        """Return whoever in the scene is shown with this handle."""
        named = by_handle(self._scene_with_handles(), word)
        return [Match(named.blocks[0], SCENE)] if named else []

    def template_ids(self, with_notes: bool = False) -> list[str]:
        """Return the ids outside the scene.

        Notes are slow to read, so they are left out unless asked for.
        """
        bestiary = self._folder(BESTIARY)
        return [*map(slug, bestiary.names(with_notes) if bestiary else ()), *_sample_ids()]

    def _folder(self, name: str) -> "Folder | None":
        if name not in self._folders:
            path = _SAMPLES if name == SAMPLES else os.path.join(self._campaign.folder, BESTIARY)
            self._folders[name] = None
            if not _is_empty(path):
                from gmkit.readers import bestiary

                armor = self.listed_armor if name == BESTIARY else lambda name: None
                later = partial(self._block_after, name)
                self._folders[name] = bestiary.Folder(
                    path, self._usual, self._warn, later, armor, with_kept=self._has_kept
                )
        return self._folders[name]

    def _block_after(self, place: str, name: str) -> Block | None:
        """Find a block by its whole name, in the places that come after this one."""
        folder = next(filter(None, map(self._folder, PLACES[PLACES.index(place) + 1 :])), None)
        return folder.library.block(name) if folder else None

    def place(
        self, name: str, word: str = "", with_notes: bool = True, anywhere: bool = False
    ) -> list[Match]:
        """Return at least everyone there whose id begins with the word, or has it `anywhere`."""
        if name == SCENE:
            scene = self._campaign.scene
            blocks = on_screen(scene) if is_pattern(word) else scene.characters.values()
            return [Match(block, SCENE) for block in blocks]
        start = slug(word) if word and not is_pattern(word) else ""
        if name == SAMPLES and not (
            anywhere or any(who.startswith(start) for who in _sample_ids())
        ):
            return []
        folder = self._folder(name)
        listed = folder.blocks(start, with_notes, anywhere) if folder else ()
        return [Match(parsed.block, source, warnings=parsed.warnings) for source, parsed in listed]

    def find(self, word: str, exact_first: Sequence[str] = ()) -> list[Match]:
        """Find whoever a word names.

        `exact_first` are places to try the exact name before any prefix.
        """
        found = self.mentioned(self._find(word, exact_first))
        return [replace(match, several=True) for match in found] if len(found) > 1 else found

    def kept(self, word: str = "") -> list[Match]:
        """Return at least those who are kept under an id that begins with the word."""
        return [match for match in self.place(BESTIARY, word, with_notes=False) if match.is_kept]

    def piped(self) -> list[Match]:
        """Return the blocks on standard input, if it is not a terminal; there may be none."""
        if self._stdin is None or self._stdin.isatty():
            return []
        return self.mentioned(self._file("-", may_be_empty=True))

    def mentioned(self, found: list[Match]) -> list[Match]:
        """Pass on the warnings of those who are used, and not of the whole bestiary."""
        ready = []
        for match in found:
            for warning in match.warnings:
                self._warn(warning)
            if not (match.origin in (SCENE, LEFT) or match.is_sample):
                match = replace(match, block=self.equipped(match.block))
            ready.append(match)
        return ready

    def warn_of_weapons(self, found: Iterable[Match]) -> None:
        """Warn of weapons in the GM's files that do not do what their names suggest."""
        for match in found:
            block, origin = match.block, match.origin
            # A pipe's blocks were warned of when they were made.
            if origin not in (SCENE, LEFT, "standard input") and block.system:
                for warning in weapon_warnings(block):
                    self._warn(f"{origin}, {clean(block.name)}: {warning}")

    def equipped(self, block: Block) -> Block:
        """Fill in the numbers of whatever gear the input's or the bestiary's tables list."""
        names_only = any(weapon.is_name_alone for weapon in block.weapons)
        if not (names_only or block.written().keys() & {"gear", "armor"}):
            return block
        armory = self._armory()
        return armory.equipped(block) if armory else block

    def listed_armor(self, name: str) -> int | None:
        """Return the number that a table gives an armor, in a game whose armor is a number."""
        armory = self._armory()
        return armory.armor(name) if armory else None

    def _armory(self) -> "Armory | None":
        folder = self._folder(BESTIARY)
        stock = self._inputs.stock if self._inputs else []
        if len(stock) not in self._armories and (stock or (folder and folder.has_notes)):
            from gmkit.readers.armory import Armory

            elsewhere = folder.stock if folder else lambda name: ()
            self._armories[len(stock)] = Armory(stock, elsewhere, self._warn)
        return self._armories.get(len(stock))

    def _find(self, word: str, exact_first: Sequence[str]) -> list[Match]:
        if not word.strip(" ,"):
            raise InputError("A WHO cannot be empty. Give a name, a file, - or pc.")
        path, _, heading = word.partition("#")
        is_part = heading and path.lower().endswith(NOTES) and not os.path.exists(word)
        if is_part and (os.path.isfile(path) or not self._named(word, exact_first)):
            return self._file(path, heading)
        if "," in word and not os.path.exists(word) and not self._is_one_name(word):
            return self._list(
                list(filter(None, map(str.strip, word.split(",")))),
                lambda piece: self._find(piece, exact_first),
                self._by_start,
            )
        if word == "-" or word.lower().endswith(".toml") or _is_path(word):
            return self._file(word)
        if word.strip().lower() == "pc":
            return [Match(stand_in())]
        word = as_text(word)
        limits.NAME.check(len(word), quote(word))
        if found := self._named(word, exact_first):
            return found
        if word.lower().endswith((*NOTES, *WORKBOOKS)):
            return self._file(word)
        # The quick search of notes can miss a name that odd markup breaks up.
        folder = self._folder(BESTIARY)
        everyone = self.place(BESTIARY) if folder and folder.has_few_notes else []
        if found := by_name(word, everyone) or self._by_later_word(word):
            return found
        raise self._unknown(word)

    def _by_later_word(self, word: str) -> list[Match]:
        """Find a template by its name from any word on, as `vorr` finds Captain Vorr."""
        for place in (BESTIARY, SAMPLES):
            templates = _distinct(self.place(place, word, anywhere=True))
            for exact in (True, False):
                found = [match for match in templates if has_tail(match.block.id, word, exact)]
                if len(found) > 1:
                    raise AmbiguousError(word, [match.block.id for match in found])
                if found:
                    return found
        return []

    def _list(self, pieces: Sequence[str], find: Lookup, as_name: Lookup) -> list[Match]:
        """Find each piece of a list.

        In `t1,3` the 3 is another copy, unless it is found `as_name`.
        """
        found: list[Match] = []
        stem, copies = "", False
        for piece in pieces:
            if stem and piece.replace("-", "").isdecimal() and not as_name(piece):
                piece, copies = stem + piece, True
            stem = re.sub(r"[\d-]*\d$", "", piece) if piece[-1].isdecimal() else ""
            stem += "-" if piece.startswith(f"{stem}-") and stem else ""
            if not (more := find(piece)):
                return []
            found += more
        return [replace(match, grouped=True) for match in found] if copies else found

    def _named(self, word: str, exact_first: Sequence[str]) -> list[Match]:
        """Try handles, then the scene, and only then the blocks outside it."""
        if is_pattern(word):
            return self._by_start(word)
        if found := self.exactly(word, exact_first) or self.by_handle(word):
            return found
        if not exact_first:
            return self.in_scene(word) or self._by_start(word)
        try:
            return self._by_start(word) or self._short(word)
        except AmbiguousError:
            if any(who.startswith(slug(word)) for who in self._campaign.scene.characters):
                raise
            if short := self._short(word):
                return short
            raise

    def in_scene(self, word: str) -> list[Match]:
        """Return whoever a word names in the scene, by handle first."""
        if "," in word and slug(word) not in self._campaign.scene.characters:
            return self._list(list(filter(None, word.split(","))), self.in_scene, lambda piece: [])
        if word.lower() in (*GROUPS, *SIDES):
            return self._short(word)
        return self.by_handle(word) or by_name(word, self.place(SCENE, word)) or self._short(word)

    def exactly(self, word: str, places: Sequence[str]) -> list[Match]:
        for place in places:
            if exact := [
                match for match in self.place(place, word) if match.block.id == slug(word)
            ]:
                return by_name(word, exact)
        return []

    def _by_start(self, word: str) -> list[Match]:
        return (
            by_name(word, self.place(SCENE, word))
            or by_name(word, self.place(BESTIARY, word))
            or by_name(word, self.place(SAMPLES, word))
        )

    def _scene_with_handles(self) -> Scene:
        return self.with_handles(self._campaign.scene)

    def _short(self, word: str) -> list[Match]:
        named = by_short_name(self._scene_with_handles(), word, self._house)
        if named is None:
            return []
        is_down = word.strip().lower() == "down"
        return [
            Match(block, SCENE, several=named.group, grouped=named.group, is_named_as_down=is_down)
            for block in named.blocks
        ]

    def _is_one_name(self, word: str) -> bool:
        """Tell whether its commas are part of a name, as in `Smith, the Elder`."""
        ids = self._campaign.scene.characters
        listed = all(any(who.startswith(slug(piece)) for who in ids) for piece in word.split(","))
        return any(
            "," in match.block.name and match.block.id == slug(word)
            for place in ((SCENE,) if listed else PLACES)
            for match in self.place(place, word)
        )

    def _file(self, path: str, heading: str = "", may_be_empty: bool = False) -> list[Match]:
        from gmkit.readers.inputs import Inputs, source_of

        if self._inputs is None:
            later = partial(self._block_after, SCENE)
            self._inputs = Inputs(self._stdin, self._usual, self._warn, later, self.listed_armor)
        blocks = self._inputs.blocks(path, heading, may_be_empty)
        return [
            Match(parsed.block, source_of(path), len(blocks) > 1, parsed.warnings)
            for parsed in blocks
        ]

    def _unknown(self, word: str) -> InputError:
        hint = ""
        # The name may be there, but misread. A note's warnings are about its numbers.
        self.mentioned(self.place(BESTIARY, with_notes=False))
        folder = self._folder(BESTIARY)
        # Among many notes, their files' names must do for a suggestion.
        files = [] if not folder or folder.has_few_notes else list(map(slug, folder.file_names()))
        for place in PLACES:
            ids = [match.block.id for match in self.place(place, with_notes=not files)]
            hint = hint or suggest(slug(word), ids + files if place == BESTIARY else ids)
        if folder and folder.workbooks:
            self._warn(f"{listing(folder.workbooks, 'and', 3)} cannot be read. {SAVE_AS_CSV}")
        if os.path.isfile(word):
            hint = f" For the file, write ./{clean(word)}"
        return UnknownNameError(
            f"No one in the scene, the bestiary or the samples is called {quote(word)}."
            + (hint or " See 'gmkit scene' and 'gmkit npc list'.")
        )


@cache
def _sample_ids() -> list[str]:
    """Pick the samples' ids out of their files, which is quicker than reading them."""
    lines = (
        line
        for name in os.listdir(_SAMPLES)
        for line in read_input(f"{_SAMPLES}/{name}").split(b"\n")
    )
    return [slug(line.split(b'"')[1].decode()) for line in lines if line.startswith(b"name = ")]


def _is_empty(path: str) -> bool:
    try:
        return not os.listdir(path)
    except OSError:
        return not os.path.lexists(path)


def is_pattern(word: str) -> bool:
    return "*" in word or "?" in word


def by_name(word: str, among: Iterable[Match]) -> list[Match]:
    """Return those that fit a pattern; or the one with that name, else the one that begins so."""
    ids = [(match.block.id, match) for match in among]
    if is_pattern(word) and not any(match.block.name.lower() == word.lower() for _, match in ids):
        pattern = slug(word, keep="*?")
        return [replace(match, several=True) for who, match in ids if fnmatchcase(who, pattern)]
    wanted = slug(word)
    found = _distinct(match for who, match in ids if who == wanted)
    if len(found) > 1:
        files = listing(dict.fromkeys(match.origin for match in found), "and")
        raise InputError(f"{quote(word)} names {len(found)} blocks, in {files}. Rename one.")
    found = found or _distinct(match for who, match in ids if who.startswith(wanted))
    if len(found) > 1:
        candidates = [match.block.id for match in found]
        raise AmbiguousError(word, candidates, f"Name one, or all as '{wanted}*'.")
    return found


def _distinct(found: Iterable[Match]) -> list[Match]:
    """Drop each block that repeats, word for word, the first of its name."""
    first: dict[str, Match] = {}
    return [
        match
        for match in found
        if first.setdefault(match.block.id, match) is match
        or first[match.block.id].block != match.block
    ]


def _is_path(word: str) -> bool:
    return ("/" in word or os.sep in word) and os.path.exists(word)
