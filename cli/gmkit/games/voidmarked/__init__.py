"""Voidmarked: flips from one shared deck."""

from typing import TYPE_CHECKING

from gmkit.games.voidmarked.schema import SCHEMA

if TYPE_CHECKING:
    from gmkit.games.voidmarked.game import Voidmarked

__all__ = ["SCHEMA", "load"]


def load() -> "Voidmarked":
    from gmkit.games.voidmarked.game import Voidmarked

    return Voidmarked()
