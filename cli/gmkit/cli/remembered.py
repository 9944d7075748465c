"""Those who have left the scene."""

from collections.abc import Iterator

from gmkit.fight.joining import unharmed
from gmkit.games.common.block import Block, Kind, unnumbered
from gmkit.language.who import Fit
from gmkit.record import replace
from gmkit.storage import shelves
from gmkit.storage.campaign import Campaign


def fitting(campaign: Campaign, wanted: str, fit: Fit, game: str | None) -> Iterator[Block]:
    """Yield at least those whom a word fits: players as they left, and NPCs unharmed."""
    stem, number = unnumbered(wanted)
    families = {stem}
    if fit is not Fit.WHOLE:
        known = {name for kind in Kind for name in campaign.families_that_left(kind)}
        families = {name for name in known if fit.holds(wanted, name) or fit.holds(stem, name)}
    for family in sorted(families):
        blocks = of_family(campaign, family, game)
        if blocks and blocks[0].is_player:
            yield from blocks
        elif number is not None:
            yield from map(unharmed, blocks)
        elif blocks:
            yield one_of(blocks)


def one_of(copies: list[Block]) -> Block:
    """Return an NPC as it would be unharmed, under the name that its copies shared."""
    latest = copies[-1]
    was_numbered = len(copies) > 1 or sheet_name(latest) != latest.name
    return replace(
        unharmed(latest), name=unnumbered(latest.name)[0] if was_numbered else latest.name
    )


def sheet_name(block: Block) -> str:
    return str(block.origin.sheet.get("name", block.name)) if block.origin else block.name


def players(campaign: Campaign) -> Iterator[Block]:
    for family in campaign.families_that_left(Kind.PC):
        yield from shelves.who_left(campaign, Kind.PC, family)


def player(campaign: Campaign, sheet: Block) -> Block | None:
    """Return the player of this sheet as she left, if she has."""
    for block in shelves.who_left(campaign, Kind.PC, sheet.family):
        if (block.id, block.system) == (sheet.id, sheet.system):
            return block
    return None


def of_family(campaign: Campaign, family: str, game: str | None) -> list[Block]:
    """Return the players of that name, or else the NPCs, of one game: by default the latest."""
    for kind in (Kind.PC, Kind.NPC):
        blocks = shelves.who_left(campaign, kind, family)
        if blocks:
            blocks = [block for block in blocks if block.system == (game or blocks[-1].system)]
        if blocks:
            return blocks
    return []
