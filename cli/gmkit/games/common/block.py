"""A character as it is stored and piped: what the GM chose, and its present state."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from gmkit import limits
from gmkit.errors import FieldError
from gmkit.words import plain, quote, slug

KINDS = ("npc", "pc")
Moment = Literal[
    "round", "attack", "wound", "recovery", "scene", "stop", "start", "end", "skip", "wait"
]
"""What can end a condition: a new round; its bearer attacking, being hurt or getting up; the end of
the scene, which stops any turns; or a turn that starts, ends, is passed over, or is put off."""


class End(NamedTuple):
    """When a condition ends: after so many rounds, or at the start or end of a turn."""

    moment: Literal["round", "start", "end"]
    left: int = 1
    of: str = ""
    """Whose turn, if not the bearer's."""
    begun: bool = False
    """Whether that turn has come: it is under way, or was passed over in this round."""


class Condition(NamedTuple):
    name: str
    end: End | None = None
    """The GM's. Its game may end it sooner."""

    @property
    def rounds(self) -> int | None:
        return self.end.left if self.end and self.end.moment == "round" else None

    def entry(self) -> str | dict[str, Any]:
        """As it is written in a block."""
        if self.end is None:
            return self.name
        if self.rounds:
            return {"name": self.name, "rounds": self.rounds}
        entry = {
            "name": self.name,
            "until": self.end.moment,
            "of": self.end.of,
            "begun": self.end.begun,
        }
        return {part: value for part, value in entry.items() if value}


class Block(NamedTuple):
    kind: str
    system: str
    name: str
    keys: Mapping[str, Any]
    wounds: int = 0
    conditions: tuple[Condition, ...] = ()
    sheetless: bool = False
    """A stand-in whose numbers come from the flags."""

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def family(self) -> str:
        """The id that it shares with its copies."""
        return unnumbered(self.id)[0]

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

    def without_keys(self, *names: str) -> "Block":
        kept = {name: value for name, value in self.keys.items() if name not in names}
        return self._replace(keys=kept)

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
        table = {"name": self.name, "system": self.system, **self.keys}
        if self.wounds:
            table["wounds"] = self.wounds
        if self.conditions:
            table["conditions"] = [held.entry() for held in self.conditions]
        return table


def stand_in(system: str, name: str = "Player", kind: str = "pc") -> Block:
    return Block(kind, system, name, {}, sheetless=True)


def unnumbered(name: str) -> tuple[str, int | None]:
    """`Guard 2` is Guard's second copy."""
    base = name.rstrip("0123456789")
    digits, stem = name[len(base) :], base.rstrip(" -_#")
    if stem and stem != base and 0 < len(digits) < 10:
        return stem, int(digits)
    return name, None


def check_name(name: str) -> str:
    name = name.strip()
    if not plain(name):
        raise FieldError("name", 'A stat block needs a name, such as name = "Guard".')
    if len(name) > limits.NAME.most:
        raise FieldError("name", f"The name {quote(name)} is past the limit of {limits.NAME}.")
    return name
