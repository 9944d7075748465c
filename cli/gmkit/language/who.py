"""The one way in which a name is found, whichever command or short line it is in."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from fnmatch import fnmatchcase
from typing import Protocol

from gmkit import limits
from gmkit.errors import AmbiguousError, InputError, UnknownNameError
from gmkit.fight.order import on_screen
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, stand_in, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.language.counts import count_after_name, count_in, marked_count, singulars
from gmkit.language.short_names import (
    DOWN,
    GROUPS,
    Named,
    by_group,
    by_handle,
    by_short_form,
    has_tail,
)
from gmkit.record import Record, replace
from gmkit.words import as_text, listing, one_edit, quote, slug

SCENE, BESTIARY, SAMPLES = "scene", "bestiary", "samples"
LEFT = "those who have left"
KEPT = f"{BESTIARY}/kept"
_MOST_WORDS = 6
_BETWEEN_NAMES = ("and", "a", "an", "another", "more", "+")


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


class Who(Record):
    """Those whom some words named."""

    text: str
    """One word that names the same."""
    matches: Sequence[Match]
    count: str = ""
    """How many of them were asked for: a number, or dice."""

    @property
    def blocks(self) -> list[Block]:
        return [match.block for match in self.matches]


def as_named(whos: Sequence[Who]) -> Who:
    """Join names that were given one by one. None of them is skipped, as one of a group may be."""
    return Who(",".join(who.text for who in whos), [one for who in whos for one in who.matches])


def together(whos: Sequence[Who]) -> Who:
    if len(whos) == 1:
        return whos[0]
    matches = [replace(match, several=True) for who in whos for match in who.matches]
    return Who(",".join(who.text for who in whos), matches)


class Fit(Enum):
    """How much of a name a word is, from the best fit to the worst."""

    WHOLE = auto()
    START = auto()
    LATER_WORD = auto()
    START_OF_LATER_WORD = auto()

    def holds(self, wanted: str, who: str) -> bool:
        if self is Fit.WHOLE:
            return who == wanted
        if self is Fit.START:
            return who.startswith(wanted)
        return wanted in who and has_tail(who, wanted, exact=self is Fit.LATER_WORD)


Place = Callable[[str, Fit], Sequence[Match]]
"""Gives at least those whose ids a word fits in that way."""


class Outside(Protocol):
    """What a name can stand for beyond the scene."""

    def own(self, wanted: str, fit: Fit) -> Sequence[Match]:
        """Look among the GM's own characters: the bestiary, and those who are remembered."""

    def samples(self, wanted: str, fit: Fit) -> Sequence[Match]: ...

    def is_file(self, word: str) -> bool: ...

    def in_file(self, word: str) -> list[Match]: ...

    def last_resort(self, word: str) -> list[Match]:
        """Read a word that names no one as a file, or else refuse it."""


