"""What can be done to one character. An outcome is a list of these, and so is a GM's own change."""

from enum import StrEnum, auto
from typing import NamedTuple

from gmkit.games.common.block import Condition


class Role(StrEnum):
    """Which of a pairing's two characters an effect falls on."""

    ACTOR = auto()
    OTHER = auto()


class Loss(NamedTuple):
    amount: int
    """The whole blow, after Soak or armor."""
    on: Role = Role.OTHER


class Healing(NamedTuple):
    amount: int
    on: Role = Role.OTHER


class Inflict(NamedTuple):
    condition: Condition
    on: Role = Role.OTHER


class Lift(NamedTuple):
    name: str
    on: Role = Role.OTHER


class SetKey(NamedTuple):
    """Changes one of the game's keys, such as an attitude."""

    key: str
    value: str
    on: Role = Role.OTHER


class SpendAction(NamedTuple):
    on: Role = Role.OTHER


Effect = Loss | Healing | Inflict | Lift | SetKey | SpendAction
