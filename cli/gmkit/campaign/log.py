"""The log: an entry for each step, only ever appended."""

import os
import time
import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from gmkit.campaign.scene_file import typed, typed_list
from gmkit.campaign.store import Campaign
from gmkit.errors import StorageError
from gmkit.output.toml import dump_table

_HEADER = "[[entry]]"


class Entry(NamedTuple):
    step: int
    round: int
    time: str
    command: str
    recap: Sequence[str]


def append(campaign: Campaign, step: int, round_: int, command: str, recap: Sequence[str]) -> None:
    now = time.strftime("%Y-%m-%dT%H:%M:%S%z")
    entry = Entry(step, round_, now, command, recap)
    # The newline in front parts this entry from one that a crash left torn.
    with open(campaign.own("log.toml"), "ab") as file:
        file.write(b"\n" + dump_table(_HEADER, entry._asdict()).encode())


def read(campaign: Campaign, most: int | None) -> list[Entry]:
    """The latest entries, oldest first, reading no more of the file than they take."""
    try:
        with open(campaign.own("log.toml"), "rb") as file:
            size = file.seek(0, os.SEEK_END)
            reach = size if most is None else 512 * (most + 1)
            while True:
                file.seek(max(size - reach, 0))
                chunks = file.read().split(f"\n{_HEADER}".encode())[1:]
                entries = [entry for entry in map(_parsed, chunks) if entry]
                if most is None or reach >= size or len(entries) >= most:
                    return entries if most is None else entries[max(len(entries) - most, 0) :]
                reach *= 4
    except FileNotFoundError:
        return []
    except OSError as error:
        raise StorageError(f"Cannot read {campaign.own('log.toml')}: {error.strerror}.") from None


def _parsed(chunk: bytes) -> Entry | None:
    try:
        # The next entry may have been torn inside its header.
        table = tomllib.loads(chunk.partition(b"\n\n")[0].decode())
        step, round_ = typed(table, "step", int), typed(table, "round", int)
        when, command = typed(table, "time", str), typed(table, "command", str)
        return (
            Entry(step, round_, when, command, typed_list(table, "recap", str))
            if "recap" in table
            else None
        )
    except (ValueError, RecursionError):
        return None
