"""Reading gmkit's own TOML strictly: whatever is not as it was written is a ValueError."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from gmkit.games import SCHEMAS
from gmkit.games.common.block import KINDS, Block, Kind
from gmkit.readers.blocks import build
from gmkit.readers.keys import sort_keys
from gmkit.words import quote

T = TypeVar("T")


def typed(table: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = table.get(name, default)
    if type(value) is not kind or (isinstance(value, int) and value.bit_length() > 63):
        raise ValueError(f"{name} is missing or wrong")
    return value


def typed_list(table: Mapping[str, Any], name: str, kind: type[T]) -> list[T]:
    return [typed({name: item}, name, kind) for item in typed(table, name, list, [])]


def refuse_strays(table: Mapping[str, Any], known: Iterable[str]) -> None:
    if strays := sorted(table.keys() - set(known)):
        raise ValueError(f"{quote(strays[0])} does not belong in it")


def stored(block: Block) -> dict[str, Any]:
    return {"kind": block.kind.value, **block.table()} | (
        {"sheetless": True} if block.sheetless else {}
    )


def restored(table: Mapping[str, Any]) -> Block:
    kind, system = typed(table, "kind", str), typed(table, "system", str)
    if kind not in KINDS or system not in SCHEMAS:
        raise ValueError(f"a character cannot be a {quote(kind)} of {quote(system)}")
    if table.get("sheetless"):
        return SCHEMAS[system].stand_in(typed(table, "name", str), Kind(kind))
    keys = {name: value for name, value in table.items() if name != "kind"}
    return build(sort_keys(keys, system), Kind(kind), system)
