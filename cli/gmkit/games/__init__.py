"""The games. Each one's schema is always loaded, and the rest of it when it is first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from gmkit.games import ghostburn, mettle, voidmarked
from gmkit.games.common.block import AnyStats, Block
from gmkit.games.common.schema import Schema

if TYPE_CHECKING:
    from gmkit.games.common.game import AnyGame, Game

S = TypeVar("S", bound=AnyStats)

SCHEMAS: dict[str, Schema[AnyStats]] = {}
"""By the game's name. The first is the game of last resort."""

_loaders: dict[str, Callable[[], "AnyGame"]] = {}


def register(schema: Schema[S], load: Callable[[], "Game[S, Any, Any]"]) -> None:
    SCHEMAS[schema.name], _loaders[schema.name] = schema, load


@cache
def game_named(name: str) -> "AnyGame":
    return _loaders[name]()


def game_of(block: Block) -> "AnyGame":
    return game_named(block.system)


register(voidmarked.SCHEMA, voidmarked.load)
register(ghostburn.SCHEMA, ghostburn.load)
register(mettle.SCHEMA, mettle.load)
