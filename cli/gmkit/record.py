"""The base of gmkit's immutable values."""

from datetime import date, datetime, time
from typing import TYPE_CHECKING, Any, dataclass_transform

import msgspec
from msgspec.structs import asdict

if TYPE_CHECKING:
    # mypy checks the names and types of the changed fields for this one alone.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Record", "as_table", "asdict", "replace"]


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its annotations give its fields, and are checked when it is read from a stored file."""


def as_table(record: Record) -> dict[str, Any]:
    """Return a record as TOML can hold it, without the fields that have their defaults."""
    table: dict[str, Any] = msgspec.to_builtins(record, builtin_types=(date, datetime, time))
    return table
