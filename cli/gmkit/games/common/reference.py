"""What the pages of `gmkit rules` are made of."""

from collections.abc import Sequence
from typing import NamedTuple


class Entry(NamedTuple):
    """A line of `gmkit rules`."""

    name: str
    rule: str = ""
    """What the game publishes."""
    ruling: str = ""
    """What gmkit decides where it does not."""


class Topic(NamedTuple):
    name: str
    entries: Sequence[Entry]
    aliases: Sequence[str] = ()
