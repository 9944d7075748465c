"""Tells TOML from a note or a spreadsheet, and reads whichever it is."""

import re
from collections.abc import Callable

from gmkit.errors import InputError
from gmkit.reading.choosing import Usual
from gmkit.reading.decoding import decode
from gmkit.reading.statblocks import Contents, Written, read_toml
from gmkit.words import plain

LOOKED_FOR = (
    "gmkit looks for [[npc]] or [[pc]] in TOML, a table with a Name column and a stat column, "
    "a Voidmarked profile line or a METTLE foe line."
)
_TOML_BLOCK = r"(?im)^[ \t]*\[+(?:npc|pc)\]+[ \t]*\n[ \t]*\w+ *="


def read_source(
    data: bytes,
    source: str,
    usual: Usual,
    already: int = 0,
    wanted: Callable[[str], bool] | None = None,
) -> Contents:
    """`already` counts this command's other blocks. Those not `wanted` may be left out."""
    about_file: list[str] = []
    text = decode(data, source, about_file.append)
    if source.lower().endswith(".toml"):
        blocks, stock = Contents(read_toml(text, source, usual, already, wanted))
    else:
        blocks, stock = _of_any_layout(text, source, usual, already)
    if about_file:
        blocks = [Written(block, about_file + warnings) for block, warnings in blocks]
    return Contents(blocks, stock)


def _of_any_layout(text: str, source: str, usual: Usual, already: int) -> Contents:
    has_fence = "```" in text or "~~~" in text
    fault = None
    plainly_toml = not has_fence and "[" in text and re.search(_TOML_BLOCK, text)
    if plainly_toml or _begins_as_toml(text):
        try:
            return Contents(read_toml(text, source, usual, already))
        except InputError as error:
            if plainly_toml or (not has_fence and re.search(r'(?im)^name *= *"', text)):
                raise
            fault = error
    from gmkit.reading.notes.contents import read_notes

    contents = read_notes(text, source, usual, already)
    if fault and not any(contents) and not source.lower().endswith(".md"):
        raise fault
    return contents


def _begins_as_toml(text: str) -> bool:
    lines = (plain(found[0]) for found in re.finditer(r".+", text))
    first = next((line for line in lines if line and not line.startswith(("#", "```"))), "[")
    return first.startswith(("[", "{")) or "=" in first
