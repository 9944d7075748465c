"""The text of the log, which survives torn entries and merge conflicts."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import msgspec

from gmkit.games.common.written import Keys
from gmkit.record import as_table
from gmkit.storage.entries import Entry
from gmkit.toml_writer import dump_table

HEADER = "[[entry]]"
_CONFLICT_MARKS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


class Text:
    """The lines of one entry. Parsing them is slow, so it waits until they are needed."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines

    def may_have_id(self, id: str) -> bool:
        return f'id = "{id}"' in self.lines

    @cached_property
    def table(self) -> Keys:
        with suppress(ValueError, RecursionError):
            return tomllib.loads("\n".join(self.lines))
        # A torn line may follow a whole entry.
        with suppress(ValueError, RecursionError):
            return tomllib.loads("\n".join(self.lines[:-1]))
        return {}

    @cached_property
    def entry(self) -> Entry | None:
        try:
            return msgspec.convert(self.table, Entry)
        except msgspec.ValidationError:
            return None


def dump_entry(entry: Entry) -> bytes:
    # The newline in front parts this entry from one that a crash left torn.
    return b"\n" + dump_table(HEADER, as_table(entry)).encode()


def split(data: bytes) -> list[Text]:
    """Split a log into entries. A merge conflict gives those of both its sides."""
    text = data.decode("utf-8-sig", "replace").replace("\0", "")
    # Joined with `cat`, a header may follow an entry's last line with no break.
    text = re.sub(r"(?m)(?<=\])(?=\[\[entry\]\]$)", "\n", text)
    entries: list[list[str]] = []
    ours: list[str] = []
    theirs: list[str] = []
    sides_after = {"<": [ours], "|": [], "=": [theirs], ">": [ours, theirs]}
    last_mark = ">"
    for line in [*map(str.strip, text.split("\n")), _CONFLICT_MARKS[-1], HEADER]:
        if line.startswith(_CONFLICT_MARKS):
            last_mark = line[0]
        elif line == HEADER and last_mark == ">":
            entries += _of_both_sides(ours, theirs)
            ours.clear()
            theirs.clear()
        elif line and not line.startswith("#"):
            for side in sides_after[last_mark]:
                side.append(line)
    return [Text(lines) for lines in entries]


def _of_both_sides(ours: list[str], theirs: list[str]) -> list[list[str]]:
    entries = _entries(ours)
    if theirs != ours:
        seen = set(map(tuple, entries))
        entries += [lines for lines in _entries(theirs) if tuple(lines) not in seen]
    return entries


def _entries(lines: list[str]) -> list[list[str]]:
    """Split lines into entries at each header, and where a header was lost or torn."""
    entries: list[list[str]] = [[]]
    for line in lines:
        if line.startswith(("[", "step ", "step=")):
            entries.append([])
        if line != HEADER:
            entries[-1].append(line)
    return [entry for entry in entries if entry]
