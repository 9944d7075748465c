"""A character as it is stored and piped: what the GM chose, and its present state."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.record import Record
from gmkit.words import plain, quote, slug

KINDS = ("npc", "pc")
Moment = Literal["round", "attack", "wound", "recovery"]
"""What can end a condition: a new round, or its bearer attacking, being hurt or getting up."""


class End(Record):
    """When a condition ends: at the last of so many moments of one kind."""

    moment: Moment
    left: int = 1


class Condition(Record):
    name: str
    end: End | None = None
    """The GM's. Its game may end it sooner."""

    @property
    def rounds(self) -> int | None:
        return self.end.left if self.end and self.end.moment == "round" else None

    def entry(self) -> str | dict[str, Any]:
        """As it is written in a block."""
        return {"name": self.name, "rounds": self.rounds} if self.rounds else self.name


class Block(Record):
    kind: str
    system: str
    name: str
    stats: Mapping[str, Any]
    wounds: int = 0
    conditions: tuple[Condition, ...] = ()
    sheetless: bool = False
    """A stand-in whose numbers come from the flags."""

    @property
    def id(self) -> str:
        return slug(self.name)

    def condition(self, name: str) -> Condition | None:
        return next((held for held in self.conditions if held.name == name), None)

    def has(self, name: str) -> bool:
        return self.condition(name) is not None

    def among(self, names: Iterable[str]) -> list[str]:
        """Those of these conditions that it has."""
        return [name for name in names if self.has(name)] if self.conditions else []

    def without(self, *names: str) -> "Block":
        kept = tuple(held for held in self.conditions if held.name not in names)
        return self._replace(conditions=kept)

    def under(self, *conditions: Condition) -> "Block":
        """With these conditions; one that it has already takes the new end."""
        held = {each.name: each for each in (*self.conditions, *conditions)}
        return self._replace(conditions=tuple(held.values()))

    def briefly_under(self, names: Iterable[str]) -> "Block":
        """With the conditions that are given for one command alone."""
        passing = [Condition(name) for name in names if not self.has(name)]
        return self.under(*passing) if passing else self

    def table(self) -> dict[str, Any]:
        """The TOML keys."""
        table = {"name": self.name, "system": self.system, **self.stats}
        if self.wounds:
            table["wounds"] = self.wounds
        if self.conditions:
            table["conditions"] = [held.entry() for held in self.conditions]
        return table


def stand_in(system: str, name: str = "Player", kind: str = "pc") -> Block:
    return Block(kind, system, name, {}, sheetless=True)


def check_name(name: str) -> str:
    name = name.strip()
    if not plain(name):
        raise FieldError("name", 'A stat block needs a name, such as name = "Guard".')
    if len(name) > limits.NAME.most:
        raise FieldError("name", f"The name {quote(name)} is past the limit of {limits.NAME}.")
    return name
