"""Which of a character's weapons an attack uses."""

from collections.abc import Sequence

from gmkit.errors import InputError
from gmkit.games.block import Block
from gmkit.games.entries import matching
from gmkit.games.flags import Flags
from gmkit.games.keys import read_weapon
from gmkit.games.system import Stats
from gmkit.words import listing, quote


def named_weapon(block: Block, flags: Flags, innate: Sequence[Stats] = ()) -> Stats | None:
    """What --weapon names or describes. Anyone can use the `innate` ones."""
    typed: Stats | None = flags.read("weapon", lambda text: read_weapon(text, block.system))
    if typed is None or len(typed) > 1:
        return typed
    weapons = [*block.stats.get("weapons", ()), *innate]
    found = matching(typed["name"], weapons)
    if len(found) == 1:
        return found[0]
    if block.sheetless:
        return typed
    names = listing((weapon["name"] for weapon in found or weapons), "or")
    remedy = f"Choose {names}, or describe" if names else "Describe"
    raise InputError(
        f"{block.name} has {'more than one' if found else 'no'} weapon {quote(typed['name'])}. "
        f"{remedy} one as NAME,KEY=VALUE."
    )
