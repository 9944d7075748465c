"""The games. Each is imported when it is first used: its schema, and only later the rest of it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from gmkit.games.common.block import AnyStats, Block
from gmkit.games.common.schema import Schema

if TYPE_CHECKING:
    from gmkit.games.common.game import AnyGame

T = TypeVar("T")

PACKAGES = {
    "voidmarked": "gmkit.games.voidmarked",
    "ghostburn": "gmkit.games.ghostburn",
    "mettle": "gmkit.games.mettle",
}
"""Each has `SCHEMA` and `load`. The first is the game of last resort."""


class ByGame(Mapping[str, T]):
    """A value for each game's name. It is made when it is asked for, so no other game loads."""

    def __init__(self, make: Callable[[str], T]) -> None:
        self._make = cache(make)

    def __getitem__(self, name: str) -> T:
        return self._make(name)

    def __contains__(self, name: object) -> bool:
        return name in PACKAGES

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


SCHEMAS: Mapping[str, Schema[AnyStats]] = ByGame(lambda name: import_module(PACKAGES[name]).SCHEMA)


@cache
def game_named(name: str) -> "AnyGame":
    game: AnyGame = import_module(PACKAGES[name]).load()
    return game


def game_of(block: Block) -> "AnyGame":
    return game_named(block.system)
