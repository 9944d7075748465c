"""How a game declares its keys and rulings, once for TOML, Click, help and man."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, Generic, TypeVar, cast

from gmkit.errors import InputError, about
from gmkit.games.common.block import HasName, Kind
from gmkit.games.common.written import Keys, ListEntry
from gmkit.record import Record
from gmkit.words import (
    as_choice,
    as_number,
    as_text,
    as_truth,
    is_dash,
    key,
    listing,
    near_miss,
    quote,
    slug,
    suggest,
    unwrapped,
)

T = TypeVar("T")
N = TypeVar("N", bound=HasName)
T_co = TypeVar("T_co", covariant=True)

Reader = Callable[[object], T]
"""Checks a value as a GM wrote it, and returns it in its one spelling."""

BIGGEST_STAT = 1_000_000


class Field(Record):
    """A key of a stat block, or of one of its entries."""

    key: str
    help: str
    read: Reader[object] = as_text
    metavar: str = "TEXT"
    """Empty for a key that is true or false."""
    aliases: tuple[str, ...] = ()
    item: str = ""
    """Makes the key a list. It is the singular, which names the flag."""
    parts: tuple["Field", ...] = ()
    typed: Callable[[Any], object] = lambda value: value
    """Turns what was read, or each entry of a list, into what the game's Stats hold."""
    only: Kind | None = None
    choices: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    """Other names that are everyday words. Unlike aliases, they do not tell a block's game."""
    shape: str = ""
    """A pattern that marks this key's value, should it turn up in a name."""
    is_prose: bool = False
    """Whether it holds sentences, in which a word after a comma and a space is no field."""
    sets_maximum: bool = False
    """Whether it fixes maximum health, so that `hp` beside it is what is left."""
    sticky: bool = False
    """Whether a player keeps it when a new sheet leaves it out."""
    refuse_slips: Callable[[Any], None] = lambda value: None
    """Refuses a value that looks mistyped. What gmkit has stored is not put to this test."""
    warning: Callable[[Any], str] = lambda value: ""
    """Gives a warning for a value that is kept, but has no effect."""
    verify: Callable[[Keys], None] = lambda entry: None
    """Checks the fields of one entry of a list against each other."""
    read_printed: Callable[[str, Keys], Keys | None] = lambda text, owner: None
    """Reads an entry as the game's own pages print one. It also gets its owner's keys."""

    @property
    def is_number(self) -> bool:
        return self.metavar in ("N", "DL")

    @property
    def is_switch(self) -> bool:
        return not self.metavar


class Ruling(Record, Generic[T_co]):
    """A choice of gmkit's that a house rule can change."""

    key: str
    default: T_co
    read: Reader[T_co]
    values: str
    help: str
    choices: tuple[str, ...] = ()


class HouseRules(Record):
    """The rulings that the GM has changed, by key."""

    changed: Mapping[str, object] = MappingProxyType({})

    def of(self, ruling: Ruling[T]) -> T:
        return cast(T, self.changed.get(ruling.key, ruling.default))


def between(low: int, high: int = BIGGEST_STAT) -> Reader[int]:
    return lambda value: as_number(value, low, high)


def one_of(*choices: str) -> Reader[str]:
    return lambda value: str(as_choice(value, choices))


def number_field(key: str, help: str, low: int = -BIGGEST_STAT) -> Field:
    return Field(key, help, between(low), "N")


def switch_field(key: str, help: str, only: Kind | None = None) -> Field:
    return Field(key, help, as_truth, "", only=only)


def prose_field(key: str, help: str) -> Field:
    return Field(key, help, is_prose=True)


def entries_field(key: str, item: str, help: str, entry: type[ListEntry], *parts: Field) -> Field:
    def typed(keys: Keys) -> ListEntry:
        return entry.of({"name": keys["name"]} | typed_values(parts, keys))

    return Field(key, help, metavar="NAME,KEY=VALUE", item=item, parts=parts, typed=typed)


