"""How a game declares its flags and reads them, and the flags that several games share."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from gmkit.errors import InputError, about
from gmkit.games.common.fields import BIGGEST_STAT, Reader, between
from gmkit.record import Record, replace
from gmkit.words import as_number, as_text, as_truth, dashed, is_number, listing

if TYPE_CHECKING:
    from gmkit.dice.expression import Expression

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

FlagValue = str | int | list[str]
"""A flag as it was typed: its text, how often it was given, or the text of each time."""


class CommandName(StrEnum):
    """Where a game can add flags. Those of STATS go wherever its keys are flags."""

    DUEL = auto()
    SAVE = auto()
    CHECK = auto()
    LAST = auto()
    TN = auto()
    STATS = auto()


class Flag(Record, Generic[T_co]):
    key: str
    help: str
    read: Reader[T_co]
    metavar: str = ""
    """Empty for a flag that takes no value."""
    aliases: tuple[str, ...] = ()
    repeats: bool = False
    choices: tuple[str, ...] = ()
    """What Tab offers."""
    stands_in: str = ""
    """With this number no sheet is needed. It is what a check then calls its character."""
    sets: tuple[str, str] | None = None
    """The key and value that a stat flag is short for."""
    rethrows: str = ""
    """The draw that is thrown anew when `last` changes this flag."""
    result_of: tuple[str, ...] = ()
    """The late choices whose result it can announce."""
    is_targets_choice: bool = False
    """Whether it is a late choice that whoever was attacked makes."""
    announced: bool = False
    """Whether it is a player's result, so that several pairings take one value each."""
    replaces: tuple[str, ...] = ()
    """The flags that it makes needless when `last` gives it."""

    @property
    def names(self) -> list[str]:
        return [f"--{dashed(name)}" for name in (self.key, *self.aliases)]

    def reading(self, read: Reader[T]) -> "Flag[T]":
        """Return the same flag, with a game's own way to read it."""
        return replace(cast(Flag[T], self), read=read)

    def after(self, choice: str) -> "Flag[T_co]":
        """Return the flag under which the result of a late choice is kept, as `twist_score`."""
        return replace(self, key=f"{choice}_{self.key}")


class Flags:
    """The games' flags that were given. They stay as typed until a game is chosen to read them."""

    def __init__(self, typed: Mapping[str, FlagValue] | None = None) -> None:
        self.typed = typed or {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Flags) and self.typed == other.typed

    def __contains__(self, flag: Flag[object]) -> bool:
        return flag.key in self.typed

    def __or__(self, more: Mapping[str, FlagValue]) -> "Flags":
        return Flags({**self.typed, **more})

    def get(self, flag: Flag[T]) -> T | None:
        if flag not in self:
            return None
        try:
            return flag.read(self.typed[flag.key])
        except InputError as error:
            raise InputError(about(flag.names[0], error)) from None

    def only(self, declared: Iterable[Flag[object]]) -> "Flags":
        """Keep these flags, and refuse any that cannot be read."""
        readable = (flag.key for flag in declared if self.get(flag) is not None)
        return Flags({name: self.typed[name] for name in readable})

    def without(self, keys: Iterable[str]) -> "Flags":
        gone = set(keys)
        return Flags({name: value for name, value in self.typed.items() if name not in gone})

    def among(self, *flags: Flag[object]) -> set[str]:
        """Return the keys of those of these flags that were given."""
        return {flag.key for flag in flags if flag in self}

    def only_one(self, *flags: Flag[object]) -> None:
        given = [flag.names[0] for flag in flags if flag in self]
        if len(given) > 1:
            raise InputError(f"{listing(given, 'and')} do not go together. Give one of them.")

    def refuse(self, flag: Flag[object], reason: str) -> None:
        if flag in self:
            raise InputError(f"{flag.names[0]} does not fit: {reason}.")


class Request(Record):
    """What was typed for one pairing, which `last` reads again."""

    command: CommandName
    flags: Flags = Flags()
    test: str = ""
    place: int = 0
    """How many targets the actor has had already in this command."""
    targets: int = 1
    """How many it has in all."""
    ability: str = ""
    """The name of the ability that it comes of."""


