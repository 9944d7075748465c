"""What the pages of `gmkit rules` are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from gmkit.games.common.block import EXITS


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


EXIT_ENTRIES = tuple(
    Entry(name, ruling="It is out of the fight, until you take this away or the scene ends.")
    for name in EXITS
)
SIDES_ENTRY = Entry(
    "sides",
    ruling="Players are the party and NPCs are foes, unless a block says otherwise. An ally keeps "
    "an NPC's rules, and acts after the players. Neutrals have turns, but no part in a simulation.",
)
WAITING_ENTRY = Entry("waiting", ruling="Whoever waits goes to the end of this round's order.")
