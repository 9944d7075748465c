"""Typed values that a GM writes as keys, and the way back from the one to the other."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, Self

from gmkit.record import Record, asdict

Keys = dict[str, Any]
"""The keys of a stat block or of one of its entries, as TOML holds them."""


class Writable(Record):
    """A value with a form of its own in a stat block."""

    def written(self) -> object:
        raise NotImplementedError


class Written(Writable, kw_only=True):
    """A table of keys. Each key is a field with a default, in the order that it is written."""

    spelled_out: tuple[str, ...] = ()
    """The keys that the GM gave with their default values, which are written out again."""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return cls(**values, spelled_out=at_their_defaults(values, _defaults(cls)))

    def written(self) -> Keys:
        return written_keys(self, _defaults(type(self)), self.spelled_out)


class ListEntry(Written, kw_only=True):
    """A weapon, an ability or an augment."""

    name: str = ""

    @property
    def is_name_alone(self) -> bool:
        return self.written().keys() == {"name"}


@cache
def _defaults(cls: type[Written]) -> Keys:
    defaults = asdict(cls())
    del defaults["spelled_out"]
    return defaults


def at_their_defaults(values: Mapping[str, object], defaults: Keys) -> tuple[str, ...]:
    return tuple(key for key in defaults if key in values and values[key] == defaults[key])


def written_keys(record: Record, defaults: Keys, spelled_out: tuple[str, ...]) -> Keys:
    keys = {}
    for key, default in defaults.items():
        value = getattr(record, key)
        if value != default or key in spelled_out:
            keys[key] = _as_written(value)
    return keys


def _as_written(value: object) -> object:
    if isinstance(value, Writable):
        return value.written()
    if isinstance(value, tuple):
        return [_as_written(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    return value