class Names:
    """Finds a handle; else someone in the scene; else one of the GM's own; else a sample."""

    def __init__(
        self, scene: Callable[[], Scene], house: Callable[[], HouseRules], outside: Outside | None
    ) -> None:
        self.scene, self._house, self._outside = scene, house, outside

    @classmethod
    def among(cls, scene: Scene) -> "Names":
        return cls(lambda: scene, HouseRules, None)

    def in_scene(self, word: str, *, copies_as_one: bool = False) -> list[Match]:
        """Return whoever a word names in the scene, which may be no one.

        With `copies_as_one`, a word that could be any copy of one NPC names them all.
        """
        scene = self.scene()
        if "," in word and slug(word) not in scene.characters:
            return _each_listed(word, self.in_scene)
        try:
            named = self._in_scene(scene, word)
        except AmbiguousError as error:
            copies = [scene.characters[who] for who in error.ids if who in scene.characters]
            if not (copies_as_one and len(copies) == len(error.ids) and are_copies(copies)):
                raise
            named = Named(copies, group=True)
        if named is None:
            return []
        several, is_down = named.group or is_pattern(word), word.strip().lower() == DOWN
        return [
            Match(block, SCENE, several, grouped=named.group, is_named_as_down=is_down)
            for block in named.blocks
        ]

    def _in_scene(self, scene: Scene, word: str) -> Named | None:
        if named := by_handle(scene, word):
            return named
        whole = scene.characters.get(slug(word))
        if whole and (not is_pattern(word) or whole.name.lower() == word.lower()):
            return Named([whole])
        if is_pattern(word):
            blocks = [block for block in on_screen(scene) if _fits_pattern(word, block.id)]
            return Named(blocks) if blocks else None
        if named := by_group(scene, word, self._house):
            return named
        starting = [who for who in scene.characters if Fit.START.holds(slug(word), who)]
        if starting[1:]:
            raise _too_many(word, starting, Fit.START)
        return Named([scene.characters[starting[0]]]) if starting else by_short_form(scene, word)

    def is_whole_name(self, word: str) -> bool:
        """Tell whether a word is a handle, a group, or a name in the scene from any word on."""
        scene = self.scene()
        if by_handle(scene, word) or word.lower() in GROUPS:
            return True
        return any(Fit.LATER_WORD.holds(slug(word), who) for who in scene.characters)

    def resembles(self, word: str) -> bool:
        """Tell whether a word may be a slip for someone in the scene."""
        names = [name for who in self.scene().characters for name in who.split("-")]
        forms = [slug(word), *singulars(slug(word))]
        return any(
            name.startswith(form) or one_edit(form, name) for name in names for form in forms
        )

    def find(self, word: str, *, to_copy: bool = False) -> list[Match]:
        """Return whoever a word names, anywhere.

        For a character `to_copy`, a whole name among the GM's own comes first, and one NPC's
        copies are one match.
        """
        if not word.strip(" ,"):
            raise InputError("A WHO cannot be empty. Give a name, a file, - or pc.")
        outside = self._outside
        if outside and outside.is_file(word):
            return outside.in_file(word)
        if "," in word and not self._is_one_name(word):
            return _each_listed(word, lambda piece: self.find(piece, to_copy=to_copy))
        if word.strip().lower() == "pc":
            return [Match(stand_in())]
        word = as_text(word)
        limits.NAME.check(len(word), quote(word))
        if to_copy and (fresh := self._fresh(word)):
            return fresh
        if found := self.in_scene(word, copies_as_one=to_copy) or self._beyond_the_scene(word):
            return found
        if outside is None:
            raise UnknownNameError(f"{quote(word)} is not in the scene.")
        return outside.last_resort(word)

    def _places(self) -> list[Place]:
        return [self._outside.own, self._outside.samples] if self._outside else []

    def _fresh(self, word: str) -> list[Match]:
        """Find a whole name outside the scene, unless a character there has more claim to it."""
        scene = self.scene()
        if is_pattern(word) or self._outside is None:
            return []
        in_play = {block.family for block in scene.characters.values()}
        own = fitting(word, Fit.WHOLE, self._outside.own)
        if own and not (own[0].origin == LEFT and own[0].block.family in in_play):
            return own
        if own or slug(word) in scene.characters:
            return []
        return fitting(word, Fit.WHOLE, self._outside.samples)

    def whole_name_outside(self, word: str) -> list[Match]:
        found = (fitting(word, Fit.WHOLE, place) for place in self._places())
        return next(filter(None, found), [])

    def _beyond_the_scene(self, word: str) -> list[Match]:
        for place in self._places():
            if is_pattern(word):
                everyone = place("", Fit.START)
                named = [one for one in everyone if one.block.name.lower() == word.lower()]
                several = [one for one in everyone if _fits_pattern(word, one.block.id)]
                if found := named or [replace(match, several=True) for match in several]:
                    return found
                continue
            tries = [(word, fit) for fit in Fit]
            tries += [(one, fit) for one in singulars(word) for fit in (Fit.WHOLE, Fit.LATER_WORD)]
            for wanted, fit in tries:
                if found := fitting(wanted, fit, place):
                    return found
            if found := _numbered_copies(word, place):
                return found
        return []

    def _is_one_name(self, word: str) -> bool:
        """Tell whether its commas are part of a name, as in `Smith, the Elder`."""
        scene = self.scene()
        if slug(word) in scene.characters:
            return "," in scene.characters[slug(word)].name
        if all(self.is_whole_name(piece) for piece in word.split(",")):
            return False
        return any("," in match.block.name for match in self.whole_name_outside(word))

    def words_in_name(self, words: Sequence[str], *, anywhere: bool = True) -> int:
        """Count how many of the first words are one name together, as `redline guard` are."""
        run = []
        for word in words[:_MOST_WORDS]:
            # A sign begins a number, so `thug -1` is not Thug 1.
            if not re.fullmatch(r"\w[\w'’ -]*\.?", word):
                break
            run.append(word)
        if not run[1:]:
            return 1
        if re.fullmatch(r"\d+-\d+", run[1]) and run[0].isalpha():
            return 2  # As in: rats 1-3
        length = _longest_run(run, self.scene().characters)
        are_all_in_play = self.is_whole_name(run[0]) and self.is_whole_name(run[1])
        if length > 1 or not anywhere or are_all_in_play:
            return length
        for place in self._places():
            ids = [match.block.id for match in place(slug(run[0]), Fit.START_OF_LATER_WORD)]
            if (length := _longest_run(run, ids)) > 1:
                return length
        return 1

    def each(self, words: Sequence[str]) -> list[Who]:
        """Find all that the words name."""
        whos = []
        remaining = [word for word in words if word != "and" or len(words) == 1]
        while remaining:
            text = self._take_name(remaining, remaining)
            whos.append(Who(text, self.find(text)))
        return whos

    def counted(self, words: Sequence[str], *, to_copy: bool = False) -> list[Who]:
        """Find all that the words name, with any counts: `kestrel x4 3 ashen`, `thug 2`."""
        words = [
            word
            for word in words
            if word.lower() not in _BETWEEN_NAMES or len(words) == 1 or self.is_whole_name(word)
        ]
        counts = [
            count_in(word) if words[1:] and not self.is_whole_name(word) else "" for word in words
        ]
        if counts:
            counts[-1] = counts[-1] and count_after_name(words[-1])
        numbers_follow = bool(counts and counts[-1] and not counts[0])
        whos: list[Who] = []
        waiting, remaining = "", list(words)
        while remaining:
            place = len(words) - len(remaining)
            if count := counts[place]:
                word = remaining.pop(0)
                follows = word[0] in "xX×" or not remaining
                follows = follows or (numbers_follow and not marked_count(word))
                if follows and whos and not whos[-1].count:
                    whos[-1] = replace(whos[-1], count=count)
                elif waiting or not remaining:
                    raise InputError(f"{quote(word)} is a count with no name of its own.")
                else:
                    waiting = count
                continue
            end = next((at for at in range(place, len(words)) if counts[at]), len(words))
            whos.append(Who(self._take_name(remaining, words[place:end]), (), waiting))
            waiting = ""
        return [replace(who, matches=self._to_count(who, to_copy)) for who in whos]

    def _to_count(self, who: Who, to_copy: bool) -> list[Match]:
        if who.count and not to_copy and (copies := self.in_scene(who.text, copies_as_one=True)):
            return copies
        found = self.find(who.text, to_copy=to_copy)
        are_filed = not any(match.in_scene or match.is_named_file for match in found)
        if who.count and found[1:] and are_filed and are_copies(one.block for one in found):
            block = found[0].block
            return [replace(found[0], block=replace(block, name=unnumbered(block.name)[0]))]
        return found

    def _take_name(self, remaining: list[str], run: Sequence[str]) -> str:
        """Take the next name off a list of words. `run` are those that it may be made of."""
        length = self.words_in_name(run)
        text = " ".join(remaining[:length])
        del remaining[:length]
        return text if length == 1 else slug(text)


