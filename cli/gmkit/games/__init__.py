"""The games. Only their light `fields` load here; their rules load when first used."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gmkit.games.ghostburn.fields import GHOSTBURN
from gmkit.games.mettle.fields import METTLE
from gmkit.games.voidmarked.fields import VOIDMARKED

if TYPE_CHECKING:
    from gmkit.games.contest import Settle
    from gmkit.games.game import Game
    from gmkit.games.topic import Screen

SYSTEMS = {system.name: system for system in (VOIDMARKED, GHOSTBURN, METTLE)}
"""The first is the game of last resort."""


@cache
def load_game(name: str) -> "Game":
    game: Game = import_module(f"{__name__}.{name}.game").GAME
    return game


def load_contest(name: str, action: str) -> "Settle":
    """`attack`, `check`, or an action that only this game has."""
    settle: Settle = import_module(f"{__name__}.{name}.{action}").settle
    return settle


def load_screen(name: str) -> "Screen":
    topics: Screen = import_module(f"{__name__}.{name}.screen").topics
    return topics
