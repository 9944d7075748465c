"""Where characters come from: the bestiary, those who have left, the samples, files and pipes."""

import os
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, TextIO

from gmkit.errors import InputError, UnknownNameError
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Kind
from gmkit.language.game_choice import UsualGames
from gmkit.language.who import BESTIARY, LEFT, SAMPLES, SCENE, Fit, Match
from gmkit.readers.blocks import weapon_warnings
from gmkit.readers.files import NOTES, SAVE_AS_CSV, WORKBOOKS, read_input
from gmkit.record import replace
from gmkit.storage.campaign import Campaign
from gmkit.words import clean, listing, quote, slug, suggest

if TYPE_CHECKING:
    from gmkit.readers.armory import Armory
    from gmkit.readers.bestiary import Folder
    from gmkit.readers.inputs import Inputs
    from gmkit.readers.parsed import ParsedBlock

_PLACES = (SCENE, BESTIARY, SAMPLES)
_SAMPLES = os.path.join(os.path.dirname(os.path.dirname(__file__)), SAMPLES)


class Sources:
    def __init__(
        self,
        campaign: Campaign,
        stdin: TextIO | None,
        usual: UsualGames,
        system: str | None,
        warn: Callable[[str], None],
        progress_on: TextIO | None,
        *,
        is_dry_run: bool,
    ) -> None:
        """`system` is the game whose characters are remembered, if only one's are."""
        self._campaign, self._stdin, self._usual, self._warn = campaign, stdin, usual, warn
        self._system, self._progress_on, self._is_dry_run = system, progress_on, is_dry_run
        self._has_kept = True
        self._without_kept: Sources | None = None
        self._inputs: Inputs | None = None
        self._folders: dict[str, Folder | None] = {}
        self._armories: dict[int, Armory] = {}
        """By how much stock the inputs had when it was made."""

    @property
    def has_read_pipe(self) -> bool:
        return self._inputs is not None and self._inputs.has_read("-")

    def without_kept(self) -> "Sources":
        """Return the sources in which the GM's own blocks are not hidden by kept copies."""
        if self._without_kept is None:
            from copy import copy

            self._without_kept = copy(self)
            self._without_kept._has_kept, self._without_kept._folders = False, {}
        return self._without_kept

    def with_handles(self, scene: Scene) -> Scene:
        """Give a handle to whoever lacks one."""
        if len(scene.handles) == len(scene.characters):
            return scene
        from gmkit.language.handles import with_handles

        # A vault's many names would leave no short handle free.
        return with_handles(scene, self.template_ids(with_notes=False))

    def template_ids(self, *, with_notes: bool = True) -> list[str]:
        """Return the ids outside the scene."""
        return [*self.bestiary_ids(with_notes=with_notes), *_sample_ids()]

    def bestiary_ids(self, *, with_notes: bool = True) -> list[str]:
        folder = self._folder(BESTIARY)
        return folder.ids(with_notes=with_notes) if folder else []

    def _folder(self, name: str) -> "Folder | None":
        if name not in self._folders:
            path = _SAMPLES if name == SAMPLES else os.path.join(self._campaign.folder, BESTIARY)
            self._folders[name] = None if _is_empty(path) else self._open(name, path)
        return self._folders[name]

    def _open(self, name: str, path: str) -> "Folder":
        from gmkit.cli.progress import progress
        from gmkit.readers import bestiary
        from gmkit.storage.index_file import IndexFile

        is_own = name == BESTIARY
        return bestiary.Folder(
            path,
            self._usual,
            self._warn,
            later=partial(self._block_after, name),
            armor=self.listed_armor if is_own else lambda name: None,
            progress=partial(progress, self._progress_on),
            store=IndexFile(self._campaign, path, is_dry_run=self._is_dry_run) if is_own else None,
            with_kept=self._has_kept,
        )

    def _block_after(self, place: str, name: str) -> Block | None:
        """Find a block by its whole name, in the places that come after this one."""
        folder = next(filter(None, map(self._folder, _PLACES[_PLACES.index(place) + 1 :])), None)
        return folder.library.block(name) if folder else None

    def bestiary(
        self, wanted: str = "", fit: Fit = Fit.START, *, with_notes: bool = True
    ) -> list[Match]:
        folder = self._folder(BESTIARY)
        return _matches(folder.blocks(wanted, fit, with_notes=with_notes) if folder else ())

    def samples(self, wanted: str = "", fit: Fit = Fit.START) -> list[Match]:
        if not any(fit.holds(wanted, who) for who in _sample_ids()):
            return []
        folder = self._folder(SAMPLES)
        return _matches(folder.blocks(wanted, fit) if folder else ())

    def own(self, wanted: str, fit: Fit) -> list[Match]:
        """Return the bestiary's characters, and those who have left.

        A player is as she left. An NPC from the bestiary or the samples comes fresh from there.
        """
        filed = self.bestiary(wanted, fit)
        if not self._has_kept or not any(map(self._campaign.families_that_left, Kind)):
            return filed
        from gmkit.cli import remembered

        families = {match.block.id for match in filed}
        own = []
        for block in remembered.fitting(self._campaign, wanted, fit, self._system):
            is_sample = block.family in _sample_ids() and block.origin and block.origin.is_from_file
            is_fresh = is_sample or {block.id, block.family} & families
            is_named_by_number = block.id == wanted != block.family
            if block.is_player or is_named_by_number or not is_fresh:
                own.append(Match(block, LEFT))
        players = {(match.block.id, match.block.system) for match in own}
        filed = [match for match in filed if (match.block.id, match.block.system) not in players]
        ids = {match.block.id for match in filed}
        return filed + [match for match in own if match.block.id not in ids]

    def kept(self, wanted: str = "") -> list[Match]:
        """Return at least those who are kept under an id that begins so."""
        return [match for match in self.bestiary(wanted, with_notes=False) if match.is_kept]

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

    def lists_weapon(self, name: str) -> bool:
        """Tell whether one of the GM's tables has a weapon of this name."""
        armory = self._armory()
        return bool(armory and armory.lists_weapon(name))

    def is_file(self, word: str) -> bool:
        path, _, heading = word.partition("#")
        if heading and path.lower().endswith(NOTES) and os.path.isfile(path):
            return True
        if os.path.exists(word) and any(mark in word for mark in ("/", os.sep, ",")):
            return True
        return word == "-" or (word.lower().endswith(".toml") and "," not in word)

    def in_file(self, word: str) -> list[Match]:
        path, _, heading = word.partition("#")
        if heading and path.lower().endswith(NOTES) and not os.path.exists(word):
            return self._file(path, heading)
        return self._file(word)

    def last_resort(self, word: str) -> list[Match]:
        if any(name.lower().endswith((*NOTES, *WORKBOOKS)) for name in (word, word.split("#")[0])):
            return self.in_file(word)
        raise self._unknown(word)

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
        # The name may be there, but misread. A note's warnings are about its numbers.
        self.mentioned(self.bestiary(with_notes=False))
        folder, hint = self._folder(BESTIARY), self._hint(slug(word))
        if folder and folder.workbooks:
            self._warn(f"{listing(folder.workbooks, 'and', 3)} cannot be read. {SAVE_AS_CSV}")
        if os.path.isfile(word):
            hint = f" For the file, write ./{clean(word)}"
        return UnknownNameError(
            f"No one in the scene, the bestiary or the samples is called {quote(word)}."
            + (hint or " See 'gmkit scene' and 'gmkit npc list'.")
        )

    def _hint(self, who: str) -> str:
        """Say that a name is of another game's creature, or else suggest one that is like it."""
        folder = self._folder(BESTIARY)
        remarks = folder.passed_over(who) if folder else []
        for remark in remarks:
            if f"-{who}-" in slug(remark):
                return f" {remark}"
        # An id that is listed and was not found is of a block that could not be read.
        filed = [other for other in self.bestiary_ids() if other != who]
        for ids in (list(self._campaign.scene.characters), filed, _sample_ids()):
            if hint := suggest(who, ids):
                return hint
        return f" A note mentions it. {remarks[0]}" if remarks else ""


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


def _matches(listed: Iterable[tuple[str, "ParsedBlock"]]) -> list[Match]:
    return [Match(parsed.block, source, warnings=parsed.warnings) for source, parsed in listed]
