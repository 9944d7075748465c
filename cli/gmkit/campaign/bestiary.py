"""Folders of stat blocks: the campaign's bestiary, and the built-in samples."""

import os
from collections.abc import Callable, Iterator

from gmkit.campaign.statblocks import read_blocks
from gmkit.campaign.store import read_input
from gmkit.errors import InputError
from gmkit.games.block import Block
from gmkit.words import clean

SAMPLES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "samples")


def read_folder(
    folder: str, usual: Callable[[], list[str]], warn: Callable[[str], None]
) -> Iterator[tuple[str, Block]]:
    """Each block with its file's name. One bad file must not hide the rest."""
    top = os.path.basename(folder)
    for name in _toml_files(folder, "", set(), warn):
        source = clean(f"{top}/{name}")
        try:
            blocks = read_blocks(read_input(os.path.join(folder, name)), source, usual)
        except InputError as error:
            warn(f"Skipped a file. {error}")
        else:
            yield from ((source, block) for block in blocks)


def _toml_files(top: str, below: str, seen: set[str], warn: Callable[[str], None]) -> Iterator[str]:
    folder = os.path.realpath(os.path.join(top, below))
    if folder in seen or not os.path.isdir(folder):
        return
    seen.add(folder)
    try:
        with os.scandir(folder) as listed:
            entries = sorted(listed, key=lambda entry: entry.name)
        # Editors and macOS leave hidden twins beside real files.
        for entry in (each for each in entries if not each.name.startswith(".")):
            if entry.is_dir():
                yield from _toml_files(top, f"{below}{entry.name}/", seen, warn)
            elif entry.name.lower().endswith(".toml"):
                if entry.is_file():
                    yield below + entry.name
                else:
                    warn(f"Skipped {clean(entry.path)}: it is not an ordinary file.")
    except OSError as error:
        warn(f"Skipped {clean(folder)}: {error.strerror}.")
