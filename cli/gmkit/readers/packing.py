"""Blocks and equipment as bytes, which are far quicker to read than the notes they came from."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

from msgspec import MsgspecError, msgpack

from gmkit.games import SCHEMAS
from gmkit.games.common.block import Block, BlockOf, Kind
from gmkit.games.common.importers import Equipment

T = TypeVar("T")


def pack_block(block: Block) -> bytes | None:
    return _packed(block, partial(unpack_block, block.system))


def unpack_block(system: str, data: bytes) -> Block:
    block: Block = _block_decoder(system).decode(data)
    return block


def pack_stock(stock: Sequence[Equipment]) -> bytes | None:
    return _packed(list(stock), unpack_stock)


def unpack_stock(data: bytes) -> list[Equipment]:
    return msgpack.decode(data, type=list[Equipment])


def _packed(value: T, unpack: Callable[[bytes], T]) -> bytes | None:
    """Return None for what would not come back exactly as it is, as a date in `custom` does not."""
    try:
        data = msgpack.encode(value)
        return data if repr(unpack(data)) == repr(value) else None
    except (MsgspecError, OverflowError, UnicodeError):
        return None


@cache
def _block_decoder(system: str) -> "msgpack.Decoder[Any]":
    stats = type(SCHEMAS[system].stand_in("", Kind.NPC).stats)
    return msgpack.Decoder(BlockOf[stats])  # type: ignore[valid-type]
