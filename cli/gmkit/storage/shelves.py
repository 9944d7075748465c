"""Characters outside the scene: those who have left it, and those whom the GM has kept.

Each name has a file of its own, so that no command slows as a campaign grows.
"""

import os
import tomllib
from contextlib import suppress

import msgspec

from gmkit.errors import InputError, StorageError
from gmkit.fight.step import Shelf, Shelved, Slot
from gmkit.games.common.block import Block, Kind
from gmkit.language.who import KEPT
from gmkit.record import Record
from gmkit.storage.campaign import Campaign
from gmkit.storage.characters import StoredOrigin, restored, stored_origin, with_origin
from gmkit.storage.layout import LEFT, OWN
from gmkit.storage.shelf_files import cut_short, file_name, left_path, left_tables, left_text
from gmkit.toml_writer import dump_table, dump_value
from gmkit.words import clean

_HEADING = "# Written by 'gmkit npc keep', which will write over it.\n"
_ORIGIN = "# origin = "


class FileChange(Record):
    """A file that a step writes or removes. Each byte is held as the character of that number."""

    path: str
    """From the campaign's folder."""
    before: str | None = None
    after: str | None = None

    def reversed(self) -> "FileChange":
        return FileChange(self.path, self.after, self.before)


def contents(campaign: Campaign, path: str) -> str | None:
    data = campaign.read(path)
    return None if data is None else data.decode("latin-1")


def file_changes(campaign: Campaign, shelved: Shelved) -> list[FileChange]:
    texts: dict[str, str | None] = {}
    by_file: dict[str, dict[Slot, Block | None]] = {}
    for slot, block in shelved.items():
        if slot.shelf is Shelf.KEPT:
            texts[kept_path(campaign, slot.id)] = _kept_text(block) if block else None
        else:
            by_file.setdefault(f"{OWN}/{left_path(slot)}", {})[slot] = block
    for path, slots in by_file.items():
        texts[path] = left_text(campaign.read(path), slots) or None
    changes = []
    for path, text in texts.items():
        after = None if text is None else text.encode().decode("latin-1")
        changes.append(FileChange(path, contents(campaign, path), after))
    return [change for change in changes if change.before != change.after]


def kept_path(campaign: Campaign, id: str) -> str:
    name, plain_name = file_name(id), f"{cut_short(id)}.toml"
    # A file that is there already keeps its name.
    if name != plain_name and plain_name in campaign.list(KEPT):
        name = plain_name
    return f"{KEPT}/{name}"


def is_kept_path(path: str) -> bool:
    return path.startswith(f"{KEPT}/")


def refuse_the_gms_file(campaign: Campaign, id: str) -> None:
    path = kept_path(campaign, id)
    text = contents(campaign, path)
    if text is not None and _HEADING.strip() not in text:
        shown = clean(os.path.join(campaign.folder, path))
        raise InputError(f"{shown} was not written by gmkit, so it is left alone. Move it first.")


def _kept_text(block: Block) -> str:
    # The origin is a comment, so that the file stays a stat block like any other.
    origin = dump_value(stored_origin(block.table(), block.origin)) if block.origin else "{}"
    return f"{_HEADING}{_ORIGIN}{origin}\n{dump_table(f'[[{block.kind}]]', block.table())}"


def as_kept(campaign: Campaign, block: Block) -> Block:
    """Give a block that was read from its kept file the origin that is noted there."""
    lines = (campaign.read(kept_path(campaign, block.id)) or b"").decode(errors="replace")
    for line in lines.split("\n"):
        if line.startswith(_ORIGIN):
            with suppress(ValueError):
                noted = tomllib.loads(line.removeprefix("# ").strip())["origin"]
                return with_origin(block, msgspec.convert(noted, StoredOrigin))
    return with_origin(block, None)


def who_left(campaign: Campaign, kind: Kind, family: str) -> list[Block]:
    """Return those of a family as they last left, the latest last."""
    name = f"{family}.toml" if "_" in family else file_name(family)
    path = f"{OWN}/{LEFT}/{kind}/{name}"
    try:
        return [restored(table) for table in left_tables(campaign.read(path))]
    except (ValueError, InputError) as error:
        shown = clean(os.path.join(campaign.folder, path))
        raise StorageError(f"{shown} is damaged: {error}. Mend it, or delete it.") from None
