"""METTLE Core, player-facing: d6 pools and Saves."""

from typing import TYPE_CHECKING

from gmkit.games.mettle.schema import SCHEMA

if TYPE_CHECKING:
    from gmkit.games.mettle.game import Mettle

__all__ = ["SCHEMA", "load"]


def load() -> "Mettle":
    from gmkit.games.mettle.game import Mettle

    return Mettle()
