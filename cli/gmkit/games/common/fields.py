"""How a game declares its keys, flags and rulings, once for TOML, Click, help and man."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from gmkit.errors import InputError, about
from gmkit.words import (
    as_choice,
    as_number,
    as_text,
    as_truth,
    dashed,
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
Reader = Callable[[object], Any]
Keys = dict[str, Any]
"""A stat block's keys, checked and in their one spelling."""

BIGGEST_STAT = 1_000_000


class Field(NamedTuple):
    """A key of a stat block, or of one of its entries."""

    key: str
    help: str
    read: Reader = as_text
    metavar: str = "TEXT"
    """Empty for a key that is true or false."""
    aliases: tuple[str, ...] = ()
    item: str = ""
    """Makes the key a list; this is the singular, which names its flag."""
    parts: tuple["Field", ...] = ()
    only: str = ""
    """`npc` or `pc`, if the other kind cannot have it."""
    choices: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    """Names that a GM may have used for a key of their own, so they count only where they fit."""
    beside: str = ""
    """A key without which the synonyms mean something else."""
    shape: str = ""
    """A pattern that marks this key's value, should it turn up in a name."""
    late: bool = False
    """Whether it came after the first release, when the same word was the GM's own. So it tells no
    game, no word is refused for being close to it, and a value that does not fit is kept as it was.
    """
    late_read: Reader | None = None
    """In place of `read`, once the game is known: it takes values that once told another game."""
    sets_maximum: bool = False
    """Whether it fixes maximum health, so that `hp` beside it is what is left."""
    sticky: bool = False
    """Whether a player's new sheet that leaves it out keeps it."""


class Flag(NamedTuple):
    key: str
    help: str
    metavar: str = ""
    """Empty for a flag that takes no value."""
    read: Reader = as_text
    aliases: tuple[str, ...] = ()
    repeats: bool = False
    choices: tuple[str, ...] = ()
    """What Tab offers."""
    live: str = ""
    """Or the name of a list that Tab looks up in the campaign."""
    stands_in: str = ""
    """With this number no sheet is needed; a check then calls its character this."""
    names_other: bool = False
    """Whether its value is the WHO that a check is against."""
    sets: tuple[str, str] | None = None
    """The key and value that a stat flag is short for."""
    rethrows: str = ""
    """The step whose dice are thrown anew when `last` changes it."""
    result_of: tuple[str, ...] = ()
    """The late choices whose result it announces. It is then kept as `CHOICE_FLAG`."""
    announced: bool = False
    """Whether it is a player's result, so that several pairings take one value each."""
    replaces: tuple[str, ...] = ()
    """The flags that it makes needless when `last` gives it."""

    @property
    def names(self) -> list[str]:
        return [
            "-" + name if len(name) == 1 else "--" + dashed(name)
            for name in (self.key, *self.aliases)
        ]


class Ruling(NamedTuple, Generic[T]):
    """A choice of gmkit's that a house rule can change."""

    key: str
    default: T
    read: Callable[[object], T]
    values: str
    help: str
    choices: tuple[str, ...] = ()


def between(low: int, high: int) -> Callable[[object], int]:
    return lambda value: as_number(value, low, high)


def one_of(*choices: str) -> Callable[[object], str]:
    return lambda value: as_choice(value, choices)


def number_field(key: str, help: str, low: int = -BIGGEST_STAT) -> Field:
    return Field(key, help, between(low, BIGGEST_STAT), "N")


def switch_field(key: str, help: str, only: str = "") -> Field:
    return Field(key, help, as_truth, "", only=only)


def number_flag(key: str, help: str, low: int = -BIGGEST_STAT) -> Flag:
    return Flag(key, help, "N", between(low, BIGGEST_STAT))


def choice_ruling(key: str, help: str, *choices: str) -> Ruling[str]:
    return Ruling(key, choices[0], one_of(*choices), listing(choices), help, choices)


def switch_ruling(key: str, help: str, default: bool) -> Ruling[bool]:
    return Ruling(key, default, as_truth, "true or false", help, ("true", "false"))


def number_ruling(key: str, help: str, default: int) -> Ruling[int]:
    return Ruling(key, default, between(1, BIGGEST_STAT), "a whole number, 1 or more", help)


def weapons_field(game: str, *parts: Field) -> Field:
    help = f"{game} weapons have {listing((part.key for part in parts), 'and')}."
    return Field("weapons", help, metavar="NAME,KEY=VALUE", item="weapon", parts=parts)


class HouseRules(NamedTuple):
    changed: Mapping[str, Any] = MappingProxyType({})

    def of(self, ruling: Ruling[T]) -> T:
        value: T = self.changed.get(ruling.key, ruling.default)
        return value


def split_entry(text: str, fields: Iterable[Field]) -> Keys:
    """`baton,hit=1,soft` as a table. A comma starts a field only before a known field's name."""
    parts = {field.key: field for field in fields}
    first, *pieces = text.split(",")
    values: dict[str, list[str] | None] = {"name": [first]}
    last = values["name"]
    for piece in pieces:
        typed, equals, value = piece.partition("=")
        name = key(typed)
        bare = (
            name in parts
            and not parts[name].late
            and (not parts[name].metavar or last is values["name"])
        )
        if name in parts and (equals or bare):
            if name in values:
                raise InputError(f"{quote(text)} gives {name} twice. Keep one.")
            last = values[name] = [value] if equals else None
            continue
        candidates = (
            other for other, part in parts.items() if not part.late and (equals or not part.metavar)
        )
        meant = near_miss(name, candidates)
        if meant or last is None:
            hint = f" Did you mean {meant}?" if meant else f" They are {listing(parts, 'and')}."
            raise InputError(f"{quote(typed.strip())} in {quote(text)} is not a field.{hint}")
        last.append(piece)
    return {name: ",".join(value).strip() if value else True for name, value in values.items()}


def read_entry(entry: object, parts: Sequence[Field]) -> Keys:
    if not isinstance(entry, dict):
        raise InputError(f"must hold names or tables, not {quote(entry)}")
    readers = {"name": as_text} | {part.key: part.read for part in parts}
    read = {}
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


def forgivingly(read: Reader, value: object) -> Any:
    """Reads a value as it is, or failing that without the markup of the note it came from."""
    try:
        return read(value)
    except InputError:
        if isinstance(value, str) and unwrapped(value) != value:
            with suppress(InputError):
                return read(unwrapped(value))
        raise


def matching(word: str, entries: Iterable[Keys]) -> list[Keys]:
    """The entry of that name, or else those that begin so."""
    named = [(slug(entry["name"]), entry) for entry in entries]
    exact = [entry for name, entry in named if name == slug(word)]
    return exact[:1] or [entry for name, entry in named if name.startswith(slug(word))]
