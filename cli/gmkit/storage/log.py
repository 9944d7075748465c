"""The log: an entry for each step, only ever appended."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gmkit import limits
from gmkit.errors import InputError, StorageError
from gmkit.fight.events import NO_ONE, Event
from gmkit.fight.scene import Scene
from gmkit.games.common.block import Keys
from gmkit.readers.decoding import decode
from gmkit.storage import disk
from gmkit.storage.campaign import Campaign
from gmkit.storage.last_contest import store_pairing
from gmkit.storage.tables import typed, typed_list
from gmkit.toml_writer import dump_table

_HEADER = "[[entry]]"
_CONFLICT_MARKS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_BYTES_AN_ENTRY = 512


class Entry(NamedTuple):
    step: int
    round: int
    time: str
    command: str
    recap: Sequence[str]
    stored: Keys
    """Its events, as the file holds them. Only the recap needs them read."""

    def table(self) -> Keys:
        return {name: value for name, value in self._asdict().items() if name != "stored"}


class Log(NamedTuple):
    entries: list[Entry]
    unreadable: int = 0


def store_events(events: Sequence[Event], scene: Scene) -> Keys:
    """Write each character in the events as an id, and describe it once in the `cast`."""
    tables, cast = [], {}
    for event in events:
        # A pairing has its own draws.
        table = (
            event._asdict()
            | ({} if event.result else event.draws._asdict())
            | {"draws": None, "result": None}
        )
        for role, block in (("by", event.by), ("who", event.who)):
            table[role] = None if block is NO_ONE else block.id
            if block is not NO_ONE:
                cast[block.id] = {
                    "name": block.name,
                    "kind": block.kind,
                    "side": block.keys.get("side"),
                    "hidden": block.hidden or None,
                    "wounds": scene.characters.get(block.id, block).wounds or None,
                }
        tables.append({name: value for name, value in table.items() if value})
    played = [event.result.pairing for event in events if event.result]
    pairings = [store_pairing(each, {}) for each in played if len(played) <= limits.REPLAYED.most]
    return {"events": tables, "cast": list(cast.values()) or None, "pairings": pairings or None}


def append(campaign: Campaign, entry: Entry) -> None:
    mode = (campaign.mode() or 0o666) | 0o200
    table = entry.table() | entry.stored
    # Last, so that an entry which has its recap is whole.
    table["recap"] = table.pop("recap")

    def write() -> None:
        path = campaign.own("log.toml")
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            # The newline in front parts this entry from one that a crash left torn.
            file.write(b"\n" + dump_table(_HEADER, table).encode())

    disk.patiently(write)


def read(campaign: Campaign, most: int | None = None) -> Log:
    """Read the latest entries, oldest first, taking no more of a sound file than they need."""
    try:
        with open(campaign.own("log.toml"), "rb") as file:
            size = file.seek(0, os.SEEK_END)
            reach = size if most is None else _BYTES_AN_ENTRY * (most + 1)
            while True:
                file.seek(max(size - reach, 0))
                data = file.read()
                log = _parse(data) if reach >= size else _parse_tail(data)
                if most is None:
                    return log
                if reach >= size or len(log.entries) >= most:
                    return log._replace(entries=log.entries[max(len(log.entries) - most, 0) :])
                reach *= 4
    except FileNotFoundError:
        return Log([])
    except OSError as error:
        raise StorageError(f"Cannot read {campaign.own('log.toml')}: {error.strerror}.") from None


def _parse_tail(data: bytes) -> Log:
    """Parse the end of the log, or return nothing if the rest is needed to make sense of it."""
    if b"\0" in data or any(f"\n{mark}".encode() in data for mark in _CONFLICT_MARKS):
        return Log([])
    return _parse(data.partition(f"\n{_HEADER}".encode())[2])


def _parse(data: bytes) -> Log:
    try:
        text = decode(data, "The log")
    except InputError:
        text = data.replace(b"\0", b"").decode(errors="replace")
    # Joined with `cat`, a header may follow an entry's last line with no break.
    text = re.sub(r"(?m)(?<=\])(?=\[\[entry\]\]$)", "\n", text)
    parsed = [_entry(lines) for lines in _entries(text)]
    return Log([entry for entry in parsed if entry], parsed.count(None))


def _entries(text: str) -> Iterator[list[str]]:
    """Yield the lines of each entry. A merge conflict gives the entries of both its sides."""
    ours: list[str] = []
    theirs: list[str] = []
    sides = {"<": [ours], "|": [], "=": [theirs], ">": [ours, theirs]}
    side = ">"
    for line in [*map(str.strip, text.split("\n")), _CONFLICT_MARKS[-1], _HEADER]:
        if line.startswith(_CONFLICT_MARKS):
            side = line[0]
        elif line == _HEADER and side == ">":
            first = list(_split(ours))
            yield from first
            if theirs != ours:
                seen = set(map(tuple, first))
                yield from (lines for lines in _split(theirs) if tuple(lines) not in seen)
            ours.clear()
            theirs.clear()
        elif line and not line.startswith("#"):
            for lines in sides[side]:
                lines.append(line)


def _split(lines: list[str]) -> Iterator[list[str]]:
    """Split lines into entries at each header, and where a header was lost or torn."""
    entry: list[str] = []
    for line in lines:
        if entry and line.startswith(("[", "step ", "step=")):
            yield entry
            entry = []
        if line != _HEADER:
            entry.append(line)
    if entry:
        yield entry


def _entry(lines: list[str]) -> Entry | None:
    table = _table("\n".join(lines))
    if not table:
        for line in lines:
            table |= _table(line)
    with suppress(ValueError):
        step, round_ = typed(table, "step", int), typed(table, "round", int)
        when, command = typed(table, "time", str), typed(table, "command", str)
        if "recap" in table:
            return Entry(step, round_, when, command, typed_list(table, "recap", str), table)
    return None


def _table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}
