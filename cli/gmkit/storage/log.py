"""The log: an entry for each step, only ever appended, and read from its end."""

import os
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from gmkit.errors import StorageError
from gmkit.storage import disk
from gmkit.storage.campaign import Campaign
from gmkit.storage.entries import Entry
from gmkit.storage.layout import LATEST, LOG
from gmkit.storage.log_file import HEADER, Text, dump_entry, split

_FIRST_READ = 16_000


def append(campaign: Campaign, data: bytes) -> None:
    mode = (campaign.mode() or 0o666) | 0o200

    def write() -> None:
        path = campaign.own(LOG)
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)

    disk.patiently(write)


def read(campaign: Campaign, most: int | None = None) -> tuple[list[Entry], int]:
    """Return the latest entries, oldest first, and how many among them could not be read."""
    entries, unreadable = list[Entry](), 0
    for text in newest_first(campaign):
        if len(entries) == most:
            break
        if text.entry:
            entries.append(text.entry)
        else:
            unreadable += 1
    return entries[::-1], unreadable


def newest_first(campaign: Campaign) -> Iterator[Text]:
    """Yield every entry, any that has yet to reach the file included."""
    yield from reversed(split(unlogged(campaign)))
    yield from _in_file(campaign)


def unlogged(campaign: Campaign) -> bytes:
    """Return the entries of the steps that were made, and that did not reach the log."""
    latest = campaign.read_own(LATEST)
    if not latest or _end_of_log(campaign, len(latest)) == latest:
        return b""
    entries = [text.entry for text in split(latest) if text.entry]
    # An entry is written before its step is made, and that may never have happened.
    while entries and entries[-1].scene_id != campaign.scene.history.id:
        entries.pop()
    for text in _in_file(campaign) if entries else ():
        for place, entry in enumerate(entries):
            if text.may_have_id(entry.id) and text.entry:
                return b"".join(map(dump_entry, entries[place + 1 :]))
    return b"".join(map(dump_entry, entries))


def _open(campaign: Campaign) -> BinaryIO:
    if LOG in campaign.migrate():
        return BytesIO(campaign.migrate()[LOG])
    try:
        return open(campaign.own(LOG), "rb")
    except FileNotFoundError:
        return BytesIO()
    except OSError as error:
        raise StorageError(f"Cannot read {campaign.own(LOG)}: {error.strerror}.") from None


def _end_of_log(campaign: Campaign, length: int) -> bytes:
    with _open(campaign) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - length, 0))
        return file.read()


def _in_file(campaign: Campaign) -> Iterator[Text]:
    """Yield the file's entries, newest first, reading no more of it than is asked for."""
    with _open(campaign) as file:
        end, reach = file.seek(0, os.SEEK_END), _FIRST_READ
        while end:
            start = file.seek(max(end - reach, 0))
            data = file.read(end - start)
            reach *= 4
            if start:
                cut = data.find(f"\n{HEADER}".encode())
                # A merge conflict can be understood only as a whole.
                if cut < 0 or b"\n>>>>>>>" in data:
                    continue
                start, data = start + cut, data[cut:]
            yield from reversed(split(data))
            end = start
