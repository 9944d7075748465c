"""The flags that several games share, and the flags given to one command."""

from collections.abc import Mapping
from typing import Any

from gmkit.errors import InputError
from gmkit.games.system import Flag, Reader, number_flag
from gmkit.words import as_number, as_text, dashed, listing

VS = Flag(
    "vs",
    "The base number to meet, in place of the character's.",
    "N",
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
DAMAGE = Flag("damage", "Damage in place of the weapon's: 5, 1d6+1 or 5/8/12, by game.", "X")
TOTAL = number_flag("total", "The total that a player announces, modifiers included.")
DICE = Flag("dice", "The faces thrown at a real table, in order.", "N,N")


class Flags:
    """Notes which flags were asked for, so that the rest can be refused."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = dict(given)
        self.test = ""
        """A check's TEST."""
        self.turn = 0
        """How many targets the attacker has had already in this command."""
        self._asked: set[str] = set()

    def read(self, key: str, reader: Reader) -> Any:
        self._asked.add(key)
        try:
            return reader(self.given[key]) if key in self.given else None
        except InputError as error:
            raise InputError(about(f"--{dashed(key)}", error)) from None

    def number(self, key: str) -> int | None:
        number: int | None = self.read(key, as_number)
        return number

    def text(self, key: str) -> str | None:
        text: str | None = self.read(key, as_text)
        return text

    def texts(self, key: str) -> list[str]:
        return self.read(key, _as_texts) or []

    def on(self, key: str) -> bool:
        return bool(self.read(key, bool))

    def amount(self, key: str) -> int:
        return self.number(key) or 0

    def either(self, *keys: str) -> None:
        both = [f"--{dashed(key)}" for key in keys if key in self.given]
        if len(both) > 1:
            raise InputError(f"{listing(both, 'and')} do not go together. Give one of them.")

    def ranged(self) -> bool | None:
        self.either("melee", "ranged")
        return self.on("ranged") or (False if self.on("melee") else None)

    def refuse(self, key: str, reason: str) -> None:
        if key in self.given:
            raise InputError(f"--{dashed(key)} does not fit: {reason}.")

    def take(self, key: str) -> Any:
        return self.read(key, lambda value: value)

    def unasked(self) -> list[str]:
        return [key for key in self.given if key not in self._asked]

    def refuse_unasked(self, situation: str) -> None:
        for key in self.unasked():
            raise InputError(f"--{dashed(key)} has no part in {situation}. Leave it out.")


def about(subject: str, error: InputError) -> str:
    """Readers say `must be …` or a whole sentence; this puts the subject in front of either."""
    message = str(error)
    if message.startswith(("must ", "is ")):
        return f"{subject} {message}" + ("" if message.endswith((".", "?")) else ".")
    return f"{subject}: {message}"


def _as_texts(value: object) -> list[str]:
    return [as_text(item) for item in (value if isinstance(value, list | tuple) else [value])]
