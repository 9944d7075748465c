"""Which of a character's weapons a --weapon means."""

from collections.abc import Container, Sequence

from gmkit.errors import InputError, about
from gmkit.games.common.block import Block
from gmkit.games.common.fields import Field, Keys, matching, read_entry, split_entry
from gmkit.words import key, listing, quote


def described_weapon(text: str, weapons: Field) -> Keys:
    try:
        return read_entry(split_entry(text, weapons.parts), weapons.parts)
    except InputError as error:
        raise InputError(about("--weapon", error)) from None


def named_weapon(
    block: Block,
    text: str | None,
    field: Field,
    innate: Sequence[Keys] = (),
    published: Container[str] = (),
) -> Keys | None:
    """The one that the text names or describes. Anyone can use the `innate` ones."""
    if text is None:
        return None
    typed = described_weapon(text, field)
    if len(typed) > 1:
        return typed
    weapons = [*block.keys.get("weapons", ()), *innate]
    found = matching(typed["name"], weapons)
    if len(found) == 1:
        return found[0]
    if block.sheetless or (not found and key(typed["name"]) in published):
        return typed
    names = listing((weapon["name"] for weapon in found or weapons), "or")
    remedy = f"Choose {names}, or describe" if names else "Describe"
    raise InputError(
        f"{block.name} has {'more than one' if found else 'no'} weapon {quote(typed['name'])}. "
        f"{remedy} one as NAME,KEY=VALUE."
    )
