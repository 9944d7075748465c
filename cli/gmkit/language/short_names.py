"""Short names for those in the scene: `vorr`, `t2`, `t1-3`, `thugs`, `pcs`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from gmkit.errors import AmbiguousError, InputError
from gmkit.fight.health import is_out
from gmkit.fight.order import on_screen
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Block, Side, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.language.counts import singulars
from gmkit.record import Record
from gmkit.words import key, quote, slug

DOWN = "down"


class Group(Record):
    meaning: str
    has: Callable[[Block, HouseRules], bool]


_PLAYERS = Group("the players", lambda block, _: block.is_player)
_FOES = Group("the other side", lambda block, _: block.side is Side.FOE)
_EVERYONE = Group("the whole scene", lambda block, _: True)
GROUPS = {
    "pcs": _PLAYERS,
    "npcs": Group("the NPCs", lambda block, _: not block.is_player),
    DOWN: Group("those who are out", is_out),
    "party": Group("players and allies", lambda block, _: block.side is Side.PARTY),
    "allies": Group("the NPCs of the party", lambda block, _: block.is_ally),
    "foes": _FOES,
    "all": _EVERYONE,
    "everyone": _EVERYONE,
    "players": _PLAYERS,
    "enemies": _FOES,
}


class Named(Record):
    blocks: Sequence[Block]
    group: bool = False
    """Whether the word stands for several, however many there are now."""


def tails(who: str) -> list[str]:
    """Return an id from each of its words on. A number is no word."""
    words = who.split("-")
    return ["-".join(words[index:]) for index, word in enumerate(words) if not word.isdecimal()]


def has_tail(who: str, word: str, exact: bool) -> bool:
    """Tell whether the word is this id from one of its words on, or a start of that."""
    wanted = slug(word)
    return any(tail == wanted if exact else tail.startswith(wanted) for tail in tails(who))


def initials(family: str) -> str:
    return "".join(word[0] for word in family.split("-") if not word.isdecimal())


def by_handle(scene: Scene, word: str) -> Named | None:
    """Find whoever has this handle. It may be typed in capitals, unless that spells out a name."""
    namesake = scene.characters.get(word.lower())
    if namesake and namesake.name == word != word.lower():
        return Named([namesake])
    who = next((who for who, handle in scene.handles.items() if handle == word.lower()), None)
    return Named([scene.characters[who]]) if who else None


def by_short_form(scene: Scene, word: str) -> Named | None:
    """Find a later word of a name, a copy by its number, or all the copies."""
    return (
        _by_tail(scene, word, exact=True)
        or _by_number(scene, word)
        or _by_tail(scene, word, exact=False)
        or _copies(scene, word, singulars(slug(word)))
    )


def by_group(scene: Scene, word: str, house: Callable[[], HouseRules]) -> Named | None:
    word = word.strip().lower()
    if word in GROUPS:
        rules = house()
        return _some(word, [block for block in on_screen(scene) if GROUPS[word].has(block, rules)])
    if word.startswith("tag:"):
        tagged = (block for block in on_screen(scene) if key(word[4:]) in map(key, block.tags))
        return _some(word, list(tagged))
    return None


def _some(word: str, blocks: Sequence[Block]) -> Named:
    if not blocks:
        raise InputError(f"{quote(word)} is no one in the scene just now. See 'gmkit scene'.")
    return Named(blocks, group=True)


def _by_tail(scene: Scene, word: str, exact: bool) -> Named | None:
    found = [block for who, block in scene.characters.items() if has_tail(who, word, exact)]
    if len(found) > 1:
        raise AmbiguousError(word, [block.id for block in found])
    return Named(found) if found else None


def answers_to(family: str, stem: str) -> bool:
    if stem == initials(family) or any(tail.startswith(stem) for tail in tails(family)):
        return True
    return len(stem) > 3 and not set(singulars(stem)).isdisjoint(tails(family))


def _families(scene: Scene, stem: str) -> dict[str, dict[int, Block]]:
    """Return the copies of each family that answers to this, by number.

    One with none is the first.
    """
    families: dict[str, dict[int, Block]] = {}
    for who, block in scene.characters.items():
        family, number = unnumbered(who)
        if (number or not block.is_player) and answers_to(family, stem):
            copies = families.setdefault(family, {})
            copies[number or 1] = block if number else copies.get(1, block)
    return families


def _by_number(scene: Scene, word: str) -> Named | None:
    if word.isalpha():
        return None
    found = re.fullmatch(r"(.*[^\d-])-?(\d{1,9})(?:-(\d{1,9}))?", slug(word))
    if not found:
        return None
    stem, first, last = found[1], int(found[2]), int(found[3] or found[2])
    numbers = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    families = _families(scene, stem)
    fitting = {
        family: copies for family, copies in families.items() if any(n in numbers for n in copies)
    }
    # Handles settle it; failing that, numbered copies come before someone who is alone.
    handled = [
        family
        for family, copies in fitting.items()
        if any(scene.handles.get(b.id) == f"{stem}{n}" for n, b in copies.items())
    ]
    had_copies = {unnumbered(label)[0] for label in scene.labels}
    chosen = handled or [family for family in families if family in had_copies] or list(fitting)
    chosen = [family for family in chosen if family in fitting]
    if not chosen:
        return None
    if len(chosen) > 1:
        raise AmbiguousError(
            word, [b.id for family in chosen for n, b in fitting[family].items() if n in numbers]
        )
    copies = fitting[chosen[0]]
    for end in (first, last):
        if end not in copies and f"{chosen[0]}-{end}" not in scene.labels and end != 1:
            raise InputError(f"{quote(word)} reaches {chosen[0]}-{end}, and there has been none.")
    present = sorted((number for number in copies if number in numbers), reverse=first > last)
    return Named([copies[number] for number in present], group=found[3] is not None)


def _copies(scene: Scene, word: str, stems: Iterable[str]) -> Named | None:
    for stem in stems:
        families = list(_families(scene, stem))
        families = [family for family in families if stem in tails(family)] or families
        if len(families) > 1:
            raise AmbiguousError(word, families)
        if families:
            return Named(list(_members(scene, families[0])), group=True)
    return None


def _members(scene: Scene, family: str) -> Iterator[Block]:
    return (block for block in on_screen(scene) if block.family == family)
