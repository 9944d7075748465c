"""How a game declares its keys, flags and rulings, once for TOML, Click, help and man."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from gmkit.words import as_choice, as_number, as_text, as_truth, dashed, listing

T = TypeVar("T")
Reader = Callable[[object], Any]
Stats = dict[str, Any]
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
