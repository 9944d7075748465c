"""The rulings in force."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from gmkit.games.common.fields import Ruling

T = TypeVar("T")


class HouseRules(NamedTuple):
    changed: Mapping[str, Any] = MappingProxyType({})

    def of(self, ruling: Ruling[T]) -> T:
        value: T = self.changed.get(ruling.key, ruling.default)
        return value