def switch_flag(key: str, help: str) -> Flag[bool]:
    return Flag(key, help, as_truth)


def count_flag(key: str, help: str, *aliases: str) -> Flag[int]:
    return Flag(key, help, between(0), aliases=aliases, repeats=True)


def number_flag(key: str, help: str, low: int = -BIGGEST_STAT, stands_in: str = "") -> Flag[int]:
    return Flag(key, help, between(low), "N", stands_in=stands_in)


def read_amount(value: object) -> str:
    """Read a number or dice."""
    if is_number(value):
        return str(as_number(value, 0))
    if _is_everyday_dice(value):
        return str(value)
    return read_expression(value).text


def _is_everyday_dice(value: object) -> bool:
    # Every command reads the scene's weapons, and the usual ones need not load the parser.
    return isinstance(value, str) and bool(re.fullmatch(r"[1-9]?d[1-9][0-9]?(\+[0-9])?", value))


def refuse_doubtful_dice(amount: int | str) -> None:
    """Refuse dice that cannot be what was meant, such as `2d6>=1`."""
    if isinstance(amount, int) or "d" not in amount.lower() or _is_everyday_dice(amount):
        return
    if doubt := read_expression(amount).doubt:
        raise InputError(doubt)


def read_expression(value: object) -> "Expression":
    from gmkit.dice.notation import parse_as_written

    return parse_as_written(as_text(value))


def _read_texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [as_text(item) for item in items]


VS: Flag[int] = Flag(
    "vs",
    "The base number to meet, in place of the character's.",
    as_number,
    "N",
    aliases=("tn", "dl", "difficulty"),
)
MOD = number_flag("mod", "Added to the first-named side's number, or METTLE dice.")
TARGET_MOD = number_flag("target_mod", "Added to the other side's number, or METTLE dice.")
WITH = Flag(
    "with",
    "Conditions on the first-named side, for this command alone.",
    _read_texts,
    "C[,C]",
    repeats=True,
)
TARGET_WITH = replace(WITH, key="target_with", help="Conditions on the other side.")
WEAPON = Flag("weapon", "Which weapon, or a new one as NAME,KEY=VALUE.", as_text, "NAME")
MELEE = switch_flag("melee", "Attack hand to hand.")
RANGED = switch_flag("ranged", "Attack at range.")
DAMAGE = Flag(
    "damage",
    "Damage in place of the weapon's: 5, 1d6+1 or 5/8/12, by game.",
    as_text,
    "X",
    rethrows="damage",
)
TOTAL = replace(
    number_flag("total", "The total that a player announces, modifiers included."),
    announced=True,
    replaces=("mod", "adv", "dis"),
)
AGAINST = Flag("against", "Whoever sets the number to meet.", as_text, "NPC")
LATE_WEAPON = replace(WEAPON, rethrows="damage", replaces=("melee", "ranged", "trick"))
FORCED_DAMAGE = replace(
    DAMAGE.reading(read_amount), help="Rolled once, and lost by those who fail."
)
HALF = switch_flag("half", "With --damage: those who pass lose half.")
HITS = replace(
    switch_flag("hits", "It hits, with no roll. --damage is the loss."), replaces=("misses",)
)
MISSES = replace(switch_flag("misses", "It misses, with no roll."), replaces=("hits",))
DICE = Flag("dice", "The faces thrown at a real table, in order.", as_text, "N,N")
CARDS = Flag("cards", "The cards flipped at a real table, attacker first.", as_text, "CARD,CARD")
FRESH = switch_flag("fresh", "With --odds: count from a full deck.")
REVEAL = switch_flag("reveal", "With --odds: count the true pile, which tells of secret cards.")


def refuse_unused(keys: Iterable[str], situation: str) -> None:
    if unused := sorted(keys):
        raise InputError(f"--{dashed(unused[0])} has no part in {situation}. Leave it out.")


def at_range(flags: Flags) -> bool | None:
    """Return what --melee or --ranged says, if either is given."""
    flags.only_one(MELEE, RANGED)
    if RANGED in flags:
        return True
    if MELEE in flags:
        return False
    return None
