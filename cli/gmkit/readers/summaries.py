"""What the index remembers of one file, and the bytes in which all of them are stored."""

import os
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec

from msgspec import Struct, msgpack

from gmkit import __version__

_PARSERS = ("markdown_it", "yaml", "ftfy", "webencodings", "msgspec")
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_SEAL_SIZE = 4

Stamp = tuple[int, int, int, int]
Answer = tuple[str, str, bytes]
"""What a block asked its surroundings for, of which name, and a digest of what it got."""


class Outcome(Struct, array_like=True, gc=False):
    """What came of reading a block. It holds for as long as it gets the same answers."""

    answers: list[Answer] = []
    system: str = ""
    packed: bytes = b""
    warnings: list[str] = []
    fault: str = ""


class Listed(Struct, array_like=True, gc=False):
    """A character of a file."""

    name: str
    id: str
    is_pending: bool
    outcome: Outcome | None = None
    stands_in: bool = False


class Summary(Struct, array_like=True, gc=False):
    digest: bytes
    stamp: Stamp | None = None
    """None for a file so fresh that another edit might leave its stamp as it is."""
    usual: list[str] | None = None
    """The usual games that it was read with, if it needed them."""
    characters: list[Listed] = []
    stock_names: list[str] = []
    packed_stock: bytes | None = None
    error: str = ""
    """Why none of it can be read."""
    faults: list[str] = []
    passed_over: list[str] = []
    words: str = ""
    """If any of it is not read, its words: the name that is looked for may be among them."""


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % 2**64


def dump_summaries(summaries: dict[str, Summary]) -> bytes:
    body = msgpack.encode(summaries)
    return _seal(body) + body


def load_summaries(data: bytes) -> dict[str, Summary]:
    """Return nothing from bytes that are damaged, or that another gmkit wrote."""
    body = memoryview(data)[_SEAL_SIZE:]
    if data[:_SEAL_SIZE] != _seal(body):
        return {}
    try:
        return msgpack.decode(body, type=dict[str, Summary])
    except ValueError:
        return {}


def _seal(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, _program_checksum()).to_bytes(_SEAL_SIZE)


@cache
def _program_checksum() -> int:
    """Return a number that changes with any of the code that reads a file."""
    parsers = [spec.origin for spec in map(find_spec, _PARSERS) if spec and spec.origin]
    stamps = [stamp_of(os.stat(path)) for path in (*sorted(_modules(_PACKAGE)), *parsers)]
    return zlib.crc32(msgpack.encode([__version__, sys.version, stamps]))


def _modules(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                yield entry.path
            elif entry.name != "__pycache__" and entry.is_dir():
                yield from _modules(entry.path)
