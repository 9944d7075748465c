"""What a reader gives back. Some blocks must wait for another block, or for an armor table."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from gmkit.errors import InputError
from gmkit.games.common.block import Block
from gmkit.record import Record

if TYPE_CHECKING:
    from gmkit.games.common.importers import Equipment

BlockLookup = Callable[[str], Block | None]
"""Finds a block by its whole name."""
ArmorLookup = Callable[[str], int | None]
"""Gives the number that a table has for an armor."""


class ParsedBlock(Record):
    """A block, and what to tell whoever uses it about the way it was written."""

    block: Block
    warnings: list[str]

    @property
    def name(self) -> str:
        return self.block.name


class Surroundings(Record):
    """What lies beyond the block that is being read."""

    block: BlockLookup
    armor: ArmorLookup


class Use(Enum):
    """What a block in a file is there for."""

    DEFINES = auto()
    STANDS_IN = auto()
    """It changes a block of its name that is elsewhere, or defines one if there is none."""
    REFERS = auto()
    """It is no entry of the bestiary, as a line of an encounter is not."""
    MAY_REFER = auto()
    """It is a plain line, which is only prose if no one has that name."""


class Pending(Record):
    """A block that cannot be read until its surroundings are known."""

    name: str
    identity: Hashable
    """It tells this block from the others of its file, however often the file is read."""
    finish: Callable[[Surroundings], ParsedBlock]
    use: Use = Use.DEFINES


Parsed = ParsedBlock | Pending


def use_of(parsed: Parsed) -> Use:
    return parsed.use if isinstance(parsed, Pending) else Use.DEFINES


def is_reference(parsed: Parsed) -> bool:
    return use_of(parsed) in (Use.REFERS, Use.MAY_REFER)


class Fault(Record):
    """A part of a note that cannot be read. The rest of the note may still serve."""

    line: int
    error: InputError
    in_encounter: bool = False


class ParsedFile(Record):
    blocks: Sequence[Parsed] = ()
    stock: Sequence["Equipment"] = ()
    faults: Sequence[Fault] = ()
    passed_over: Sequence[str] = ()
    """A remark on each block or table of another game."""
    beyond: Sequence[Parsed] = ()
    """The blocks outside the part of a note that was asked for."""

    @property
    def is_empty(self) -> bool:
        return not (self.blocks or self.stock or self.faults)


def as_list(value: object) -> list[Any]:
    """Return a list key's entries. A file may give one alone, with no list round it."""
    return list(value) if isinstance(value, list | tuple) else [value]
