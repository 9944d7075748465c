"""A character as it is stored and piped: what the GM chose, and its present state."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gmkit.errors import InputError
from gmkit.report import Caution
from gmkit.words import as_text, key, near_miss, plain, plural, quote, slug

KINDS = ("npc", "pc")
NOTE = "note:"


class Condition(NamedTuple):
    name: str
    rounds: int | None = None

    def __str__(self) -> str:
        return self.name + (f" ({plural(self.rounds, 'round')})" if self.rounds else "")


class Block(NamedTuple):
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

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions)

    def without(self, *conditions: str) -> "Block":
        kept = tuple(held for held in self.conditions if held.name not in conditions)
        return self._replace(conditions=kept)

    def under(self, condition: Condition) -> "Block":
        """With this condition; one that it has already takes the new duration."""
        held = {each.name: each for each in (*self.conditions, condition)}
        return self._replace(conditions=tuple(held.values()))

    def changed_end(self, condition: Condition) -> str:
        """What this condition's end was, if it is held already with another."""
        for held in self.conditions:
            if held.name == condition.name and held != condition:
                return (
                    f"it had {plural(held.rounds, 'round') + ' left' if held.rounds else 'no end'}"
                )
        return ""

    def table(self) -> dict[str, Any]:
        """The TOML keys."""
        table = {"name": self.name, "system": self.system, **self.stats}
        if self.wounds:
            table["wounds"] = self.wounds
        if self.conditions:
            table["conditions"] = [c._asdict() if c.rounds else c.name for c in self.conditions]
        return table


def stand_in(system: str, name: str = "Player", kind: str = "pc") -> Block:
    return Block(kind, system, name, {}, sheetless=True)


def condition_name(word: object, known: Sequence[str]) -> str:
    """A known condition in its one spelling, or the GM's own as typed."""
    name = as_text(word).strip()
    if key(name) in known:
        return key(name)
    if name.lower().startswith(NOTE):
        name = NOTE + name[len(NOTE) :].strip()
    if not plain(name.removeprefix(NOTE)):
        raise InputError("A condition needs a name.")
    return name


def refuse_slips(names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known and (meant := near_miss(key(name), known)):
            raise InputError(
                f"{quote(name)} is not a condition. Did you mean {meant}? "
                f"To keep it as a note, write {quote(NOTE + name)}."
            )


def split_conditions(texts: Iterable[str], known: Sequence[str]) -> list[str]:
    words = (word for text in texts for word in text.strip(", ").split(","))
    return list(dict.fromkeys(condition_name(word, known) for word in words))


def read_conditions(texts: Iterable[str], known: Sequence[str]) -> list[str]:
    """Conditions to be given, which must not be slips."""
    names = split_conditions(texts, known)
    refuse_slips(names, known)
    return names


class Side:
    """A character in one contest or lookup, with the conditions given for that command alone."""

    def __init__(self, block: Block, passing: Sequence[str] = ()) -> None:
        self.block = block
        self.name = block.name
        self._passing = passing
        self._felt: set[str] = set()

    def has(self, condition: str) -> bool:
        self._felt.add(condition)
        return condition in self._passing or self.block.has(condition)

    def among(self, conditions: Iterable[str]) -> list[str]:
        return [condition for condition in conditions if self.has(condition)]

    def conditions(self) -> list[str]:
        return list(dict.fromkeys([*(held.name for held in self.block.conditions), *self._passing]))

    def idle_notes(self) -> list[str]:
        idle = (name for name in self._passing if name not in self._felt)
        return [Caution(f"{name} on {self.name} has no effect here.") for name in idle]
