"""Folders of stat blocks: the campaign's bestiary, and the built-in samples."""

import os
from collections.abc import Callable, Iterator

from gmkit.campaign.store import read_input
from gmkit.errors import InputError
from gmkit.reading.choosing import Usual
from gmkit.reading.statblocks import Written, read_blocks
from gmkit.words import clean

_READ_WHOLE = 20_000
"""A folder of up to this many bytes is quick to read whole, which finds every fault in it."""


class Folder:
    """One bad file is skipped with a warning: it must not hide the rest."""

    def __init__(self, path: str, usual: Usual, warn: Callable[[str], None]) -> None:
        self._usual, self._warn = usual, warn
        self._files: dict[str, bytes] = {}
        self._whole: list[tuple[str, Written]] | None = None
        for name, file in self._walk(path, os.path.basename(path), set()):
            try:
                self._files[clean(name)] = read_input(file)
            except InputError as error:
                warn(f"Skipped a file. {error}")

    def blocks(self, wanted: Callable[[str], bool] | None) -> list[tuple[str, Written]]:
        """Each with its file's name. Those whose names are not `wanted` may be left out."""
        if self._whole is None:
            if wanted and sum(map(len, self._files.values())) > _READ_WHOLE:
                return list(self._read(wanted))
            self._whole = list(self._read(None))
        return self._whole

    def names(self) -> list[str]:
        """Everyone's, reading as little as it can."""
        seen: list[str] = []

        def unwanted(name: str) -> bool:
            seen.append(name)
            return False

        read = [written.block.name for _, written in self.blocks(unwanted)]
        return [*read, *seen]

    def _read(self, wanted: Callable[[str], bool] | None) -> Iterator[tuple[str, Written]]:
        for source, data in list(self._files.items()):
            try:
                blocks = read_blocks(data, source, self._usual, wanted=wanted)
            except InputError as error:
                self._warn(f"Skipped a file. {error}")
                del self._files[source]
            else:
                yield from ((source, block) for block in blocks)

    def _walk(self, path: str, name: str, seen: set[str]) -> Iterator[tuple[str, str]]:
        folder = os.path.realpath(path)
        if os.path.islink(path) and not os.path.exists(folder):
            self._warn(f"Skipped {clean(path)}: it is a link that leads nowhere.")
        if folder in seen or not os.path.isdir(folder):
            return
        seen.add(folder)
        try:
            with os.scandir(folder) as listed:
                # Editors and macOS leave hidden twins beside real files.
                entries = {each.name: each for each in listed if not each.name.startswith(".")}
            for own, entry in sorted(entries.items()):
                if entry.is_dir():
                    yield from self._walk(entry.path, f"{name}/{own}", seen)
                elif own.lower().endswith(".toml") and entry.is_file():
                    yield f"{name}/{own}", entry.path
                elif own.lower().endswith(".toml"):
                    self._warn(f"Skipped {clean(entry.path)}: it is not an ordinary file.")
        except OSError as error:
            self._warn(f"Skipped {clean(folder)}: {error.strerror}.")
