"""What the pages of `gmkit rules` are made of."""

from collections.abc import Mapping, Sequence

from gmkit.games.common.condition_rules import ConditionRule
from gmkit.record import Record


class Entry(Record):
    """A line of `gmkit rules`."""

    name: str
    rule: str = ""
    """What the game publishes."""
    ruling: str = ""
    """What gmkit decides where it does not."""


class Topic(Record):
    name: str
    entries: Sequence[Entry]
    aliases: Sequence[str] = ()


def conditions_topic(conditions: Mapping[str, ConditionRule]) -> Topic:
    entries = [Entry(rule.name, rule.published, rule.ruling) for rule in conditions.values()]
    return Topic("conditions", entries)


SIDES_ENTRY = Entry(
    "sides",
    ruling="Players are the party and NPCs are foes, unless a block says otherwise. An ally keeps "
    "an NPC's rules, and acts after the players. Neutrals have turns, but no part in a simulation.",
)
WAITING_ENTRY = Entry("waiting", ruling="Whoever waits goes to the end of this round's order.")