def weapons_field(game: str, weapon: type[ListEntry], *parts: Field) -> Field:
    help = f"{game} weapons have {listing((part.key for part in parts), 'and')}."
    return entries_field("weapons", "weapon", help, weapon, *parts)


def typed_values(fields: Iterable[Field], keys: Keys) -> Keys:
    """Return the values of these fields, which have been read, as the rules hold them."""
    values: Keys = {}
    for field in fields:
        if field.key not in keys:
            continue
        if field.item:
            values[field.key] = tuple(map(field.typed, keys[field.key]))
        else:
            values[field.key] = field.typed(keys[field.key])
    return values


def choice_ruling(key: str, help: str, *choices: str) -> Ruling[str]:
    return Ruling(key, choices[0], one_of(*choices), listing(choices), help, choices)


def switch_ruling(key: str, help: str, default: bool) -> Ruling[bool]:
    return Ruling(key, default, as_truth, "true or false", help, ("true", "false"))


def number_ruling(key: str, help: str, default: int) -> Ruling[int]:
    return Ruling(key, default, between(1), "a whole number, 1 or more", help)


def split_at_commas(text: str, fields: Sequence[Field]) -> Keys:
    """Split `baton,hit=1,soft` into a table. A comma starts a field only before a field's name."""
    parts = {field.key: field for field in fields}
    name, *pieces = text.split(",")
    table: Keys = {"name": name}
    last = "name"
    for piece in pieces:
        typed, equals, value = piece.partition("=")
        word = key(typed)
        if equals:
            candidates = list(parts)
        elif last in parts and parts[last].is_prose and piece.startswith(" "):
            candidates = []
        else:
            candidates = [field.key for field in fields if field.is_switch]
        # In `club,damage` the field is meant, and lacks its value.
        if word in candidates or (word in parts and last == "name"):
            if word in table:
                raise InputError(f"{quote(text)} gives {word} twice. Keep one.")
            table[word] = value if equals else True
            last = word
            continue
        stray = f"{quote(typed.strip())} in {quote(text)} is not a field."
        if meant := near_miss(word, candidates):
            raise InputError(f"{stray} Did you mean {meant}?")
        if table[last] is True:
            raise InputError(f"{stray} They are {listing(parts, 'and')}.")
        table[last] += f",{piece}"
    return {field: value if value is True else value.strip() for field, value in table.items()}


def read_entry(entry: object, parts: Sequence[Field]) -> Keys:
    if not isinstance(entry, dict):
        raise InputError(f"must hold names or tables, not {quote(entry)}")
    readers = {"name": as_text} | {part.key: part.read for part in parts}
    read: Keys = {}
    for typed, value in entry.items():
        name = key(typed)
        if name not in readers:
            raise InputError(
                f"{quote(typed)} is not a field here.{suggest(name, list(readers))} "
                f"The fields are {listing(readers, 'and')}."
            )
        if name in read:
            raise InputError(f"{name} is given twice in one entry. Keep one.")
        try:
            read[name] = forgivingly(readers[name], value)
        except InputError as error:
            if is_dash(value):
                continue
            raise InputError(about(name, error)) from None
    if not read.get("name", "").strip():
        raise InputError('Each entry needs a name, such as {name = "baton"}.')
    return {name: read[name] for name in readers if name in read}


def forgivingly(read: Reader[T], value: object) -> T:
    """Read a value as it is, or failing that without the markup of the note it came from."""
    try:
        return read(value)
    except InputError:
        if isinstance(value, str) and unwrapped(value) != value:
            with suppress(InputError):
                return read(unwrapped(value))
        raise


def matching(word: str, entries: Sequence[N]) -> list[N]:
    """Return the entry of that name, or else those that begin so."""
    for entry in entries:
        if slug(entry.name) == slug(word):
            return [entry]
    return [entry for entry in entries if slug(entry.name).startswith(slug(word))]
