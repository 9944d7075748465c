"""From a table in a GM's file to a block, with warnings about the way that it was written."""

import re
from collections.abc import Collection

from gmkit.errors import FieldError
from gmkit.games.common.block import KINDS, Block, Kind, Side
from gmkit.games.common.importers import refuse_date
from gmkit.games.common.written import Keys
from gmkit.language.game_choice import UsualGames
from gmkit.language.keys import COMMON_KEYS, KeySlipError, Table, all_fields, known_key, sort_keys
from gmkit.language.who import KEPT
from gmkit.readers.blocks import build, games_taking, infer_game, new_block
from gmkit.readers.own_keys import EVERYDAY_WORDS, in_own_words, meaning, typed_for
from gmkit.readers.parsed import ParsedBlock
from gmkit.readers.warnings import NO_EFFECT, array_warnings, block_warnings, stray_warnings
from gmkit.words import clean, key, near_miss, quote

_NEVER_CUSTOM = {"name", "system", "custom", *(field.key for field in all_fields() if field.parts)}
"""The keys whose faults are not mended by moving them to `custom`."""
_STATS = {
    "tier",
    "health_dice",
    *(field.key for field in all_fields() if field.is_number or field.shape),
} - {"count"}
"""The keys without which a character's numbers would be wrong."""


def parsed_block(
    source: str, kind: Kind, usual: UsualGames, table: Table, *, is_json: bool = False
) -> ParsedBlock:
    """Read a block of TOML or JSON, where a slip or a value that does not fit is an error.

    JSON is often another program's, so an everyday word in it is no slip.
    """
    is_kept = f"{KEPT}/" in source.replace("\\", "/")
    own = [typed for typed in table if is_json and key(typed) in EVERYDAY_WORDS]
    try:
        if is_json:
            _refuse_dates(table)
        block, warnings = _read(table, kind, usual, own, is_kept=is_kept)
    except FieldError as error:
        typed = typed_for(error.key, table) or error.key
        message = in_own_words(error, typed) if is_json else str(error)
        if _key_at_fault(table, error):
            message += f" To keep it as it is, write {_as_custom(typed, is_json=is_json)}"
        raise FieldError(typed, message) from None
    about = f"{source}, {clean(block.name)}"
    return ParsedBlock(block, [f"{about}: {warning}" for warning in warnings])


def _as_custom(typed: str, *, is_json: bool) -> str:
    bare = typed if re.fullmatch(r"[A-Za-z0-9_-]{1,60}", typed) else quote(typed)
    return f'"custom": {{"{clean(typed[:60])}": ...}}' if is_json else f"custom.{bare} = ..."


def read_block(table: Table, kind: Kind, usual: UsualGames) -> tuple[Block, list[str]]:
    """Read a block of a note or a sheet, where a slip or a word that does not fit is custom."""
    _refuse_dates(table)
    own = {typed: "" for typed in table if key(typed) in EVERYDAY_WORDS}
    while True:
        try:
            block, warnings = _read(table, kind, usual, own)
        except FieldError as error:
            typed = _key_at_fault(table, error)
            if typed is None or typed in own or _is_needed(table, typed, error):
                raise
            own[typed] = _kept_warning(typed, table[typed], error)
        else:
            return block, [*filter(None, own.values()), *warnings]


def _read(
    table: Table, kind: Kind, usual: UsualGames, own: Collection[str] = (), *, is_kept: bool = False
) -> tuple[Block, list[str]]:
    game = infer_game(sort_keys(table, own=own), usual)
    known = sort_keys(table, game, own)
    block = build(known, kind, game) if is_kept else new_block(known, kind, game)
    warnings: list[str] = []
    for typed, value in table.items():
        if typed not in own and known_key(typed, game) is None:
            warnings += stray_warnings(typed, value, block)
    return block, [*warnings, *array_warnings(table, block), *block_warnings(block)]


def _refuse_dates(table: Table) -> None:
    """Refuse a date for a stat or for damage, where it could pass for an array or a sum."""
    for typed, value in table.items():
        name = meaning(typed)
        if name in _STATS and isinstance(value, str):
            refuse_date(typed, value)
        elif name == "weapons" and isinstance(value, list):
            for weapon in value:
                fields = weapon if isinstance(weapon, dict) else {}
                for part in fields:
                    if key(part) == "damage":
                        refuse_date(part, str(fields[part]))


def _key_at_fault(table: Table, error: FieldError) -> str | None:
    """Return the key as it was typed, if moving it to `custom` would mend the error."""
    return None if meaning(error.key) in _NEVER_CUSTOM else typed_for(error.key, table)


def _is_needed(table: Table, typed: str, error: FieldError) -> bool:
    """Tell whether a key is a stat, or is a slip for the only one that the block has."""
    if not isinstance(error, KeySlipError):
        return meaning(typed) in _STATS
    has_another = any(meaning(other) in {*_STATS, "system"} for other in table)
    meant = meaning(error.meant)
    is_games_stat = meant in _STATS and meant not in COMMON_KEYS
    return is_games_stat and not has_another and bool(games_taking(meant, table[typed]))


def _kept_warning(typed: str, value: object, error: FieldError) -> str:
    """Warn of a key that went to `custom`, unless it is plainly the GM's own, as `Size` is."""
    kept = f"{quote(typed)} {NO_EFFECT}"
    if isinstance(error, KeySlipError):
        looks_meant = len(typed) > 2 and games_taking(meaning(error.meant), value)
        return f"{kept} Did you mean {error.meant}?" if looks_meant else ""
    if meaning(typed) != key(typed):
        # It is an everyday word, such as `Secret`.
        return ""
    return f"{kept} {error}"


def is_stat(typed: str, value: object) -> bool:
    """Tell whether a key and its value mark a character, and not just anything with a name."""
    name = meaning(typed)
    if name in ("hp", "max_hp", "weapons"):
        return True
    if name in ("system", "tier"):
        return bool(games_taking(name, value))
    if name == "bonus":
        # A species or an item has one too.
        return False
    if name == "kind":
        return key(str(value)) in (*KINDS, "player", "ally", *Side)
    is_misspelt = len(name) > 4 and name not in EVERYDAY_WORDS and near_miss(name, _STATS)
    return bool(name in _STATS or is_misspelt) and not isinstance(value, dict | list)


def take_kind(table: Keys) -> Kind:
    """Take the kind out of a table that has no header to give it."""
    typed = table.pop("kind", "npc")
    kind = key(str(typed))
    if kind == "player":
        return Kind.PC
    if kind in ("ally", *Side):
        if "side" not in map(key, table):
            table["side"] = kind
        return Kind.NPC
    if kind not in KINDS:
        raise FieldError("kind", f"kind must be pc, npc or ally, not {quote(typed)}.")
    return Kind(kind)
