"""Gives each character a handle: the short name that is shown beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from gmkit.fight.scene import Scene
from gmkit.games.common.block import unnumbered
from gmkit.language.counts import marked_count
from gmkit.language.lexicon import is_reserved
from gmkit.language.short_names import GROUPS, initials, tails
from gmkit.record import replace

_SHORT = 3
_DICE_OR_NUMBER = r"\d*d(\d[^_]*|f)?|\d+"


def with_handles(scene: Scene, templates: Iterable[str]) -> Scene:
    """Give a handle to each who lacks one. It must not start any of the `templates`' ids."""
    chooser = _Chooser(scene, templates)
    handles = dict(scene.handles)
    for who in scene.characters:
        if who not in handles:
            handles[who] = chooser.choose(who)
    return replace(scene, handles=handles)


def _prefixes(words: Iterable[str]) -> set[str]:
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def _stems(family: str) -> Iterator[str]:
    """Yield the stems for a handle: a little of the last word first, and then the shortest."""
    words = [word for word in family.split("-") if not word.isdecimal()][::-1]
    yield from sorted(_prefixes(word[:_SHORT] for word in words[:1]), key=len)
    for length in range(1, max(map(len, words), default=0) + 1):
        yield from (word[:length] for word in words)
    yield from sorted(_prefixes([family]), key=len)


class _Chooser:
    def __init__(self, scene: Scene, templates: Iterable[str]) -> None:
        ids = scene.characters
        self._taken = set(scene.handles.values())
        self._templates = _prefixes(templates)
        self._ids = Counter(prefix for who in ids for prefix in _prefixes([who]))
        self._tails = Counter(prefix for who in ids for prefix in _prefixes(tails(who)))
        numbered = {family for family, number in map(unnumbered, ids) if number is not None}
        self._numbered = numbered
        self._families = Counter(
            stem for family in numbered for stem in {*_prefixes(tails(family)), initials(family)}
        )
        self._stem_of: dict[str, str] = {}
        for who, handle in scene.handles.items():
            family, number = unnumbered(who)
            if number is not None and handle.endswith(str(number)):
                self._stem_of[family] = handle.removesuffix(str(number))

    def choose(self, who: str) -> str:
        handle = next(word for word in self._candidates(who) if self._is_free(word, who))
        self._taken.add(handle)
        return handle

    def _candidates(self, who: str) -> Iterator[str]:
        family, number = unnumbered(who)
        if family in self._numbered:
            if family in self._stem_of:
                yield f"{self._stem_of[family]}{number or 1}"
            first, *rest = [*_stems(family), family]
            for stem in (first, initials(family), *rest):
                if stem and self._families[stem] == 1 and not stem[-1].isdecimal():
                    yield f"{stem}{number or 1}"
        else:
            yield from (stem for stem in _stems(who) if self._tails[stem] == 1 and stem[-1] != "-")
        if number is None and len(initials(who)) > 1:
            yield initials(who) + "1"
        yield who
        yield from (f"{who}_{extra}" for extra in count(1))

    def _is_free(self, handle: str, who: str) -> bool:
        if handle in self._taken or handle in GROUPS or re.fullmatch(_DICE_OR_NUMBER, handle):
            return False
        if is_reserved(handle) or marked_count(handle):
            return False
        if handle == who:
            return True
        if self._ids[handle]:
            return self._ids[handle] == 1 and who.startswith(handle)
        return handle not in self._templates
