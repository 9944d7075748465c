"""Finds those who have left the scene."""

from collections.abc import Iterator
from contextlib import suppress

from gmkit.errors import AmbiguousError, InputError
from gmkit.fight.scene import Scene
from gmkit.fight.short_names import answers_to, by_short_name
from gmkit.games.common.block import Block, Kind, unnumbered
from gmkit.games.common.fields import HouseRules
from gmkit.record import Record
from gmkit.storage import shelves
from gmkit.storage.campaign import Campaign
from gmkit.words import slug


class Remembered(Record):
    blocks: list[Block]
    """As they left: one character, or copies of one."""
    is_whole_name: bool


def find(campaign: Campaign, word: str, game: str | None = None) -> Remembered | None:
    """Find who has left, by a whole name, or else by a start, a later word or a short form."""
    wanted = slug(word)
    if namesakes := _of_family(campaign, unnumbered(wanted)[0], game):
        exact = [block for block in namesakes if block.id == wanted]
        if exact or unnumbered(wanted)[1] is None:
            return Remembered(exact[-1:] or namesakes, is_whole_name=True)
    stem = wanted.rstrip("0123456789-")
    families = _families(campaign, stem) or _families(campaign, stem.removesuffix("s"))
    if len(families) > 1:
        raise AmbiguousError(word, families)
    blocks = _of_family(campaign, families[0], game) if families else []
    if blocks and stem != wanted:
        blocks = _numbered(blocks, word)
    return Remembered(blocks, is_whole_name=False) if blocks else None


def namesake(campaign: Campaign, name: str, game: str | None) -> Block | None:
    """Return the last to leave under just this name."""
    blocks = _of_family(campaign, unnumbered(slug(name))[0], game)
    return next((block for block in blocks if block.id == slug(name)), None)


def players(campaign: Campaign) -> Iterator[Block]:
    for family in campaign.families_that_left(Kind.PC):
        yield from shelves.who_left(campaign, Kind.PC, family)


def player(campaign: Campaign, sheet: Block) -> Block | None:
    """Return the player of this sheet as she left, if she has."""
    for block in shelves.who_left(campaign, Kind.PC, sheet.family):
        if (block.id, block.system) == (sheet.id, sheet.system):
            return block
    return None


def _of_family(campaign: Campaign, family: str, game: str | None) -> list[Block]:
    """Return the players of that name, or else the NPCs, of one game: by default the latest."""
    for kind in (Kind.PC, Kind.NPC):
        blocks = shelves.who_left(campaign, kind, family)
        if blocks:
            blocks = [block for block in blocks if block.system == (game or blocks[-1].system)]
        if blocks:
            return blocks
    return []


def _families(campaign: Campaign, stem: str) -> list[str]:
    if not stem:
        return []
    known = {name for kind in Kind for name in campaign.families_that_left(kind)}
    starting = [family for family in known if family.startswith(stem)]
    return sorted(starting or (family for family in known if answers_to(family, stem)))


def _numbered(copies: list[Block], word: str) -> list[Block]:
    """Pick out the copies that a word such as `t2` or `t1-3` names."""
    with suppress(InputError):
        if named := by_short_name(Scene().put(copies), word, HouseRules):
            return list(named.blocks)
    return []
