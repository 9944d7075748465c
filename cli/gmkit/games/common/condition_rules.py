"""How a game declares its conditions."""

from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from gmkit.games.common.block import EXITS, Block, End, Moment
from gmkit.record import Record


class ConditionRule(Record, kw_only=True):
    """What the fight needs to know of a condition. A game's subclass adds its effect on rolls."""

    name: str
    aliases: tuple[str, ...] = ()
    ends_at: tuple[Moment, ...] = ()
    turn_end: End | None = None
    """Its end while turns run, unless the GM gives another."""
    bleeds: int = 0
    """What it costs at the end of each of its bearer's turns."""
    stops_action: bool = False
    puts_out: bool = False
    ruling: str = ""
    """What gmkit decides about it, where the game does not."""

    @property
    def published(self) -> str:
        """What the game says of it, for `gmkit rules`."""
        return ""

    def is_on(self, block: Block) -> bool:
        return block.has(self)


_EXIT_RULES = {
    name: ConditionRule(
        name=name,
        ends_at=(Moment.SCENE_END,),
        puts_out=True,
        ruling="It is out of the fight, until you take this away or the scene ends.",
    )
    for name in EXITS
}

Rule = TypeVar("Rule", bound=ConditionRule)


class ConditionTable(Mapping[str, ConditionRule], Generic[Rule]):
    """A game's conditions by name: its own, and then the two that every game has."""

    def __init__(self) -> None:
        self._own: dict[str, Rule] = {}

    def add(self, rule: Rule) -> Rule:
        self._own[rule.name] = rule
        return rule

    def on(self, block: Block) -> list[Rule]:
        """Return the game's own conditions that a character has, in the game's order."""
        return [self._own[name] for name in block.among(self._own)]

    def __getitem__(self, name: str) -> ConditionRule:
        return self._own.get(name) or _EXIT_RULES[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._own, *_EXIT_RULES])

    def __len__(self) -> int:
        return len(self._own) + len(_EXIT_RULES)
