"""Ghostburn: 2d10 and Threat."""

from typing import TYPE_CHECKING

from gmkit.games.ghostburn.schema import SCHEMA

if TYPE_CHECKING:
    from gmkit.games.ghostburn.game import Ghostburn

__all__ = ["SCHEMA", "load"]


def load() -> "Ghostburn":
    from gmkit.games.ghostburn.game import Ghostburn

    return Ghostburn()