def is_pattern(word: str) -> bool:
    return "*" in word or "?" in word


def are_copies(blocks: Iterable[Block]) -> bool:
    """Tell whether these are all one NPC's copies."""
    kinds = {(block.family, block.is_player) for block in blocks}
    return len(kinds) == 1 and not kinds.pop()[1]


def _fits_pattern(pattern: str, who: str) -> bool:
    return fnmatchcase(who, slug(pattern, keep="*?"))


def _longest_run(words: Sequence[str], ids: Iterable[str]) -> int:
    """Count the most words that come one after another in some id. The last may be a plural."""
    padded = [f"-{who}-" for who in ids]
    for length in range(len(words), 1, -1):
        run = slug(" ".join(words[:length]))
        if any(f"-{form}-" in who for form in (run, *singulars(run)) for who in padded):
            return length
    return 1


def fitting(word: str, fit: Fit, place: Place) -> list[Match]:
    """Return the one character of a place whom a word fits in this way, if there is one."""
    wanted, first = slug(word), dict[str, Match]()
    for match in place(wanted, fit):
        if not fit.holds(wanted, match.block.id):
            continue
        namesake = first.setdefault(match.block.id, match)
        if namesake.block != match.block:
            files = listing(dict.fromkeys([namesake.origin, match.origin]), "and")
            raise InputError(f"{quote(match.block.name)} names 2 blocks, in {files}. Rename one.")
    if len(first) > 1:
        raise _too_many(word, list(first), fit)
    return list(first.values())


def _numbered_copies(plural: str, place: Place) -> list[Match]:
    """Return Cultist 1 and Cultist 2, for `cultists`."""
    for wanted in singulars(slug(plural)):
        candidates = place(wanted, Fit.START_OF_LATER_WORD)
        found = [one for one in candidates if Fit.LATER_WORD.holds(wanted, one.block.family)]
        if are_copies(match.block for match in found):
            return [replace(match, several=True) for match in found]
    return []


def _too_many(word: str, ids: list[str], fit: Fit) -> AmbiguousError:
    if fit is Fit.START:
        return AmbiguousError(word, ids, f"Name one, or all as '{slug(word)}*'.")
    return AmbiguousError(word, ids)


def _each_listed(word: str, find: Callable[[str], list[Match]]) -> list[Match]:
    """Find each name between the commas, or no one. In `t1,3` the 3 is another copy."""
    found: list[Match] = []
    stem, has_copies = "", False
    for piece in filter(None, map(str.strip, word.split(","))):
        if stem and piece.replace("-", "").isdecimal():
            piece, has_copies = stem + piece, True
        stem = re.sub(r"[\d-]*\d$", "", piece) if piece[-1].isdecimal() else ""
        stem += "-" if piece.startswith(f"{stem}-") and stem else ""
        if not (more := find(piece)):
            return []
        found += more
    several = len(found) > 1
    return [replace(one, several=several, grouped=has_copies or one.grouped) for one in found]
