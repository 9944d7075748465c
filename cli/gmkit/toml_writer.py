"""TOML that can be joined with `cat`: one header a block, and every table inline."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gmkit.report import Deferred, StatBlock
from gmkit.words import UNSAFE, clean

_LONGEST_LINE = 100


def dump_table(header: str, table: Mapping[str, object]) -> str:
    lines = [header] if header else []
    for name, value in table.items():
        if value is None:
            continue
        line = f"{_key(name)} = {dump_value(value)}"
        if len(line) > _LONGEST_LINE and isinstance(value, list) and isinstance(value[0], Mapping):
            lines.append(f"{_key(name)} = [")
            lines += [f"  {dump_value(item)}," for item in value]
            lines.append("]")
        else:
            lines.append(line)
    return "\n".join(lines) + "\n"


def dump_block(block: StatBlock) -> str:
    return f"# {clean(block.comment)}\n" + dump_table(f"[[{block.header}]]", block.table)


def escape_unsafe(text: str) -> str:
    """Escape what TOML and JSON allow in strings, but would disturb a terminal."""
    if text.isascii() and "\x7f" not in text:
        return text
    return re.sub(f"[{UNSAFE}]", _escape, text)


def _escape(found: re.Match[str]) -> str:
    # Half a surrogate pair, from a file name that is not UTF-8, is no character at all.
    if "\ud800" <= found[0] <= "\udfff":
        return "\ufffd"
    return f"\\u{ord(found[0]):04x}"


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    if name.isascii() and name.isidentifier():
        return name
    return _line(name, 0).removesuffix(" = 0")


def dump_value(value: object) -> str:
    if isinstance(value, Deferred):
        value = value.value()
    if isinstance(value, str) and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    if isinstance(value, str):
        import json

        # JSON's escapes are TOML's too, and a note's pages are written far quicker so.
        return escape_unsafe(json.dumps(value, ensure_ascii=False))
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(dump_value, value))}]"
    if isinstance(value, Mapping):
        pairs = []
        for name, item in value.items():
            if item is not None:
                pairs.append(f"{_key(name)} = {dump_value(item)}")
        return "{" + ", ".join(pairs) + "}"
    return _line("v", value).removeprefix("v = ")


def _line(name: str, value: object) -> str:
    """Write a key or a value that needs more than quotes round it."""
    import tomli_w

    return escape_unsafe(tomli_w.dumps({name: value}).removesuffix("\n"))
