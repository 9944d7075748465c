"""Skirmish: a d20 against an armour class. It shows that a game is one folder and one entry."""

from skirmish.game import Skirmish
from skirmish.schema import SCHEMA

__all__ = ["SCHEMA", "load"]


def load():
    return Skirmish()
