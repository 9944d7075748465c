"""TOML that can be joined with `cat`: one header a block, and every table inline."""

import re
from collections.abc import Mapping
from functools import lru_cache

import tomli_w

from gmkit.report import Deferred, StatBlock
from gmkit.words import UNSAFE, clean

_LINE = 100


def dump_table(header: str, table: Mapping[str, object]) -> str:
    lines = [header] if header else []
    for name, value in table.items():
        if value is None:
            continue
        line = f"{_key(name)} = {dump_value(value)}"
        if len(line) > _LINE and isinstance(value, list) and isinstance(value[0], Mapping):
            line = (
                f"{_key(name)} = [\n" + "".join(f"  {dump_value(item)},\n" for item in value) + "]"
            )
        lines.append(line)
    return "\n".join(lines) + "\n"


def dump_block(block: StatBlock) -> str:
    return f"# {clean(block.comment)}\n{dump_table(f'[[{block.header}]]', block.table)}"


def escape_unsafe(text: str) -> str:
    """Escape what TOML and JSON allow in strings, but would disturb a terminal."""
    if text.isascii() and "\x7f" not in text:
        return text
    return re.sub(f"[{UNSAFE}]", _escape, text)


def _escape(found: re.Match[str]) -> str:
    # Half a surrogate pair, from a file name that is not UTF-8, is no character at all.
    return "\ufffd" if "\ud800" <= found[0] <= "\udfff" else f"\\u{ord(found[0]):04x}"


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    if name.isascii() and name.isidentifier():
        return name
    return escape_unsafe(tomli_w.dumps({name: 0})[: -len(" = 0\n")])


def dump_value(value: object) -> str:
    if isinstance(value, Deferred):
        value = value.value()
    if isinstance(value, str) and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(dump_value, value))}]"
    if isinstance(value, Mapping):
        pairs = (
            f"{_key(name)} = {dump_value(each)}" for name, each in value.items() if each is not None
        )
        return f"{{{', '.join(pairs)}}}"
    return escape_unsafe(tomli_w.dumps({"v": value})[len("v = ") : -1])
