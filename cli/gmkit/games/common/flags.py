"""The flags that several games share, and what helps a game to read its flags."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from gmkit.errors import InputError, about
from gmkit.games.common.fields import Flag, number_flag
from gmkit.words import as_number, as_text, as_truth, dashed, is_number, listing

if TYPE_CHECKING:
    from gmkit.dice.expression import Expression

Flags = Mapping[str, Any]
"""The games' flags that were given, as typed: only the game that is chosen reads them."""


class Request(NamedTuple):
    """What was typed for one pairing, which `last` reads again."""

    command: str
    flags: Flags
    test: str = ""
    place: int = 0
    """How many targets the actor has had already in this command."""
    targets: int = 1
    """How many it has in all."""


VS = Flag(
    "vs",
    "The base number to meet, in place of the character's.",
    "N",
    as_number,
    aliases=("tn", "dl", "difficulty"),
)
MOD = number_flag("mod", "Added to the first-named side's number, or METTLE dice.")
TARGET_MOD = number_flag("target_mod", "Added to the other side's number, or METTLE dice.")
WITH = Flag(
    "with",
    "Conditions on the first-named side, for this command alone.",
    "C[,C]",
    repeats=True,
    live="conditions",
)
TARGET_WITH = WITH._replace(key="target_with", help="Conditions on the other side.")
WEAPON = Flag("weapon", "Which weapon, or a new one as NAME,KEY=VALUE.", "NAME", live="weapons")
MELEE = Flag("melee", "Attack hand to hand.")
RANGED = Flag("ranged", "Attack at range.")
DAMAGE = Flag(
    "damage",
    "Damage in place of the weapon's: 5, 1d6+1 or 5/8/12, by game.",
    "X",
    rethrows="damage",
)
TOTAL = number_flag("total", "The total that a player announces, modifiers included.")._replace(
    announced=True, replaces=("mod", "adv", "dis")
)
DICE = Flag("dice", "The faces thrown at a real table, in order.", "N,N")
CARDS = Flag("cards", "The cards flipped at a real table, attacker first.", "CARD,CARD")
FRESH = Flag("fresh", "With --odds: count from a full deck.")


def read_flags(declared: Iterable[Flag], given: Flags) -> dict[str, Any]:
    """The value of each of these flags that was given."""
    values = {}
    for flag in declared:
        if flag.key in given:
            try:
                values[flag.key] = _read(flag, given[flag.key])
            except InputError as error:
                raise InputError(about(flag.names[0], error)) from None
    return values


def _read(flag: Flag, typed: object) -> object:
    if not flag.metavar:
        return as_number(typed, 0) if flag.repeats else as_truth(typed)
    if flag.repeats:
        return [flag.read(each) for each in (typed if isinstance(typed, list) else [typed])]
    return flag.read(typed)


def only_one(flags: Flags, *keys: str) -> None:
    both = [f"--{dashed(key)}" for key in keys if key in flags]
    if len(both) > 1:
        raise InputError(f"{listing(both, 'and')} do not go together. Give one of them.")


def refuse(flags: Flags, key: str, reason: str) -> None:
    if key in flags:
        raise InputError(f"--{dashed(key)} does not fit: {reason}.")


def refuse_unused(keys: Iterable[str], situation: str) -> None:
    if unused := sorted(keys):
        raise InputError(f"--{dashed(unused[0])} has no part in {situation}. Leave it out.")


def at_range(flags: Flags) -> bool | None:
    """What --melee or --ranged says, if either is given."""
    only_one(flags, "melee", "ranged")
    return "ranged" in flags if "melee" in flags or "ranged" in flags else None


def read_amount(value: object) -> str:
    """A number or dice."""
    return str(as_number(value, 0)) if is_number(value) else read_expression(value).text


def read_expression(value: object) -> "Expression":
    from gmkit.dice.notation import parse

    return parse(as_text(value))


FORCED = (
    Flag("damage", "Rolled once, and lost by those who fail.", "X", read_amount, rethrows="damage"),
    Flag("half", "With --damage: those who pass lose half."),
)
