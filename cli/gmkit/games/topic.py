"""A page of the GM's screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmkit.games.house_rules import HouseRules


class Entry(NamedTuple):
    name: str
    rule: str = ""
    """What the game publishes."""
    ruling: str = ""
    """What gmkit decides where it does not."""


class Topic(NamedTuple):
    name: str
    entries: Sequence[Entry]
    aliases: Sequence[str] = ()


Screen = Callable[[HouseRules], Sequence[Topic]]
