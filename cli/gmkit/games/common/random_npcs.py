"""Rolling up an NPC from a game's own lists."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

from gmkit.games.common.written import Keys
from gmkit.record import Record
from gmkit.words import slug

T = TypeVar("T")
Below = Callable[[int], int]
_TRIES = 50


def pick(choices: Sequence[T], below: Below) -> T:
    return choices[below(len(choices))]


def entries(text: str) -> list[str]:
    """Split a list that is written with semicolons."""
    return [" ".join(entry.split()) for entry in text.split(";")]


class NpcTables(Record):
    """What `npc new --random` picks from."""

    tiers: Sequence[str]
    given_names: Sequence[str]
    surnames: Sequence[str]
    looks: Sequence[str]
    manners: Sequence[str]
    stats: Callable[[Keys, str, Below], Keys]
    """Returns the keys that are given, with the rest of an NPC of that tier, which may be empty."""
    complete: Callable[[Keys, Below], Keys] = lambda keys, below: keys
    """Adds to any new NPC's keys whatever the game picks at random."""

    def roll_up(
        self, given: Keys, tier: str, count: int, taken: Container[str], below: Below
    ) -> Iterator[Keys]:
        given_names, surnames = _dealt(self.given_names, below), _dealt(self.surnames, below)
        looks, manners = _dealt(self.looks, below), _dealt(self.manners, below)
        named: set[str] = set()
        for _ in range(count):
            for _ in range(_TRIES):
                name = f"{next(given_names)} {next(surnames)}"
                if slug(name) not in taken and name not in named:
                    break
            named.add(name)
            notes = f"{next(looks)}; {next(manners)}."
            yield {
                "name": name,
                "notes": notes[0].upper() + notes[1:],
                **self.stats(given, tier, below),
            }


def _dealt(choices: Sequence[str], below: Below) -> Iterator[str]:
    """Deal the choices like cards, so that none comes twice before all have come."""
    while True:
        left = list(choices)
        while left:
            yield left.pop(below(len(left)))
