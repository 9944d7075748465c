"""What a reader gives back. Some blocks must wait for another block, or for an armor table."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from gmkit.errors import FieldError, InputError
from gmkit.games.common.block import Block, Keys
from gmkit.readers.keys import COMMON_KEYS, FIELDS, MAXIMUM_KEYS, VOCABULARY
from gmkit.words import clean, is_number, key, quote, slug

if TYPE_CHECKING:
    from gmkit.games.common.importers import Equipment

BlockLookup = Callable[[str], Block | None]
"""Finds a block by its whole name."""
ArmorLookup = Callable[[str], int | None]
"""Gives the number that a table has for an armor."""

EXTENDS = "extends"
NOT_FOUND = "is not in this input, the bestiary or the samples"


class Standing(IntEnum):
    """How readily a lookup in the bestiary takes a block."""

    USUAL = auto()
    LOOSE = auto()
    """It is in a free layout, such as a heading with keys, and gives way to the usual ones."""
    DOUBTFUL = auto()
    """It is a row of what seems another game's table. It answers to its name, and is not listed."""
    REFERENCE = auto()
    """It only names a block that is elsewhere, as an encounter does."""


class ParsedBlock(NamedTuple):
    """A block, and what to tell whoever uses it about the way it was written."""

    block: Block
    warnings: list[str]
    standing: Standing = Standing.USUAL

    @property
    def name(self) -> str:
        return self.block.name

    @property
    def is_loose(self) -> bool:
        return self.standing is Standing.LOOSE


class Surroundings(NamedTuple):
    """What lies beyond the block that is being read."""

    block: BlockLookup
    armor: ArmorLookup


class Pending(NamedTuple):
    name: str
    place: Hashable
    """The same each time that its file is read."""
    finish: Callable[[Surroundings], ParsedBlock]
    standing: Standing = Standing.USUAL


Parsed = ParsedBlock | Pending


class Fault(NamedTuple):
    """A part of a note that cannot be read. The rest of the note may still serve."""

    line: int
    error: InputError
    standing: Standing = Standing.USUAL


class ParsedFile(NamedTuple):
    blocks: Sequence[Parsed] = ()
    stock: Sequence["Equipment"] = ()
    faults: Sequence[Fault] = ()
    passed_over: Sequence[str] = ()
    """A remark on each block of another game."""
    beyond: Sequence[Parsed] = ()
    """The blocks outside the part of a note that was asked for."""

    @property
    def is_empty(self) -> bool:
        return not (self.blocks or self.stock or self.faults)


def read_or_defer(
    table: Keys,
    read: Callable[[Keys], ParsedBlock],
    placed: Callable[[FieldError], InputError],
    place: Hashable,
) -> Parsed:
    """Read a table now, unless it needs its surroundings. `placed` says where a fault is."""
    typed = {key(name): name for name in table}
    base, armor = (table[typed[name]] if name in typed else None for name in (EXTENDS, "armor"))

    def with_base(table: Keys, surroundings: Surroundings) -> ParsedBlock:
        if not isinstance(base, str):
            return read(table)
        own = {name: value for name, value in table.items() if name != typed[EXTENDS]}
        if block := surroundings.block(base):
            return read(_extended(block, own))
        return _without_base(typed[EXTENDS], base, own, read)

    def finish(surroundings: Surroundings) -> ParsedBlock:
        if isinstance(armor, str) and (number := surroundings.armor(armor)) is not None:
            with suppress(FieldError):
                return with_base(table | {typed["armor"]: number}, surroundings)
        try:
            return with_base(table, surroundings)
        except FieldError as error:
            raise placed(error) from None

    names_armor = isinstance(armor, str) and not is_number(armor)
    if not isinstance(base, str):
        try:
            parsed = read(table)
            if not (names_armor and isinstance(parsed.block.keys.get("armor"), int)):
                return parsed
        except FieldError as error:
            if not names_armor:
                raise placed(error) from None
    return Pending(str(table.get(typed.get("name", ""), "")), place, finish)


def _without_base(
    typed: str, base: str, own: Keys, read: Callable[[Keys], ParsedBlock]
) -> ParsedBlock:
    why = f"{quote(base)}, which it extends, {NOT_FOUND}."
    with suppress(FieldError):
        parsed = read(own)
        if not parsed.is_loose:
            # It was the GM's own key before it had a meaning.
            parsed = read(own | {typed: base})
            return parsed._replace(warnings=[*parsed.warnings, f"{clean(parsed.name)}: {why}"])
        # A fence's `monster`, beside stats, may be only its name.
        if parsed.block.id == slug(base) and parsed.block.keys.keys() - {"tier", *COMMON_KEYS}:
            return parsed
    raise FieldError(EXTENDS, why)


def _extended(base: Block, own: Keys) -> Keys:
    """Return the base's keys with these in their place. Its count and its state are its own."""
    fields, vocabulary = FIELDS[base.system], VOCABULARY[base.system]
    meanings = {word: field.key for field in fields.values() for word in field.synonyms}
    meanings |= {**vocabulary.spellings, **vocabulary.singulars}
    given = {meanings.get(key(name), key(name)) for name in own}
    if "hp" in given and not given & MAXIMUM_KEYS:
        given |= MAXIMUM_KEYS
    if given & {"health_dice", *MAXIMUM_KEYS}:
        given |= {"max_hp", "health_dice"}
    given |= {"count", "jammed", "telegraphing", "custom"}
    inherited = {"system": base.system, **base.keys}
    table = {name: value for name, value in inherited.items() if name not in given} | own
    custom = {name: value for name, value in base.custom.items() if name not in own}
    if custom and isinstance(table.setdefault("custom", {}), dict):
        table["custom"] = custom | table["custom"]
    return table
