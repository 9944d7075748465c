"""The rulings in force, and which of them a result depended on."""

from collections.abc import Mapping
from typing import Any, TypeVar

from gmkit.errors import FieldError, InputError
from gmkit.games import SYSTEMS
from gmkit.games.flags import about
from gmkit.games.system import Ruling
from gmkit.words import key, listing, quote, suggest

T = TypeVar("T")
RULINGS = {ruling.key: ruling for system in SYSTEMS.values() for ruling in system.rulings}


class HouseRules:
    def __init__(self, changed: Mapping[str, Any] | None = None) -> None:
        self.changed = changed or {}
        self._consulted: dict[str, None] = {}

    def __getitem__(self, ruling: Ruling[T]) -> T:
        self._consulted[ruling.key] = None
        value: T = self.changed.get(ruling.key, ruling.default)
        return value

    @property
    def consulted(self) -> list[str]:
        return list(self._consulted)

    def afresh(self) -> "HouseRules":
        """The same rules for another result."""
        return HouseRules(self.changed)

    def amended(self, name: str, value: object) -> "HouseRules":
        """With one rule changed. A table's keys can be named too: `….card_values.A`."""
        path = [key(part) for part in name.split(".")]
        ruling = RULINGS.get(".".join(path[:2]))
        if ruling is None or (path[2:] and not isinstance(ruling.default, dict)):
            known = [k for k in RULINGS if k.startswith(f"{path[0]}.")] or list(RULINGS)
            raise FieldError(
                path[-1],
                f"{quote(name)} is not a house rule.{suggest('.'.join(path), known)} "
                f"The keys are {listing(known, 'and')}.",
            )
        try:
            read = ruling.read({".".join(path[2:]): value} if path[2:] else value)
        except InputError as error:
            raise FieldError(path[1], about(ruling.key, error)) from None
        if isinstance(read, dict):
            read = self.changed.get(ruling.key, ruling.default) | read
        return HouseRules({**self.changed, ruling.key: read})


def shown_value(value: object) -> str:
    """A rule's value as TOML would have it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {each}" for name, each in value.items()) + "}"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
