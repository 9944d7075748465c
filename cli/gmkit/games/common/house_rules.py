"""The rulings in force."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from gmkit.games.common.fields import Ruling
from gmkit.record import Record

T = TypeVar("T")


class HouseRules(Record):
    changed: Mapping[str, Any] = MappingProxyType({})

    def of(self, ruling: Ruling[T]) -> T:
        value: T = self.changed.get(ruling.key, ruling.default)
        return value
